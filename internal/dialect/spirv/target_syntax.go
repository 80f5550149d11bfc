package spirv

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// The grammar of the attributes that describe a device.
type (
	tripleNode struct {
		Version      syntax.Word   `parser:"'<' @@ ','"`
		Capabilities []syntax.Word `parser:"'[' (@@ (',' @@)*)? ']' ','"`
		Extensions   []syntax.Word `parser:"'[' (@@ (',' @@)*)? ']' '>'"`
	}
	limitsNode struct {
		Fields []*limitNode `parser:"'<' (@@ (',' @@)*)? '>'"`
	}
	limitNode struct {
		Name   syntax.Word    `parser:"@@ '='"`
		Number *syntax.Number `parser:"( @@"`
		List   *syntax.Attr   `parser:"| @@ )"`
	}
	// TargetEnvNode is `<triple, api=Vulkan, AMD:DiscreteGPU:100, limits>`.
	TargetEnvNode struct {
		Triple syntax.Attr  `parser:"'<' @@ ','"`
		API    *syntax.Word `parser:"('api' '=' @@ ',')?"`
		Device *deviceNode  `parser:"@@?"`
		Limits syntax.Attr  `parser:"@@ '>'"`
	}
	deviceNode struct {
		Vendor syntax.Word    `parser:"@@"`
		Type   *syntax.Word   `parser:"(':' @@"`
		ID     *syntax.Number `parser:"  (':' @@)?)? ','"`
	}
)

func init() {
	syntax.DefineAttr(TripleName, (*tripleNode).build)
	syntax.DefineAttr(LimitsName, (*limitsNode).build)
	syntax.DefineAttr(TargetEnvName, func(n *TargetEnvNode, src syntax.Source) *ir.Attr {
		return n.Build(src, n.Limits.Value(src)).Attr()
	})
}

func (n *tripleNode) build(src syntax.Source) *ir.Attr {
	version := n.Version.OneOf(src, "version", versions)
	capabilities := featureNames(src, n.Capabilities, "capability", knownCapabilities())
	extensions := featureNames(src, n.Extensions, "extension", knownExtensions())
	return NewTriple(version, capabilities, extensions)
}

func featureNames(src syntax.Source, words []syntax.Word, noun string, known featureSet) (names []string) {
	for _, word := range words {
		if _, ok := known[word.Text]; !ok {
			word.OneOf(src, noun, slices.Sorted(maps.Keys(known)))
		}
		names = append(names, word.Text)
	}
	return names
}

func (n *limitsNode) build(src syntax.Source) *ir.Attr {
	var fields *ir.Attr
	for _, field := range n.Fields {
		name := field.Name.Text
		switch i := slices.IndexFunc(limits, func(l limit) bool { return l.name == name }); {
		case i < 0 || fields.Get(name) != nil:
			src.Failf(field.Name.Pos, "duplicate or unknown struct parameter name: %s", name)
		case !limits[i].isList && field.Number == nil:
			src.Expectedf(field.List.Pos, "integer value")
		case !limits[i].isList:
			fields = fields.With(name, ir.Int(ir.I32, field.Number.Int(src)))
		case field.List == nil || !field.List.Value(src).Is(ir.ListAttr):
			src.Expectedf(field.Name.Pos, "a list for %s", name)
		default:
			fields = fields.With(name, field.List.Value(src))
		}
	}
	return NewLimits(fields)
}

// Build returns the environment, given what n.Limits stands for.
func (n *TargetEnvNode) Build(src syntax.Source, limits *ir.Attr) TargetEnv {
	env := TargetEnv{Triple: n.Triple.Value(src), Limits: limits}
	const wrongKind = "invalid kind of attribute specified: expected #%s"
	if env.Triple.Name() != TripleName {
		src.Failf(n.Triple.Pos, wrongKind, TripleName)
	}
	if n.API != nil {
		env.API = strings.TrimPrefix(n.API.OneOf(src, "client API", clientAPIs), unknown)
	}
	if n.Device != nil {
		env.Device = n.Device.spell(src)
	}
	if limits.Name() != LimitsName {
		src.Failf(n.Limits.Pos, wrongKind, LimitsName)
	}
	return env
}

// spell keeps the vendor, the type of device and its number up to the first that is unknown.
func (n *deviceNode) spell(src syntax.Source) string {
	words := []string{n.Vendor.OneOf(src, "vendor", vendors)}
	if n.Type != nil {
		words = append(words, n.Type.OneOf(src, "device type", deviceTypes))
	}
	if n.ID != nil && n.ID.Int(src) != math.MaxInt32 {
		words = append(words, strconv.FormatInt(n.ID.Int(src), 10))
	}
	return strings.Join(words[:slices.Index(append(words, unknown), unknown)], ":")
}
