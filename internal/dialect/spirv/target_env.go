package spirv

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/diag"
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
	versions    = []string{"v1.0", "v1.1", "v1.2", "v1.3", "v1.4", "v1.5", "v1.6"}
	clientAPIs  = []string{"Metal", "OpenCL", "Vulkan", "WebGPU", unknown}
	vendors     = []string{"AMD", "Apple", "ARM", "Broadcom", "Imagination", "Intel", "NVIDIA", "Qualcomm", "SwiftShader", unknown}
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

func init() {
	ir.DefineAttr(TripleName, readTriple)
	ir.DefineAttr(LimitsName, readLimits)
	ir.DefineAttr(TargetEnvName, func(r ir.Reader) *ir.Attr { return ReadTargetEnv(r, r.Attr).Attr() })
}

// readTriple reads `<v1.3, [Shader], [SPV_KHR_8bit_storage]>`: a version, capabilities and extensions.
func readTriple(r ir.Reader) *ir.Attr {
	r.Expect("<")
	version := readOneOf(r, "version", versions)
	r.Expect(",")
	capabilities := readFeatures(r, "capability", knownCapabilities())
	r.Expect(",")
	extensions := readFeatures(r, "extension", knownExtensions())
	r.Expect(">")
	body := "<" + version + ", [" + strings.Join(capabilities, ", ") + "], [" + strings.Join(extensions, ", ") + "]>"
	return ir.NewDialectAttr(TripleName, body, nil, ir.String(version), ir.String(strings.Join(append(capabilities, extensions...), " ")))
}

func readOneOf(r ir.Reader, noun string, words []string) string {
	pos, word := r.Pos(), r.Keyword()
	if !slices.Contains(words, word) {
		r.Failf(pos, "unknown %s: %s%s", noun, word, diag.DidYouMean("", word, words))
	}
	return word
}

func readFeatures(r ir.Reader, noun string, known featureSet) (names []string) {
	r.List("[", "]", func() {
		if _, ok := known[r.PeekKeyword()]; ok {
			names = append(names, r.Keyword())
		} else {
			readOneOf(r, noun, slices.Sorted(maps.Keys(known)))
		}
	})
	return names
}

// readLimits reads `<name = value, ...>`.
func readLimits(r ir.Reader) *ir.Attr {
	var fields *ir.Attr
	r.List("<", ">", func() {
		pos, name := r.Pos(), r.Keyword()
		i := slices.IndexFunc(limits, func(l limit) bool { return l.name == name })
		if i < 0 || fields.Get(name) != nil {
			r.Failf(pos, "duplicate or unknown struct parameter name: %s", name)
		}
		r.Expect("=")
		if !limits[i].isList {
			fields = fields.With(name, ir.Int(ir.I32, r.Int()))
		} else if fields = fields.With(name, r.Attr()); !fields.Get(name).Is(ir.ListAttr) {
			r.Failf(pos, "expected a list for %s", name)
		}
	})
	return NewLimits(fields)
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
	return ir.NewDialectAttr(TargetEnvName, env.Body(), nil, env.Triple, ir.String(env.API), ir.String(env.Device), env.Limits)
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

// ReadTargetEnv reads `<triple, api=Vulkan, AMD:DiscreteGPU:100, limits>`, where the middle two are
// optional. The function reads the triple and the limits.
func ReadTargetEnv(r ir.Reader, readPart func() *ir.Attr) (env TargetEnv) {
	part := func(name string) *ir.Attr {
		pos, a := r.Pos(), readPart()
		if a.Name() != name {
			r.Failf(pos, "invalid kind of attribute specified: expected #%s", name)
		}
		return a
	}
	r.Expect("<")
	env.Triple = part(TripleName)
	r.Expect(",")
	if r.Accept("api") {
		r.Expect("=")
		env.API = strings.TrimPrefix(readOneOf(r, "client API", clientAPIs), unknown)
		r.Expect(",")
	}
	if r.PeekKeyword() != "" {
		env.Device = readDevice(r)
		r.Expect(",")
	}
	env.Limits = part(LimitsName)
	r.Expect(">")
	return env
}

// readDevice reads a vendor, a type of device and its number, and keeps them up to the first that is unknown.
func readDevice(r ir.Reader) string {
	words := []string{readOneOf(r, "vendor", vendors)}
	if r.Accept(":") {
		words = append(words, readOneOf(r, "device type", deviceTypes))
		if r.Accept(":") {
			if id := r.Int(); id != math.MaxInt32 {
				words = append(words, strconv.FormatInt(id, 10))
			}
		}
	}
	return strings.Join(words[:slices.Index(append(words, unknown), unknown)], ":")
}
