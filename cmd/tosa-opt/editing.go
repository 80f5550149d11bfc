package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tosa-opt/internal/catalog"
	"tosa-opt/internal/commands/edit"
	"tosa-opt/internal/commands/inplace"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/files"
)

func addBatchFlags(flags *pflag.FlagSet) *inplace.Batch {
	batch := &inplace.Batch{Stdout: &files.Stdout, Stderr: os.Stderr, Colored: wantsColor(os.Stderr)}
	flags.BoolVar(&batch.Diff, "diff", false, "Show the changes as a patch, and change no file")
	return batch
}

func newEditCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "edit [flags] path...",
		Short: "Apply --syntax and passes to files in place, keeping their comments, names and layout",
		Long: "Apply --syntax and passes to files in place, keeping their comments, names and layout.\n" +
			"Every pass is a flag, as for tosa-opt itself.",
		Example: "  tosa-opt edit --syntax=llvm22 test/\n  tosa-opt edit --diff --canonicalize model.mlir",
		Args:    cobra.MinimumNArgs(1),
		PreRunE: requireCheck,
	}
	o := &optFlags{job: driver.Job{Pipeline: passes.NewPipeline(catalog.Passes), Colored: wantsColor(os.Stderr)}}
	flags := command.Flags()
	batch := addBatchFlags(flags)
	addInputFlags(flags, &o.job.Input)
	o.job.SplitMarker = driver.DefaultMarker
	o.addReleaseFlags(flags)
	o.addPassPipelineFlag(flags)
	addEquivalenceFlags(flags, &o.job)
	passFlags := pflag.NewFlagSet("passes", pflag.ContinueOnError)
	o.addPassFlags(passFlags)
	passFlags.VisitAll(func(flag *pflag.Flag) { flag.Hidden = true })
	flags.AddFlagSet(passFlags)
	command.RunE = func(_ *cobra.Command, paths []string) error {
		if o.job.SplitMarker == "" {
			return errors.New("--split-input-file needs a marker that is not empty")
		}
		editor := edit.New(o.job)
		tally := batch.Run(paths, editor.Rewrite)
		summary := tally.String()
		if count := editor.Skipped(); count > 0 {
			summary += fmt.Sprintf("; %s left for the sake of expected diagnostics", inplace.Count(count, "part"))
		}
		fmt.Fprintln(os.Stderr, "tosa-opt:", summary)
		return tally.Err()
	}
	return command
}
