package main

import (
	"io"
	"os"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/files"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/passes/catalog"
)

// optFlags are the settings of the main job.
type optFlags struct {
	job        driver.Job
	output     string
	verifyEach bool
}

func newRootCommand() *cobra.Command {
	o := &optFlags{job: driver.Job{Pipeline: passes.NewPipeline(catalog.Passes), Stdout: os.Stdout, Stderr: os.Stderr, Colored: wantsColor(os.Stderr)}}
	root := &cobra.Command{
		Use:           "tosa-opt [flags] [file]",
		Args:          cobra.MaximumNArgs(1),
		RunE:          func(_ *cobra.Command, args []string) error { return o.run(pathIn(args)) },
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(suggestFlag)
	o.addFlags(root.Flags())
	o.addPassFlags(root.Flags())
	root.AddCommand(runningCommands()...)
	root.AddCommand(newFileCheckCommand(), newLitCommand())
	addEquivalenceFlags(root.Flags(), &o.job)
	addReleaseFlags(root.Flags(), &o.job)
	return root
}

func (o *optFlags) addFlags(flags *pflag.FlagSet) {
	addInputFlags(flags, &o.job.Input)
	flags.StringVarP(&o.output, "output", "o", files.Stdin, "Write to `file`, which is replaced only if the run succeeds")
	flags.StringVar(&o.job.OutputMarker, "output-split-marker", driver.DefaultMarker, "Put this `marker` between the results of the parts")
	flags.BoolVar(&o.job.VerifyDiagnostics, "verify-diagnostics", false, "Compare diagnostics with expected-* comments")
	flags.BoolVar(&o.verifyEach, "verify-each", true, "Run the verifier after each pass")
	flags.BoolVar(&o.job.Print.Generic, "mlir-print-op-generic", false, "Print every operation in generic form")
	flags.BoolVar(&o.job.Print.DebugInfo, "mlir-print-debuginfo", false, "Print locations")
	flags.BoolVar(&o.job.Print.LocalScope, "mlir-print-local-scope", false, "Print without aliases")
	flags.Func("mlir-elide-elementsattrs-if-larger", "Leave out constants of more than `n` elements", setLimit(&o.job.Print.ElideElements))
	flags.Func("mlir-elide-resource-strings-if-larger", "Leave out resources of more than `n` characters", setLimit(&o.job.Print.ElideResources))
}

func setLimit(limit **int64) func(string) error {
	return func(text string) error {
		n, err := strconv.ParseUint(text, 10, 63)
		*limit = new(int64(n))
		return err
	}
}

// addPassFlags gives each pass a flag that appends it to the pipeline, so that passes run in the order of their flags.
func (o *optFlags) addPassFlags(flags *pflag.FlagSet) {
	flags.FuncP("pass-pipeline", "p", "Run a `pipeline` in MLIR's syntax", o.job.Pipeline.AddPipeline)
	for _, pass := range catalog.Passes {
		add := func(options string) error { return o.job.Pipeline.AddPass(pass.Name, options) }
		for _, name := range append([]string{pass.Name}, pass.Aliases...) {
			flags.Func(name, pass.Summary, add)
			flags.Lookup(name).NoOptDefVal = " "
		}
	}
}

func (o *optFlags) run(path string) error {
	source, err := files.ReadIR(path)
	if err != nil {
		return err
	}
	o.job.Manager.SkipVerifier = !o.verifyEach
	return files.Write(o.output, func(output io.Writer) error {
		o.job.Output = output
		return o.job.Run(source)
	})
}
