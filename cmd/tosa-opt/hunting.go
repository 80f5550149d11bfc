package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"

	"github.com/spf13/cobra"

	"tosa-opt/internal/commands/extract"
	"tosa-opt/internal/commands/info"
	"tosa-opt/internal/commands/reduce"
	"tosa-opt/internal/commands/runner"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/files"
)

// cutFlags are the settings of a command that writes a part of a model.
type cutFlags struct{ optFlags }

func addCutFlags(command *cobra.Command) *cutFlags {
	c := &cutFlags{optFlags{job: driver.Job{Stderr: os.Stderr, Colored: wantsColor(os.Stderr)}}}
	flags := command.Flags()
	c.addOutputFlags(flags)
	addModuleFlags(flags, &c.job.Input)
	c.addReleaseFlags(flags)
	addPrintFlags(flags, &c.job.Print)
	c.job.Print.GivenLocations = true // they hold the names of the layers
	return c
}

// open refuses what would fail only at the end, and then reads a model.
func (c *cutFlags) open(read func(string) (*diag.Source, error), args []string) (driver.Model, error) {
	if c.output == files.Stdio {
		c.job.Output = os.Stdout
	}
	if err := refuseTerminal(&c.job); err != nil {
		return driver.Model{}, err
	}
	source, err := read(pathIn(args))
	if err != nil {
		return driver.Model{}, err
	}
	model, err := c.job.Open(source.Whole())
	if err == nil && !c.job.Print.DebugInfo {
		model.Module.Loc.Attr = nil // reading gives a module one even if the file does not
	}
	return model, err
}

func (c *cutFlags) save(model driver.Model) error {
	return files.Write(c.output, func(output io.Writer) error { return c.job.Save(model, output) })
}

func newExtractCommand() *cobra.Command {
	var request extract.Request
	command := &cobra.Command{
		Use:     "extract [flags] [file]",
		Short:   "Make a function of its own out of some layers",
		Example: "  tosa-opt extract --from=block3/conv --to=block3/relu model.mlir\n  tosa-opt extract --to=120 model.mlir",
		Args:    cobra.MaximumNArgs(1),
	}
	command.Flags().StringVar(&request.From, "from", "",
		"Begin with the layer of this `name` or line (default: the first)")
	command.Flags().StringVar(&request.To, "to", "", "End with the layer of this `name` or line (default: the last)")
	command.Flags().StringVar(&request.Function, "function", "", "Look only in the function of this `name`")
	c := addCutFlags(command)
	command.RunE = func(_ *cobra.Command, args []string) error {
		model, err := c.open(func(path string) (*diag.Source, error) { return files.ReadFor(path, c.output) }, args)
		if err != nil {
			return err
		}
		if err := extract.Layers(model, request); err != nil {
			return c.job.Report(model.Source, err)
		}
		return c.save(model)
	}
	return command
}

func newReduceCommand() *cobra.Command {
	var (
		options reduce.Options
		seconds runner.Amount
	)
	command := &cobra.Command{
		Use:     "reduce --test=COMMAND [flags] [file]",
		Short:   "Shrink a model while a shell command keeps passing on it",
		Example: `  tosa-opt reduce --test='mlir-opt --canonicalize "$1" | tosa-opt equiv "$1" - | grep -q FAIL' model.mlir`,
		Args:    cobra.MaximumNArgs(1),
	}
	command.Flags().StringVar(&options.Test, "test", "",
		"Keep a candidate if this bash `command`, given its path as $1, exits with 0")
	command.Flags().Var(&seconds, "timeout",
		"Fail a candidate after this many `seconds` (default: ten times the original's, and at least 10)")
	c := addCutFlags(command)
	command.RunE = func(command *cobra.Command, args []string) error {
		if options.Test == "" {
			return errors.New(`--test is missing: give a command that exits with 0 while the model "$1" shows the failure`)
		}
		model, err := c.open(files.ReadCopy, args)
		if err != nil {
			return err
		}
		// SIGINT is taken even in a script's background job, which begins by ignoring it.
		interrupted, stop := signal.NotifyContext(command.Context(), append(files.Interrupts(), os.Interrupt)...)
		defer stop()
		if err := files.CheckWritable(c.output); err != nil {
			return err
		}
		options.Timeout = time.Duration(min(seconds, 1<<30)) * time.Second
		if takesEscapes(os.Stderr) {
			options.Progress = os.Stderr
		}
		model, err = reduce.Smallest(interrupted, &c.job, model, options)
		if err != nil {
			return err
		}
		return c.save(model)
	}
	return command
}

func newInfoCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "info [flags] [file]",
		Short:   "Sum a model up: its format, inputs, operations, weights and profile",
		Example: "  tosa-opt info model.tosa\n  tosa-opt info --json model.mlir | jq .parameters",
		Args:    cobra.MaximumNArgs(1),
	}
	job := driver.Job{Stderr: os.Stderr, Colored: wantsColor(os.Stderr)}
	asJSON := command.Flags().Bool("json", false, "Write JSON")
	addInputFlags(command.Flags(), &job.Input)
	job.AllowUnregistered = true // telling what is unknown is part of the job
	command.RunE = func(_ *cobra.Command, args []string) error {
		source, err := files.Read(pathIn(args))
		if err != nil {
			return err
		}
		var verdict error
		for i, part := range job.Parts(source) {
			if i > 0 && !*asJSON {
				fmt.Fprintln(&files.Stdout, driver.DefaultMarker)
			}
			summary, err := info.Of(job, part)
			if err == nil && *asJSON {
				err = summary.WriteJSON(&files.Stdout)
			} else if err == nil {
				err = summary.WriteText(&files.Stdout)
			}
			verdict = cmp.Or(verdict, err)
		}
		return verdict
	}
	return command
}
