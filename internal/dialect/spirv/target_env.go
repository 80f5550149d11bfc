package spirv

import (
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/ir"
)

// The names of the attributes that describe a device. A module holds its TargetEnv under the same name.
const (
	TargetEnvName = "spirv.target_env"
	TripleName    = "spirv.vce"
	LimitsName    = "spirv.resource_limits"
)

const unknown = "Unknown"

var (
	versions   = []string{"v1.0", "v1.1", "v1.2", "v1.3", "v1.4", "v1.5", "v1.6"}
	clientAPIs = []string{"Metal", "OpenCL", "Vulkan", "WebGPU", unknown}
	vendors    = []string{"AMD", "Apple", "ARM", "Broadcom", "Imagination",
		"Intel", "NVIDIA", "Qualcomm", "SwiftShader", unknown}
	deviceTypes = []string{"Other", "IntegratedGPU", "DiscreteGPU", "CPU", unknown}
)

// limit is a field of the resource limits, which is not shown while it has its default.
type limit struct {
	name, byDefault string
	isList          bool
}

var limits = []limit{
	{"max_compute_shared_memory_size", "16384", false},
	{"max_compute_workgroup_invocations", "128", false},
	{"max_compute_workgroup_size", "[128 : i32, 128 : i32, 64 : i32]", true},
	{"subgroup_size", "32", false},
	{"min_subgroup_size", "", false},
	{"max_subgroup_size", "", false},
	{"cooperative_matrix_properties_khr", "", true},
	{"cooperative_matrix_properties_nv", "", true},
}

// NewLimits returns the resource limits with the fields of a dictionary, which may be nil.
// Its one parameter is the dictionary of those that do not have their defaults.
func NewLimits(fields *ir.Attr) *ir.Attr {
	var (
		words []string
		kept  []ir.NamedAttr
	)
	for _, l := range limits {
		value := fields.Get(l.name)
		if value == nil {
			continue
		}
		text := value.String()
		if value.Is(ir.IntegerAttr) {
			text = strconv.FormatInt(value.Int(), 10)
		}
		if text != l.byDefault {
			words = append(words, l.name+" = "+text)
			kept = append(kept, ir.NamedAttr{Name: l.name, Value: value})
		}
	}
	return ir.NewDialectAttr(LimitsName, "<"+strings.Join(words, ", ")+">", nil, ir.Dict(kept...))
}

// IsLimit reports whether the resource limits have a field of that name.
func IsLimit(name string) bool {
	return slices.ContainsFunc(limits, func(l limit) bool { return l.name == name })
}

// TargetEnv describes a device.
type TargetEnv struct {
	Triple *ir.Attr
	API    string // such as Vulkan, or empty
	Device string // such as AMD:DiscreteGPU:100, or empty
	Limits *ir.Attr
}

// TargetEnvFrom takes apart an attribute named TargetEnvName.
func TargetEnvFrom(a *ir.Attr) TargetEnv {
	params := a.Members()
	return TargetEnv{params[0], params[1].Str(), params[2].Str(), params[3]}
}

// Attr is the reverse of TargetEnvFrom.
func (env TargetEnv) Attr() *ir.Attr {
	return ir.NewDialectAttr(TargetEnvName, env.Body(), nil, env.Triple,
		ir.String(env.API), ir.String(env.Device), env.Limits)
}

// Body spells env, in its angle brackets.
func (env TargetEnv) Body() string {
	words := []string{env.Triple.String()}
	if env.API != "" {
		words = append(words, "api="+env.API)
	}
	if env.Device != "" {
		words = append(words, env.Device)
	}
	return "<" + strings.Join(append(words, env.Limits.String()), ", ") + ">"
}
