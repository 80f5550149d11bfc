package tokernels

import (
	"fmt"
	"slices"
	"strconv"

	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/vulkan"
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
	optional     []vulkan.Feature
	groupSize    int64
	limits       *ir.Attr
}

// targetOf obeys the spirv.target_env of a module. Without one, kernels use what they need.
func targetOf(module *ir.Op) (target, error) {
	env := spirv.TargetEnvOf(module)
	if env == nil {
		return target{latestVersion, vulkan.OptionalFeatures, usualGroupSize, spirv.NewLimits(nil)}, nil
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
	t := target{min(device.MinorVersion, latestVersion), nil, usualGroupSize, spirv.TargetEnvFrom(env).Limits}
	for _, feature := range vulkan.OptionalFeatures {
		lacksExtension := feature.Name == vulkan.PreserveSpecialFloats && !device.Has(spirv.FloatControls)
		if device.Has(feature.Capability) && !lacksExtension {
			t.optional = append(t.optional, feature)
		}
	}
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

func (t target) has(capability string) bool {
	return slices.ContainsFunc(t.optional, func(f vulkan.Feature) bool { return f.Capability == capability })
}

// env returns the target with only some of its optional features.
func (t target) env(keeps func(vulkan.Feature) bool) spirv.TargetEnv {
	capabilities := []string{spirv.Shader}
	for _, feature := range t.optional {
		if keeps(feature) {
			capabilities = append(capabilities, feature.Capability)
		}
	}
	var extensions []string
	if t.minorVersion < latestVersion {
		extensions = []string{storageBuffers}
	}
	if slices.Contains(capabilities, spirv.SignedZeroInfNanPreserve) {
		extensions = append(extensions, spirv.FloatControls)
	}
	triple := spirv.NewTriple("v1."+strconv.Itoa(t.minorVersion), capabilities, extensions)
	return spirv.TargetEnv{Triple: triple, Limits: t.limits}
}

// RestrictTarget takes all optional features out of the target of a module, except those named.
func RestrictTarget(module *ir.Op, features []string) error {
	module = innermostModule(module)
	t, err := targetOf(module)
	if err != nil {
		return err
	}
	env := t.env(func(f vulkan.Feature) bool { return slices.Contains(features, f.Name) })
	module.SetNamed(spirv.TargetEnvName, env.Attr())
	return nil
}

func setMinimalTarget(module *ir.Op, _ *passes.Context) error {
	module = innermostModule(module)
	for op := range module.Body().Ops() {
		if op.Def != spirv.Module {
			continue
		}
		if _, capabilities, _, _ := spirv.Requirements(op); len(capabilities) > 1 {
			return op.Errorf("has been compiled already, with optional capabilities")
		}
	}
	return RestrictTarget(module, nil)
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
