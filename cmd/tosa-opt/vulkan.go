package main

import (
	"cmp"
	"errors"

	"github.com/spf13/pflag"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/lowering/tokernels"
	"tosa-opt/internal/release"
)

func (o *optFlags) addVulkanFlags(flags *pflag.FlagSet) {
	flags.Var(&o.vulkanTarget, "vulkan-target", tokernels.ProfileHelp)
}

// completeForVulkan adds the passes that --emit-vulkan and --vulkan-target stand for.
func (o *optFlags) completeForVulkan() (err error) {
	job := &o.job
	if job.Emit == driver.Vulkan && !job.Pipeline.Contains(tokernels.MakesKernels) {
		if err := job.Pipeline.AddPass(tokernels.ToSPIRV, ""); err != nil {
			return err
		}
	}
	compiles := job.Pipeline.Contains(tokernels.MakesKernels)
	if o.vulkanTarget != "" && !compiles {
		return errors.New("--vulkan-target needs --emit-vulkan or --tosa-to-spirv")
	}
	if compiles && job.Emit == nil {
		job.Syntax = cmp.Or(job.Syntax, release.Default) // older releases have no loops with results
	}
	if o.vulkanTarget == tokernels.MinimalProfile {
		job.Pipeline, err = job.Pipeline.Behind(tokernels.Minimal)
	}
	return err
}
