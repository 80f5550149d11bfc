package main

import (
	"github.com/spf13/pflag"

	"tosa-opt/internal/driver"
)

// addInputReleaseFlag adds the flag that names the LLVM release of the input.
func addInputReleaseFlag(flags *pflag.FlagSet, input *driver.Input) {
	flags.Func("input-syntax", "Take the input for that of a `release`, llvm13 to llvm22, and do not detect it", input.Release.Set)
}

// addReleaseFlags adds the flag that chooses the LLVM release of the output.
func addReleaseFlags(flags *pflag.FlagSet, job *driver.Job) {
	flags.Func("syntax", "Write for a `release`, llvm13 to llvm22, and not for that of the input", job.Syntax.Set)
}
