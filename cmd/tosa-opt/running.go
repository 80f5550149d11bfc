package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tosa-opt/internal/driver"
)

// runningCommands returns the commands that run IR.
func runningCommands() []*cobra.Command { return nil }

// addEquivalenceFlags adds the flags that have the main job test its passes.
func addEquivalenceFlags(*pflag.FlagSet, *driver.Job) {}
