package tosa

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
	"sync"

	"tosa-opt/internal/ir"
)

// Features is a set of profiles and extensions. As what an operation needs, it
// means any one of its profiles together with all of its extensions.
type Features uint32

// The features, in the order of Profiles and then Extensions.
const (
	ProInt Features = 1 << iota
	ProFP
	ExtInt16
	ExtInt4
	ExtBF16
	ExtFP8E4M3
	ExtFP8E5M2
	ExtFFT
	ExtVariable
	ExtControlFlow
	ExtDoubleRound
	ExtInexactRound
	ExtDynamic
	ExtMXFP
	ExtInt64
	ExtShape
	ExtMXFPConv
	ExtMXCommon
	ExtMXFP4E2M1
	ExtMXFP6E2M3
	ExtMXFP6E3M2
	ExtMXFP8E4M3
	ExtMXFP8E5M2
	ExtMXInt8
	Draft // version 1.1 of the specification
	// Unknown22 marks a Row of the draft that LLVM 22 does not list.
	Unknown22
	// Deduced marks a Row whose choices each need the extensions of their types too.
	Deduced

	AllProfiles   = ProInt | ProFP
	AllExtensions = (Draft - 1) &^ AllProfiles

	// MXExtensions are those that the draft has split ExtMXFP into.
	MXExtensions    = ExtMXCommon | ExtMXFP4E2M1 | ExtMXFP6E2M3 | ExtMXFP6E3M2 | ExtMXFP8E4M3 | ExtMXFP8E5M2 | ExtMXInt8
	ExtensionsOf23  = ExtMXFPConv | MXExtensions
	DraftExtensions = ExtMXFP | ExtInt64 | ExtShape | ExtensionsOf23
	later           = Draft | Unknown22
	deduced         = later | Deduced
	intExtensions   = ExtInt16 | ExtInt4 | ExtDoubleRound | ExtInexactRound
	fpExtensions    = ExtBF16 | ExtFP8E4M3 | ExtFP8E5M2 | ExtFFT | ExtMXFP | ExtensionsOf23
)

var featureNames = slices.Concat(Profiles, Extensions)

// FeaturesNamed returns the set with the given names. Others are passed over.
func FeaturesNamed(names ...string) (set Features) {
	for _, name := range names {
		if i := slices.Index(featureNames, name); i >= 0 {
			set |= 1 << i
		}
	}
	return set
}

// Each yields the members of f, one at a time.
func (f Features) Each(yield func(Features) bool) {
	for f != 0 && yield(f&-f) {
		f &= f - 1
	}
}

// Names returns the names of the profiles and extensions in f.
func (f Features) Names() (names []string) {
	for member := range (f & (AllProfiles | AllExtensions)).Each {
		names = append(names, featureNames[bits.TrailingZeros32(uint32(member))])
	}
	return names
}

func (f Features) String() string { return strings.Join(f.Names(), ", ") }

// Partners returns the profiles of which an extension needs one.
func (f Features) Partners() Features {
	switch {
	case f&intExtensions != 0:
		return ProInt
	case f&fpExtensions != 0:
		return ProFP
	default:
		return AllProfiles
	}
}

// Support says which element types an operator takes, and what each choice of them needs.
type Support struct {
	// Pattern has a letter for each open type among the operands, the accumulator and the results.
	// A is the first type of a choice, B its second, and so on. A small letter is the zero point of that type.
	// Without a pattern, any types will do.
	Pattern string
	Rows    []Row
	Always  Features // needed whatever the types
	// Operands, if set, lists those whose types are open. Otherwise those of all tensors are.
	Operands []int
}

// Row is what some choices of types need. Spaces part the choices, and commas the types of one.
// Bars part the alternatives for a type. "=" repeats the first type, and "-" is a tensor that is absent.
// Of two choices that are equally close to a wrong one, the error suggests the earlier.
type Row struct {
	Needs   Features
	Choices string
}

func typed(pattern string, rows ...Row) *Support { return &Support{Pattern: pattern, Rows: rows} }

func anyTypes(always Features) *Support { return &Support{Always: always} }

func (s *Support) needing(always Features) *Support {
	s.Always = always
	return s
}

func (s *Support) of(operands ...int) *Support {
	s.Operands = operands
	return s
}

// lists reports whether some choice has an element type, under the specification's name for it.
func (s *Support) lists(elem string) bool {
	return s.Pattern == "" || slices.ContainsFunc(s.Rows, func(r Row) bool { return strings.Contains(r.Choices, elem) })
}

