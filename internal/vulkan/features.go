package vulkan

import "tosa-opt/internal/dialect/spirv"

// Vulkan's names for the optional features that kernels may need.
const (
	ShaderInt64 = "shaderInt64"
	// PreserveSpecialFloats keeps a driver from assuming that no float is a NaN, an infinity or -0.0.
	// Without it, drivers simplify x * 0 and x - x to 0, even where contraction is forbidden.
	PreserveSpecialFloats = "shaderSignedZeroInfNanPreserveFloat32"
)

// Feature is an optional feature of a device, and the capability of SPIR-V that it allows.
type Feature struct{ Name, Capability string }

// OptionalFeatures are all that a plan can ask for.
var OptionalFeatures = []Feature{
	{ShaderInt64, spirv.Int64},
	{PreserveSpecialFloats, spirv.SignedZeroInfNanPreserve},
}
