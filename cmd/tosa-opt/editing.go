package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tosa-opt/internal/catalog"
	"tosa-opt/internal/commands/compare"
	"tosa-opt/internal/commands/edit"
	"tosa-opt/internal/commands/inplace"
	"tosa-opt/internal/commands/updatechecks"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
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
	partial := flags.Bool("partial", false, "Where some parts of a file fail, still edit the others")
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
		editor.Partial = *partial
		tally := batch.Run(paths, editor.Rewrite)
		summary := tally.String()
		if count := editor.Skipped(); count > 0 {
			summary += fmt.Sprintf("; %s left for the sake of expected diagnostics", inplace.Count(count, "part"))
		}
		if count := editor.Failed(); count > 0 {
			fmt.Fprintf(os.Stderr, "tosa-opt: %s; %s failed\n", summary, inplace.Count(count, "part"))
			return driver.ErrReported
		}
		fmt.Fprintln(os.Stderr, "tosa-opt:", summary)
		return tally.Err()
	}
	return command
}

func newUpdateChecksCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "update-checks [flags] path...",
		Short:   "Run the RUN lines of tests, and write their CHECK lines from what they print",
		Example: "  tosa-opt update-checks test/\n  tosa-opt update-checks --diff --function=conv test/lower.mlir",
		Args:    cobra.MinimumNArgs(1),
	}
	var l litFlags
	batch := addBatchFlags(command.Flags())
	function := command.Flags().String("function", "", "Renew only the checks of the function of this `name`")
	l.addRunnerFlags(command.Flags())
	command.RunE = func(command *cobra.Command, paths []string) error {
		if slices.Contains(paths, files.Stdio) {
			return errors.New("update-checks needs a file, for the RUN lines to read")
		}
		runner, err := l.newRunner()
		if err != nil {
			return err
		}
		updater, err := updatechecks.New(runner, *function)
		if err != nil {
			return errors.Join(err, runner.Close())
		}
		tally := batch.Run(paths, func(source *diag.Source, messages io.Writer) (string, error) {
			return updater.Rewrite(command.Context(), source, messages)
		})
		fmt.Fprintln(os.Stderr, "tosa-opt:", tally)
		return cmp.Or(errors.Join(runner.Close(), updater.Close()), tally.Err())
	}
	return command
}

func newDiffCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "diff [flags] old new",
		Short:   "Compare two models, of any format and release, by their structure and weights",
		Example: "  tosa-opt diff model.tosa model.mlir\n  git -c diff.external='tosa-opt diff' diff",
	}
	job := driver.Job{Stdout: &files.Stdout, Stderr: os.Stderr, Colored: wantsColor(os.Stderr)}
	addInputFlags(command.Flags(), &job.Input)
	job.SplitMarker = driver.DefaultMarker
	job.AllowUnregistered = true // what is unknown is compared as text
	command.RunE = func(_ *cobra.Command, args []string) error {
		// Git gives the path; then the file, hash and mode of each side; and after a rename, the new
		// path and a message.
		const unmerged, twoFiles, fromGit, renamedInGit = 1, 2, 7, 9
		switch len(args) {
		case twoFiles:
			return compare.Files(&job, args[0], args[1])
		case fromGit:
			return compare.ForGit(&job, compare.Version{Name: args[0], File: args[1]},
				compare.Version{Name: args[0], File: args[4]})
		case renamedInGit:
			return compare.ForGit(&job, compare.Version{Name: args[0], File: args[1]},
				compare.Version{Name: args[7], File: args[4]})
		case unmerged:
			if os.Getenv("GIT_DIFF_PATH_TOTAL") != "" {
				fmt.Fprintln(job.Stdout, "* Unmerged path", args[0])
				return nil
			}
		}
		return fmt.Errorf("expected two files, got %d", len(args))
	}
	return command
}