// The rows that many operators share.
var (
	booleans = Row{AllProfiles, "i1"}
	counters = Row{AllProfiles, "i32"} // what even a floating-point profile needs
	ints     = Row{ProInt, "i8 i16 i32"}
	floats   = Row{ProFP, "f16 f32"}
	int8s    = Row{ProInt, "i8"}
	int32s   = Row{ProInt, "i32"}
	int16s   = Row{ExtInt16, "i16"}
	int64s   = Row{ExtInt64, "i64"}
	e4m3s    = Row{ExtFP8E4M3, "fp8e4m3"}
	e5m2s    = Row{ExtFP8E5M2, "fp8e5m2"}
	bf16s    = Row{ExtBF16, "bf16"}

	onBooleans      = []Row{booleans}
	onBits          = []Row{ints, int64s}
	onReals         = []Row{floats, bf16s}
	onNumbers       = []Row{int32s, floats, int64s, bf16s}
	movable         = []Row{booleans, ints, floats, int64s, e4m3s, e5m2s, bf16s}
	movableInBlocks = append(slices.Clip(movable), blocksMoved)
	storable        = []Row{{AllProfiles, "i1 i8 i16 i32"}, floats, {ExtInt4, "i4"},
		{ExtInt16, "i48"}, int64s, e4m3s, e5m2s, bf16s, blocksMoved}
)

// blockScaledSet stands for each block-scaled type in a Row.
const blockScaledSet = "bs32"

var blocksMoved = Row{deduced, blockScaledSet}

// ElementType is an element type of TOSA.
type ElementType struct {
	// Name is the specification's, and Text is MLIR's.
	Name, Text string
	// Needs is what a Deduced row asks for it, and InBlocks what takes the place of ExtMXFP for it.
	Needs, InBlocks Features
}

// ElementTypes lists them all.
var ElementTypes = sync.OnceValue(func() []ElementType {
	all := []ElementType{
		{"i1", "i1", 0, 0}, {"i4", "i4", ExtInt4, 0}, {"i8", "i8", 0, 0}, {"i16", "i16", 0, 0}, {"i32", "i32", 0, 0},
		{"i48", "i48", ExtInt16, 0}, {"i64", "i64", ExtInt64, 0},
		{"f16", "f16", 0, 0}, {"f32", "f32", 0, 0}, {"bf16", "bf16", ExtBF16, 0},
		{"fp8e8m0", "f8E8M0FNU", 0, ExtMXCommon},
	}
	for _, narrow := range []ElementType{
		{"fp8e4m3", "f8E4M3FN", ExtFP8E4M3, ExtMXFP8E4M3}, {"fp8e5m2", "f8E5M2", ExtFP8E5M2, ExtMXFP8E5M2},
		{"fp6e2m3", "f6E2M3FN", 0, ExtMXFP6E2M3}, {"fp6e3m2", "f6E3M2FN", 0, ExtMXFP6E3M2},
		{"fp4e2m1", "f4E2M1FN", 0, ExtMXFP4E2M1}, {"mxint8", "!" + mxInt8Name, 0, ExtMXInt8},
	} {
		all = append(all, narrow, ElementType{
			Name:  blockScaledSet + "_fp8e8m0_" + narrow.Name,
			Text:  fmt.Sprintf("!%s<%s:%s:%s>", blockScaledName, blockShape32, ScaleType(), narrow.Text),
			Needs: ExtMXCommon | narrow.InBlocks,
		})
	}
	return all
})

// ElementIndex returns the place of a type among ElementTypes, or -1. It takes unsigned integers for signless ones.
func ElementIndex(elem *ir.Type) int {
	text := strings.TrimPrefix(elem.String(), "u")
	return slices.IndexFunc(ElementTypes(), func(e ElementType) bool { return e.Text == text })
}

// Each yields the choices of r, one by one, as the names of their types.
func (r Row) Each(yield func([]string) bool) {
	for choice := range strings.FieldsSeq(r.Choices) {
		expanded := [][]string{nil}
		for alternatives := range strings.SplitSeq(choice, ",") {
			var longer [][]string
			for _, start := range expanded {
				for _, name := range namesIn(alternatives) {
					if name == "=" {
						name = start[0]
					}
					longer = append(longer, append(slices.Clip(start), name))
				}
			}
			expanded = longer
		}
		for _, names := range expanded {
			if !yield(names) {
				return
			}
		}
	}
}

func namesIn(alternatives string) (names []string) {
	for name := range strings.SplitSeq(alternatives, "|") {
		if name != blockScaledSet {
			names = append(names, name)
			continue
		}
		for _, e := range ElementTypes() {
			if e.IsBlockScaled() {
				names = append(names, e.Name)
			}
		}
	}
	return names
}

// IsBlockScaled reports whether e is a !tosa.block_scaled.
func (e ElementType) IsBlockScaled() bool { return strings.HasPrefix(e.Name, blockScaledSet) }

// Takes reports whether the types are a choice of a row that needs none of the unwanted features.
func (s *Support) Takes(unwanted Features, types ...*ir.Type) bool {
	isChosen := func(name string, t *ir.Type) bool {
		i := ElementIndex(t)
		return i >= 0 && ElementTypes()[i].Name == name
	}
	for _, row := range s.Rows {
		if row.Needs&unwanted != 0 {
			continue
		}
		for names := range row.Each {
			if slices.EqualFunc(names, types, isChosen) {
				return true
			}
		}
	}
	return false
}
