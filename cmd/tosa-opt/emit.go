package main

import (
	"fmt"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"tosa-opt/internal/driver"
)

// addEmitFlags gives each binary format the flag that chooses it.
func addEmitFlags(flags *pflag.FlagSet, job *driver.Job, more ...*driver.Format) {
	for _, format := range slices.Concat(driver.BinaryFormats, more) {
		flags.BoolFunc("emit-"+format.Name, format.EmitHelp, func(value string) error {
			wanted, err := strconv.ParseBool(value)
			switch {
			case err != nil:
				return err
			case wanted && job.Emit != nil && job.Emit != format:
				return fmt.Errorf("cannot be given with --emit-%s", job.Emit.Name)
			case wanted:
				job.Emit = format
			case job.Emit == format:
				job.Emit = nil
			}
			return nil
		})
	}
}

// refuseTerminal keeps binary output from garbling a terminal.
func refuseTerminal(job *driver.Job) error {
	if file, ok := job.Output.(*os.File); ok && job.Emit != nil && term.IsTerminal(int(file.Fd())) {
		return fmt.Errorf("--emit-%s does not write to a terminal: name a file with -o, or use a pipe", job.Emit.Name)
	}
	return nil
}
