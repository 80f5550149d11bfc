package main

import (
	"github.com/spf13/pflag"

	"tosa-opt/internal/driver"
)

// addReleaseFlags adds the flags that choose the syntax of an LLVM release.
func addReleaseFlags(*pflag.FlagSet, *driver.Job) {}
