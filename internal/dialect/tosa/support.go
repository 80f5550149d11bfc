package tosa

import (
	"math/bits"
	"slices"
	"strings"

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
	Draft // version 1.1 of the specification

	AllProfiles   = ProInt | ProFP
	AllExtensions = (Draft - 1) &^ AllProfiles

	DraftExtensions = ExtMXFP | ExtInt64 | ExtShape
	intExtensions   = ExtInt16 | ExtInt4 | ExtDoubleRound | ExtInexactRound
	fpExtensions    = ExtBF16 | ExtFP8E4M3 | ExtFP8E5M2 | ExtFFT | ExtMXFP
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
	for member := range (f &^ Draft).Each {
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
	// A is the first type of a choice, B its second, and so on. Without a pattern, any types will do.
	Pattern string
	Rows    []Row
	Always  Features // needed whatever the types
	// Operands, if set, lists those whose types are open. Otherwise those of all tensors are.
	Operands []int
}

// Row is what some choices of types need. Spaces part the choices, and commas the types of one.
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

	onBooleans = []Row{booleans}
	onBits     = []Row{ints, int64s}
	onReals    = []Row{floats, bf16s}
	onNumbers  = []Row{int32s, floats, int64s, bf16s}
	movable    = []Row{booleans, ints, floats, int64s, e4m3s, e5m2s, bf16s}
	storable   = []Row{{AllProfiles, "i1 i8 i16 i32"}, floats, {ExtInt4, "i4"},
		{ExtInt16, "i48"}, int64s, e4m3s, e5m2s, bf16s}
)

// specNames has the element types that the specification and MLIR call by different names.
var specNames = [...]struct{ mlir, spec string }{
	{"f8E4M3FN", "fp8e4m3"}, {"f8E5M2", "fp8e5m2"}, {"f6E2M3FN", "fp6e2m3"}, {"f6E3M2FN", "fp6e3m2"},
	{"f4E2M1FN", "fp4e2m1"}, {"f8E8M0FNU", "fp8e8m0"}, {"!" + mxInt8Name, "mxint8"},
}

// SpecName returns the name that an element type has in a Row.
func SpecName(elem *ir.Type) string {
	for _, name := range specNames {
		if name.mlir == elem.String() {
			return name.spec
		}
	}
	return elem.String()
}
