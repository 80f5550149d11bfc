package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/files"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/equiv"
	"tosa-opt/internal/runner"
)

// withSession gives a command the flags that all of them share, and the job to do on its files.
func withSession(command *cobra.Command, job func(*runner.Session, []*diag.Source) error) *cobra.Command {
	session := &runner.Session{Limits: interp.DefaultLimits, Stdout: &files.Stdout, Stderr: os.Stderr}
	addInputFlags(command.Flags(), &session.Input)
	addLimitFlags(command.Flags(), &session.Limits)
	command.RunE = func(_ *cobra.Command, paths []string) error {
		if len(paths) == 0 {
			paths = []string{files.Stdio}
		}
		if len(paths) == 2 && paths[0] == files.Stdio && paths[1] == files.Stdio {
			return errors.New("only one of the files can be standard input")
		}
		sources := make([]*diag.Source, len(paths))
		for i, path := range paths {
			var err error
			if sources[i], err = files.Read(path); err != nil {
				return err
			}
		}
		session.Colored, session.ShowProgress = wantsColor(os.Stderr), takesEscapes(os.Stderr)
		return job(session, sources)
	}
	return command
}

func newRunCommand() *cobra.Command {
	var call runner.Call
	command := withSession(&cobra.Command{
		Use:     "run [flags] [file]",
		Short:   "Run a function and print its results",
		Example: "  tosa-opt run model.mlir --input=2x2xf32=1,2,3,4\n  tosa-opt run model.mlir --input=image.npy --output=scores.npy",
		Args:    cobra.MaximumNArgs(1),
	}, func(s *runner.Session, sources []*diag.Source) error { return s.Run(sources[0], call) })
	flags := command.Flags()
	flags.StringVar(&call.Function, "function", "", "Run the function of this `name` (default: the only public one, or main)")
	flags.StringArrayVar(&call.Inputs, "input", nil, "Give the next argument a `value`: a .npy file, 2x2xf32=1,2,3,4, or random")
	flags.StringArrayVarP(&call.Outputs, "output", "o", nil, "Write the next result to a .npy `file`; - prints it")
	flags.Uint64Var(&call.Seed, "seed", equiv.DefaultOptions.Seed, "Draw random inputs from this `number`")
	flags.BoolVar(&call.Trace, "trace", false, "Print the shape, minimum, maximum and NaN count of each operation's results")
	return command
}

func newCheckCommand() *cobra.Command {
	return withSession(&cobra.Command{
		Use:     "check [flags] [file]",
		Short:   "Run every function without arguments, and report its check.expect_* operations",
		Example: "  tosa-opt --tosa-lower test.mlir | tosa-opt check",
		Args:    cobra.MaximumNArgs(1),
	}, func(s *runner.Session, sources []*diag.Source) error { return s.Check(sources[0]) })
}

func newEquivCommand() *cobra.Command {
	options := equiv.DefaultOptions
	command := withSession(&cobra.Command{
		Use:     "equiv [flags] original changed",
		Short:   "Test that two files compute the same values",
		Example: "  mlir-opt --canonicalize model.mlir | tosa-opt equiv model.mlir -",
		Args:    cobra.ExactArgs(2),
	}, func(s *runner.Session, sources []*diag.Source) error { return s.Equiv(sources[0], sources[1], options) })
	addTrialFlags(command.Flags(), &options)
	return command
}
