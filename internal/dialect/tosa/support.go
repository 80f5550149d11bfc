package tosa

import "strings"

// Support says which element types an operator takes, and what each choice of them needs.
type Support struct {
	// Pattern has a letter for each open type among the operands, the accumulator and the results.
	// A is the first type of a choice, B its second, and so on. Without a pattern, any types will do.
	Pattern string
	Rows    []Row
	Always  Features // needed whatever the types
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
	storable   = []Row{{AllProfiles, "i1 i8 i16 i32"}, floats, {ExtInt4, "i4"}, {ExtInt16, "i48"}, int64s, e4m3s, e5m2s, bf16s}
)

// blockScaled returns a choice for each narrow type: it, the wide type, and the type of the scales.
func blockScaled(wide string) string {
	return strings.ReplaceAll("fp4e2m1_ fp6e2m3_ fp6e3m2_ fp8e4m3_ fp8e5m2_ mxint8_", "_", ","+wide+",fp8e8m0")
}

// eitherOrder returns two choices for each pair of a second factor and a result: one with the first factor in front, and one with it behind.
func eitherOrder(first, pairs string) string {
	var choices strings.Builder
	for pair := range strings.FieldsSeq(pairs) {
		second, result, _ := strings.Cut(pair, ",")
		choices.WriteString(first + "," + pair + " " + second + "," + first + "," + result + " ")
	}
	return choices.String()
}
