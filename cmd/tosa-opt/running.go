package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"tosa-opt/internal/commands/runner"
	"tosa-opt/internal/equiv"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/files"
	"tosa-opt/internal/support/heap"
)

// withSession gives a command the flags that all of them share, and the job to do on its files.
// It returns their session.
func withSession(command *cobra.Command, job func(*runner.Session, []*diag.Source) error) *runner.Session {
	session := &runner.Session{Options: equiv.DefaultOptions, Stdout: &files.Stdout, Stderr: os.Stderr}
	addInputFlags(command.Flags(), &session.Input)
	addMachineFlags(command.Flags(), &session.Options)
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
			sources[i], err = files.Read(path)
			if err != nil {
				return err
			}
		}
		session.Colored, session.ShowProgress = wantsColor(os.Stderr), takesEscapes(os.Stderr)
		return job(session, sources)
	}
	return session
}

func newRunCommand() *cobra.Command {
	var call runner.Call
	command := &cobra.Command{
		Use:     "run [flags] [file]",
		Short:   "Run a function and print its results",
		Example: "  tosa-opt run model.mlir --input=2x2xf32=1,2,3,4\n  tosa-opt run model.mlir --input=image.npy --output=scores.npy",
		Args:    cobra.MaximumNArgs(1),
	}
	session := withSession(command, func(s *runner.Session, sources []*diag.Source) error {
		heap.PrepareToRun(len(sources[0].Text))
		return s.Run(sources[0], call)
	})
	flags := command.Flags()
	runner.AddValueFlags(flags, &session.Options, "1e-4, or what rounding explains")
	runner.AddCallFlags(flags, session, &call)
	flags.StringVar(&call.SaveAll, "save-all", "",
		"Save the results of every operation as .npy files in this `folder`, by layer name")
	flags.StringVar(&call.ExpectedLayers, "expected-layers", "",
		"Fail at the first layer that differs from its file in this `folder`, named as by --save-all")
	flags.BoolVar(&call.Trace, "trace", false,
		"Print the shape, minimum, maximum, NaN count and layer name of each operation's results")
	return command
}

func newCheckCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "check [flags] [file]",
		Short:   "Run every function without arguments, and report its check.expect_* operations",
		Example: "  tosa-opt --tosa-lower test.mlir | tosa-opt check",
		Args:    cobra.MaximumNArgs(1),
	}
	withSession(command, func(s *runner.Session, sources []*diag.Source) error { return s.Check(sources[0]) })
	return command
}

func newEquivCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "equiv [flags] original changed",
		Short:   "Test that two files compute the same values",
		Example: "  mlir-opt --canonicalize model.mlir | tosa-opt equiv model.mlir -\n  tosa-opt equiv model.mlir lowered.mlir --input=image.npy",
		Args:    cobra.ExactArgs(2),
	}
	session := withSession(command, func(s *runner.Session, sources []*diag.Source) error {
		return s.Equiv(sources[0], sources[1])
	})
	command.Flags().StringVar(&session.Function, "function", "",
		"Compare only the function of this `name`, or with a:b, a of the original with b")
	addTrialFlags(command.Flags(), &session.Options)
	return command
}
