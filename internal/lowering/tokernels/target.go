package tokernels

import (
	"fmt"
	"strconv"

	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

const (
	// latestVersion is the minor version of the SPIR-V of Vulkan 1.1, which has storage buffers built in.
	latestVersion  = 3
	storageBuffers = "SPV_KHR_storage_buffer_storage_class"
	usualGroupSize = 64
)

// target is what kernels may ask of a device.
type target struct {
	minorVersion int
	hasInt64     bool
	groupSize    int64
	limits       *ir.Attr
}

// targetOf obeys the spirv.target_env of a module. Without one, kernels use what they need.
func targetOf(module *ir.Op) (target, error) {
	env := spirv.TargetEnvOf(module)
	if env == nil {
		return target{latestVersion, true, usualGroupSize, spirv.NewLimits(nil)}, nil
	}
	device, err := spirv.NewTarget(env)
	if err != nil {
		return target{}, module.Failf("%v", err)
	}
	for _, feature := range []string{spirv.Shader, storageBuffers} {
		if !device.Has(feature) {
			return target{}, module.Failf("%v", spirv.Missing("a kernel", feature))
		}
	}
	t := target{min(device.MinorVersion, latestVersion), device.Has(spirv.Int64),
		usualGroupSize, spirv.TargetEnvFrom(env).Limits}
	limits := t.limits.Members()[0]
	bounds := []*ir.Attr{limits.Get("max_compute_workgroup_invocations")}
	if sizes := limits.Get("max_compute_workgroup_size"); sizes.Is(ir.ListAttr) && len(sizes.Members()) > 0 {
		bounds = append(bounds, sizes.Members()[0])
	}
	for _, bound := range bounds {
		if bound.Is(ir.IntegerAttr) {
			t.groupSize = max(1, min(t.groupSize, bound.Int()))
		}
	}
	return t, nil
}

// env returns the target with no capability but those that kernels use.
func (t target) env(usesInt64 bool) spirv.TargetEnv {
	capabilities := []string{spirv.Shader}
	if usesInt64 {
		capabilities = append(capabilities, spirv.Int64)
	}
	var extensions []string
	if t.minorVersion < latestVersion {
		extensions = []string{storageBuffers}
	}
	triple := spirv.NewTriple("v1."+strconv.Itoa(t.minorVersion), capabilities, extensions)
	return spirv.TargetEnv{Triple: triple, Limits: t.limits}
}

func setMinimalTarget(module *ir.Op, _ *passes.Context) error {
	module = innermostModule(module)
	t, err := targetOf(module)
	if err != nil {
		return err
	}
	for op := range module.Body().Ops() {
		if op.Def != spirv.Module {
			continue
		}
		if _, capabilities, _, _ := spirv.Requirements(op); len(capabilities) > 1 {
			return op.Errorf("has been compiled already, with optional capabilities")
		}
	}
	module.SetNamed(spirv.TargetEnvName, t.env(false).Attr())
	return nil
}

// Profile is the value of --vulkan-target.
type Profile string

// The profiles.
const (
	DefaultProfile Profile = "default"
	MinimalProfile Profile = "minimal"
)

// ProfileHelp is the help of the flag.
const ProfileHelp = "Compile for a `device`: default has the optional features that the model needs, minimal has none"

func (p *Profile) String() string { return string(*p) }

// Type names the value in help.
func (p *Profile) Type() string { return "device" }

// Set reads the flag.
func (p *Profile) Set(text string) error {
	*p = Profile(text)
	if *p != DefaultProfile && *p != MinimalProfile {
		return fmt.Errorf("expected %s or %s", DefaultProfile, MinimalProfile)
	}
	return nil
}
