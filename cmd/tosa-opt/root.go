package main

import (
	"fmt"
	"io"
	"os"
	"runtime"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tosa-opt/internal/catalog"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/lowering/tokernels"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/files"
	"tosa-opt/internal/support/heap"
)

// optFlags are the settings of the main job.
type optFlags struct {
	job                    driver.Job
	vulkanTarget           tokernels.Profile
	watching               watchFlags
	output                 string
	verifyEach, oneThread  bool
	dumpPipeline           bool
	listOnly, dialectsOnly bool
	// refused are the flags that only a delegate can take.
	refused []string
}

func newRootCommand() *cobra.Command { return new(optFlags).command() }

func (o *optFlags) command() *cobra.Command {
	o.job = driver.Job{
		Pipeline: passes.NewPipeline(catalog.Passes), Stdout: os.Stdout,
		Stderr: os.Stderr, Colored: wantsColor(os.Stderr),
	}
	root := &cobra.Command{
		Use:     "tosa-opt [flags] [file]",
		Short:   "Read TOSA in any LLVM release's syntax, run passes on it, and print the result",
		Args:    atMostOneFile,
		PreRunE: requireCheck,
		RunE:    o.run,
		ValidArgsFunction: cobra.FixedCompletions([]string{"mlir", "mlirbc", "tosa"},
			cobra.ShellCompDirectiveFilterFileExt),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetOut(&files.Stdout)
	root.SetFlagErrorFunc(explainFlagError)
	flags := root.Flags()
	flags.SortFlags = false
	addHelp(root, []flagGroup{
		group(flags, "Input and output", o.addFileFlags),
		group(flags, "Releases", o.addReleaseFlags),
		group(flags, "Printing", func(flags *pflag.FlagSet) { addPrintFlags(flags, &o.job.Print) }),
		group(flags, "Diagnostics", func(flags *pflag.FlagSet) { addDiagnosticFlags(flags, &o.job) }),
		group(flags, "Running passes", o.addPipelineFlags),
		group(flags, "Watching passes", o.watching.add),
		group(flags, "Reproducers", o.addReproducerFlags),
		group(flags, "Testing passes", func(flags *pflag.FlagSet) { addEquivalenceFlags(flags, &o.job) }),
	})
	o.addPassFlags(flags)
	return root
}

// addCommands adds the other commands, unless they are there. A run of the main job is spared building their flags.
func addCommands(root *cobra.Command) {
	if !root.HasSubCommands() {
		root.AddCommand(newRunCommand(), newCheckCommand(), newEquivCommand(),
			newInfoCommand(), newExtractCommand(), newReduceCommand(),
			newEditCommand(), newUpdateChecksCommand(), newDiffCommand(),
			newFileCheckCommand(), newLitCommand(), newSplitFileCommand(), newLitWorkerCommand())
		for _, command := range root.Commands() {
			command.PersistentPreRun = func(*cobra.Command, []string) { heap.Fit() }
		}
		root.InitDefaultCompletionCmd()
	}
}

func (o *optFlags) addOutputFlags(flags *pflag.FlagSet, more ...*driver.Format) {
	flags.StringVarP(&o.output, "output", "o", files.Stdio,
		"Write to `file`, which is replaced only if the run succeeds")
	addEmitFlags(flags, &o.job, more...)
}

func (o *optFlags) addFileFlags(flags *pflag.FlagSet) {
	o.addOutputFlags(flags, driver.SPIRV, driver.Vulkan)
	o.addVulkanFlags(flags)
	addInputFlags(flags, &o.job.Input)
	flags.StringVar(&o.job.OutputMarker, "output-split-marker", driver.DefaultMarker,
		"Put this `marker` between the results of the parts")
	flags.BoolVar(&o.job.NoImplicitModule, "no-implicit-module", false,
		"Read one top-level operation, and print no module around it")
	flags.BoolVar(&o.job.VerifyRoundTrip, "verify-roundtrip", false,
		"Test that the input reads back unchanged from text and from bytecode")
	flags.BoolVar(&o.dialectsOnly, "show-dialects", false, "List the dialects that have operations defined here")
}

func (o *optFlags) addReleaseFlags(flags *pflag.FlagSet) {
	flags.Func("syntax", "Write for a `release`, llvm13 to llvm24, and not for that of the input", o.job.Syntax.Set)
}

func (o *optFlags) addPassPipelineFlag(flags *pflag.FlagSet) {
	flags.FuncP("pass-pipeline", "p", "Run a `pipeline` in MLIR's syntax, as builtin.module(func.func(cse))",
		o.job.Pipeline.AddPipeline)
}

func (o *optFlags) addPipelineFlags(flags *pflag.FlagSet) {
	o.addPassPipelineFlag(flags)
	flags.String(delegateFlag, "",
		"Hand the passes that tosa-opt lacks to this `tool`, an mlir-opt or a vendor's driver")
	flags.BoolVar(&o.listOnly, "list-passes", false, "List every pass with its options")
	flags.BoolVar(&o.dumpPipeline, "dump-pass-pipeline", false,
		"Print the pipeline that the flags make, on standard error")
	flags.BoolVar(&o.verifyEach, "verify-each", true, "Run the verifier after each pass")
	flags.BoolVar(&o.oneThread, "mlir-disable-threading", false, "Use one core")
}

func (o *optFlags) addReproducerFlags(flags *pflag.FlagSet) {
	r := &o.job.Reproducers
	flags.StringVar(&r.Always, "mlir-generate-reproducer", "", "Write the input and the pipeline to this `file`")
	flags.StringVar(&r.OnFailure, "mlir-pass-pipeline-crash-reproducer", "",
		"Write them to this `file` if a pass fails")
	flags.BoolVar(&r.Local, "mlir-pass-pipeline-local-reproducer", false,
		"Write only the pass that fails, and the module as it found it")
	flags.BoolVar(&r.Run, "run-reproducer", false, "First run the pipeline that the input holds")
}

// addPassFlags gives each pass a flag that appends it to the pipeline, so that passes run in the order of their flags.
func (o *optFlags) addPassFlags(flags *pflag.FlagSet) {
	for _, pass := range catalog.Passes {
		add := func(options string) error { return o.job.Pipeline.AddPass(pass.Name, options) }
		for _, name := range append([]string{pass.Name}, pass.Aliases...) {
			flags.Func(name, pass.Summary, add)
			flags.Lookup(name).NoOptDefVal = " "
		}
	}
}

func (o *optFlags) run(command *cobra.Command, args []string) error {
	if o.listOnly {
		listPasses(&files.Stdout)
		return nil
	}
	if o.dialectsOnly {
		return listDialects(&files.Stdout)
	}
	if done, err := answerHelpFlags(command); done {
		return err
	}
	if o.oneThread {
		runtime.GOMAXPROCS(1)
	}
	if err := o.completeForVulkan(); err != nil {
		return err
	}
	if o.dumpPipeline {
		fmt.Fprintln(os.Stderr, o.job.Pipeline)
	}
	o.job.Manager.SkipVerifier = !o.verifyEach
	if err := o.watching.apply(&o.job); err != nil {
		return err
	}
	if err := o.applyDelegation(command); err != nil {
		return err
	}
	defer o.watching.report(&o.job)
	source, err := files.ReadFor(pathIn(args), o.output)
	if err != nil {
		return suggestCommand(command, args, err)
	}
	heap.Prepare(len(source.Text))
	return files.Write(o.output, func(output io.Writer) error {
		o.job.Output = output
		if o.watching.diff && o.output == files.Stdio {
			o.job.Output = io.Discard // the diff takes the place of the result
		}
		if err := refuseTerminal(&o.job); err != nil {
			return err
		}
		return o.job.Run(source)
	})
}
