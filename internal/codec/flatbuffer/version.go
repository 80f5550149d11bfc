package flatbuffer

import (
	"fmt"
	"math/bits"
	"slices"

	flatbuffers "github.com/google/flatbuffers/go"

	"tosa-opt/internal/support/diag"
)

// version is what a file says that it is.
type version struct {
	major, minor, patch int64
	draft               bool
}

// The versions that are written. Arm's library has not released 1.1.
var (
	version10 = version{major: 1}
	version11 = version{major: 1, minor: 1, draft: true}
)

func (v version) String() string {
	name := fmt.Sprintf("%d.%d.%d", v.major, v.minor, v.patch)
	if v.draft {
		return name + " (draft)"
	}
	return name
}

func (v version) is080() bool { return v.major == 0 && v.minor == 80 }
func (v version) is1() bool {
	return v.major == 1 && (v.minor == version10.minor || v.minor == version11.minor)
}

// record spells out every field, since their defaults are not zero.
func (v version) record() record {
	draft := number(flatbuffers.SizeBool, boolean(v.draft).bits)
	return record{
		versionMajor: word(uint32(v.major)), versionMinor: word(uint32(v.minor)),
		versionPatch: word(uint32(v.patch)), versionDraft: draft,
	}
}

// readVersion returns the version of a graph, if it is one that can be read.
func readVersion(graph table) version {
	t := graph.child(graphVersion)
	if !t.has(versionMajor) || !t.has(versionMinor) {
		refuseVersion(t, "the file does not state its version, as those before TOSA 0.80 often do not")
	}
	v := version{t.signed(versionMajor), t.signed(versionMinor), t.signed(versionPatch),
		t.flag(versionDraft) || !t.has(versionDraft)}
	if !v.is080() && !v.is1() {
		refuseVersion(t, "the file is of TOSA version "+v.String())
	}
	graph.requireOnly(graphFields, "the graph")
	compatibility := graph.child(graphCompatibility)
	if unknown := compatibility.long(compatibilityFeatures) &^ (microScalingFeature | unsignedCastFeature); unknown != 0 {
		refuseVersion(compatibility, fmt.Sprintf("the file is of TOSA version %s with the unknown feature %d",
			v, bits.TrailingZeros64(unknown)))
	}
	return v
}

func refuseVersion(t table, reason string) {
	panic(failure{diag.Errorf(diag.At(t.pos), "%s", reason).
		Notef(diag.NoPos, "tosa-opt reads the flatbuffers of TOSA 0.80, 1.0 and 1.1")})
}

// refuseEarlyDraft keeps a draft from being misread. Until April 2025, files that called themselves drafts of 1.0
// or 1.1 numbered their types as 0.80 does, so that their f32 is today's f16.
// Only the graph can show that a draft is later.
func refuseEarlyDraft(graph table, v version, blocks []*block) {
	if v.is1() && v.draft && !slices.ContainsFunc(blocks, hasFinalNumbers) {
		refuseVersion(graph.child(graphVersion), fmt.Sprintf(
			"the file is of TOSA version %s, and may be of a draft from before April 2025, whose types and operators have other numbers", v))
	}
}

// hasFinalNumbers looks for a list of shapes, which came after the change, or for an operator that computes
// on i8 or f32. In an early draft those numbers are i4 and i48, which only a rescale of i48 computes on.
func hasFinalNumbers(b *block) bool {
	// firstMover is the least number that any draft gave to an operator that only moves elements.
	const firstMover = 52
	if b.has(blockShapes) {
		return true
	}
	types := map[string]uint32{}
	for _, tensor := range b.children(blockTensors) {
		types[tensor.text(tensorName)] = tensor.word(tensorType)
	}
	return slices.ContainsFunc(b.children(blockOperators), func(o table) bool {
		n, inputs := o.word(operatorNumber), o.names(operatorInputs)
		if len(inputs) == 0 {
			return false
		}
		is := func(name string) bool { return n == operatorNumbers()[name] && n == uint32(o.tag()) }
		computes := n < firstMover || is(castOperator)
		return types[inputs[0]] == float32Type && computes ||
			types[inputs[0]] == int8Type && (computes || is(rescaleOperator))
	})
}

// Version tells the version of a file that Read has accepted.
func Version(source *diag.Source) string {
	return readVersion(newFile(source.Text).tableAt(0)).String()
}
