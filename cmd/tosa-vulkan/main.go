// Command tosa-vulkan runs a TOSA model on a Vulkan device. It is a binary of its own because loading a driver
// needs dynamic linking, which would slow the start of tosa-opt. This package holds its flags and exit status.
package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"tosa-opt/internal/commands/ondevice"
	"tosa-opt/internal/commands/runner"
	"tosa-opt/internal/commands/version"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/equiv"
	"tosa-opt/internal/lowering/tokernels"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/files"
)

// The exit statuses are those of tosa-opt.
const failed, crashed = 1, 134

func main() {
	err := execute()
	err = cmp.Or(files.CheckInputs(), files.Stdout.Err(), err)
	if err == nil {
		return
	}
	if !errors.Is(err, driver.ErrReported) {
		fmt.Fprintf(os.Stderr, "tosa-vulkan: error: %v\n", err)
	}
	if diag.HasCrashed() {
		os.Exit(crashed)
	}
	os.Exit(failed)
}

func execute() (err error) {
	defer diag.CatchPanic(&err, diag.NoPos, func() string {
		return "in tosa-vulkan, which should be reported with its input"
	})
	return newCommand().Execute()
}

func newCommand() *cobra.Command {
	job := &ondevice.Job{
		Session:  runner.Session{Options: equiv.DefaultOptions, Stdout: &files.Stdout, Stderr: os.Stderr},
		MaxTurns: ondevice.DefaultMaxTurns,
	}
	var listDevices, printVersion bool
	command := &cobra.Command{
		Use:   "tosa-vulkan [flags] [file]",
		Short: "Run a TOSA model, or a zip from `tosa-opt --emit-vulkan`, on a Vulkan device",
		Example: "  tosa-vulkan model.mlir --input=random --check\n" +
			"  tosa-vulkan model.zip --input=image.npy --output=scores.npy",
		Args:          cobra.MaximumNArgs(1),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(command *cobra.Command, paths []string) error {
			if printVersion {
				return version.Print(command.OutOrStdout(), command.Name())
			}
			if listDevices {
				return ondevice.ListDevices(command.OutOrStdout())
			}
			path := files.Stdio
			if len(paths) > 0 {
				path = paths[0]
			}
			source, err := files.Read(path)
			if err != nil {
				return err
			}
			return job.Run(source)
		},
	}
	command.SetOut(&files.Stdout)
	flags := command.Flags()
	flags.SortFlags = false
	runner.AddValueFlags(flags, &job.Options, "1e-4; for --check, what rounding explains")
	runner.AddCallFlags(flags, &job.Session, &job.Call)
	flags.Uint64Var(&job.Seed, "seed", job.Seed, "Draw random values from this `number`")
	flags.Var((*runner.Amount)(&job.MaxTurns), "max-turns", "Stop a run after `n` turns of its loops")
	flags.Var((*runner.Amount)(&job.Limits.Steps), "max-steps", "Stop the interpreter of --check after `n` steps")
	flags.BoolVar(&listDevices, "list-devices", false, "List the devices that can run a model")
	flags.StringVar(&job.Device, "device", "",
		"Use the device with this number, or this `text` in its name (default: a GPU)")
	flags.Var(&job.Target, "vulkan-target", tokernels.ProfileHelp)
	flags.BoolVar(&job.Check, "check", false, "Compare with the interpreter, and name the first step that differs")
	flags.BoolVar(&job.Time, "time", false, "Print how long a run takes, on standard error")
	flags.BoolVar(&printVersion, "version", false, version.FlagHelp)
	return command
}
