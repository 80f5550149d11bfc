package validate

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// family is the operators that support the same element types.
type family struct {
	ops []*ir.OpDef
	// pattern has a letter for each type that signatureOf lists. A is the first type of
	// a choice, B its second, and so on. Without a pattern, any types will do.
	pattern string
	rows    []row
	always  features // needed whatever the types
}

// row is what some choices of types need. Spaces part the choices, and commas the types of one.
// Of two choices that are equally close to a wrong one, the error suggests the earlier.
type row struct {
	needs   features
	choices string
}

// The rows that many families share.
var (
	booleans = row{allProfiles, "i1"}
	indices  = row{allProfiles, "i32"} // what even a floating-point profile needs for counting
	ints     = row{proInt, "i8 i16 i32"}
	floats   = row{proFP, "f16 f32"}
	int8s    = row{proInt, "i8"}
	int32s   = row{proInt, "i32"}
	int16s   = row{extInt16, "i16"}
	int64s   = row{extInt64, "i64"}
	e4m3s    = row{extFP8E4M3, "fp8e4m3"}
	e5m2s    = row{extFP8E5M2, "fp8e5m2"}
	bf16s    = row{extBF16, "bf16"}
	mxTypes  = "fp8e8m0 fp6e3m2 fp6e2m3 fp4e2m1 mxint8"

	movable  = []row{booleans, ints, floats, int64s, e4m3s, e5m2s, bf16s}
	storable = []row{{allProfiles, "i1 i8 i16 i32"}, floats, {extInt4, "i4"}, {extInt16, "i48"}, int64s, e4m3s, e5m2s, bf16s}
	indexed  = []row{
		{proInt, "i8,i32 i16,i32 i32,i32"}, {proFP, "f16,i32 f32,i32"},
		{extFP8E4M3, "fp8e4m3,i32"}, {extFP8E5M2, "fp8e5m2,i32"}, {extBF16, "bf16,i32"},
		{extInt64, "i8,i64 i16,i64 i32,i64 i64,i64 f16,i64 f32,i64"},
		{extFP8E4M3 | extInt64, "fp8e4m3,i64"}, {extFP8E5M2 | extInt64, "fp8e5m2,i64"}, {extBF16 | extInt64, "bf16,i64"},
	}
)

func ops(defs ...*ir.OpDef) []*ir.OpDef { return defs }

func typed(pattern string, defs []*ir.OpDef, rows ...row) family {
	return family{ops: defs, pattern: pattern, rows: rows}
}

func (f family) needing(always features) family {
	f.always = always
	return f
}

var shapeOps = ops(tosa.AddShape, tosa.ConcatShape, tosa.DivCeilShape, tosa.DivFloorShape, tosa.Exp2Shape, tosa.Log2CeilShape,
	tosa.Log2FloorShape, tosa.MaxShape, tosa.MinShape, tosa.ModShape, tosa.MulShape, tosa.SliceShape, tosa.SubShape)

func families() []family {
	return slices.Concat(tensorFamilies(), elementwiseFamilies(), movementFamilies(), conversionFamilies(), []family{
		typed("A", ops(tosa.Const), append(slices.Clip(storable), row{extMXFP, mxTypes})...),
		typed("A", ops(tosa.Variable, tosa.VariableRead, tosa.VariableWrite), row{proInt | extVariable, "i8"}, row{proFP | extVariable, "f16 f32"}),
		typed("A", ops(tosa.Dim), row{extShape, "i1 i8 i16 i32 f16 f32"}, row{extShape | extFP8E4M3, "fp8e4m3"},
			row{extShape | extFP8E5M2, "fp8e5m2"}, row{extShape | extBF16, "bf16"},
			row{extShape | extMXFP, "fp6e3m2 fp6e2m3 fp4e2m1 mxint8 fp8e8m0"}, row{extShape | extInt64, "i64"}).needing(allProfiles),
		{ops: shapeOps, always: allProfiles | extShape},
		{ops: ops(tosa.ConstShape, tosa.Custom), always: allProfiles},
		{ops: ops(tosa.CondIf, tosa.WhileLoop), always: extControlFlow},
	})
}

func tensorFamilies() []family {
	return []family{
		typed("AB", ops(tosa.ArgMax),
			row{proInt, "i8,i32"}, row{proFP, "f16,i32 f32,i32"}, row{extInt16, "i16,i32"},
			row{extInt64, "i8,i64 i16,i64 i32,i64 i64,i64 f16,i64 f32,i64"},
			row{extFP8E4M3, "fp8e4m3,i32"}, row{extFP8E5M2, "fp8e5m2,i32"}, row{extBF16, "bf16,i32"},
			row{extFP8E4M3 | extInt64, "fp8e4m3,i64"}, row{extFP8E5M2 | extInt64, "fp8e5m2,i64"}, row{extBF16 | extInt64, "bf16,i64"}),
		// Input and accumulator.
		typed("AAABA", ops(tosa.AvgPool2D),
			row{proInt, "i8,i32"}, row{proFP, "f16,f16 f16,f32 f32,f32"}, row{extInt16, "i16,i32"},
			row{extFP8E4M3, "fp8e4m3,f16"}, row{extFP8E5M2, "fp8e5m2,f16"}, row{extBF16, "bf16,f32"}),
		typed("AA", ops(tosa.MaxPool2D), int8s, floats, int16s, e4m3s, e5m2s, bf16s),
		// Input, weight, output and accumulator.
		typed("ABCABDC", ops(tosa.Conv2D, tosa.Conv3D, tosa.DepthwiseConv2D, tosa.TransposeConv2D),
			row{proInt, "i8,i8,i32,i32"}, row{proFP, "f16,f16,f16,f16 f16,f16,f16,f32 f32,f32,f32,f32"},
			row{extInt4, "i8,i4,i32,i32"}, row{extInt16, "i16,i8,i48,i48"},
			row{extFP8E4M3, "fp8e4m3,fp8e4m3,f16,f16"}, row{extFP8E5M2, "fp8e5m2,fp8e5m2,f16,f16"}, row{extBF16, "bf16,bf16,bf16,f32"}),
		typed("ABABC", ops(tosa.MatMul),
			row{proInt, "i8,i8,i32"}, row{proFP, "f16,f16,f16 f16,f16,f32 f32,f32,f32"}, row{extInt16, "i16,i16,i48"},
			row{extFP8E4M3, "fp8e4m3,fp8e4m3,f16"}, row{extFP8E4M3 | draft, "fp8e4m3,fp8e4m3,f32"},
			row{extFP8E5M2, "fp8e5m2,fp8e5m2,f16"}, row{extFP8E5M2 | draft, "fp8e5m2,fp8e5m2,f32"},
			row{extFP8E4M3 | extFP8E5M2 | draft, "fp8e4m3,fp8e5m2,f16 fp8e4m3,fp8e5m2,f32 fp8e5m2,fp8e4m3,f16 fp8e5m2,fp8e4m3,f32"},
			row{extBF16, "bf16,bf16,f32"}),
		typed("ACACB", ops(tosa.MatMulTBlockScaled), row{extMXFP, blockScaled("f32")}).needing(proFP),
		typed("AAAA", ops(tosa.FFT2D), row{extFFT, "f32"}),
		typed("AAA", ops(tosa.RFFT2D), row{extFFT, "f32"}),
		typed("AA", ops(tosa.ReduceAll, tosa.ReduceAny), booleans),
		typed("AA", ops(tosa.ReduceMax, tosa.ReduceMin), ints, floats, int64s, bf16s),
		typed("AA", ops(tosa.ReduceProduct), floats, bf16s),
		typed("AA", ops(tosa.ReduceSum), int32s, floats, int64s, bf16s),
	}
}

// blockScaled returns a choice for each narrow type: it, the wide type, and the type of the scales.
func blockScaled(wide string) (choices string) {
	for _, narrow := range []string{"fp4e2m1", "fp6e2m3", "fp6e3m2", "fp8e4m3", "fp8e5m2", "mxint8"} {
		choices += narrow + "," + wide + ",fp8e8m0 "
	}
	return choices
}

func elementwiseFamilies() []family {
	return []family{
		typed("AA", ops(tosa.Ceil, tosa.Cos, tosa.Erf, tosa.Exp, tosa.Floor, tosa.Log, tosa.Reciprocal, tosa.Rsqrt, tosa.Sigmoid, tosa.Sin, tosa.Tanh),
			floats, bf16s),
		typed("AA", ops(tosa.Abs), int32s, floats, int64s, bf16s),
		typed("AA", ops(tosa.BitwiseNot), ints, int64s),
		typed("AA", ops(tosa.Clamp), int8s, floats, int16s, bf16s),
		typed("AA", ops(tosa.Clz), int32s, int64s),
		typed("AA", ops(tosa.LogicalNot), booleans),
		typed("AAAA", ops(tosa.Negate), ints, floats, int64s, bf16s),
		typed("AAA", ops(tosa.Add, tosa.Sub), indices, floats, int64s, bf16s),
		typed("AAA", ops(tosa.ArithmeticRightShift, tosa.BitwiseAnd, tosa.BitwiseOr, tosa.BitwiseXor), ints, int64s),
		typed("AAA", ops(tosa.IntDiv), indices, int64s),
		typed("AAA", ops(tosa.LogicalAnd, tosa.LogicalOr, tosa.LogicalXor), booleans),
		typed("AAA", ops(tosa.LogicalLeftShift, tosa.LogicalRightShift), row{allProfiles, ints.choices}, int64s),
		typed("AAA", ops(tosa.Maximum, tosa.Minimum), int32s, floats, int64s, bf16s),
		typed("AAA", ops(tosa.Pow), floats, bf16s),
		typed("AAA", ops(tosa.Select), booleans, ints, floats, int64s, bf16s),
		typed("AAB", ops(tosa.Mul),
			row{proInt, "i8,i32 i16,i32"}, row{allProfiles, "i32,i32"}, row{proFP, "f16,f16 f32,f32"},
			row{extInt64, "i64,i64"}, row{extBF16, "bf16,bf16"}),
		typed("AAB", ops(tosa.Table), row{proInt, "i8,i8"}, row{extInt16, "i16,i32"}),
		typed("AAB", tosa.Comparisons, row{proInt, "i32,i1"}, row{proFP, "f16,i1 f32,i1"}, row{extInt64, "i64,i1"}, row{extBF16, "bf16,i1"}),
	}
}

func movementFamilies() []family {
	return []family{
		typed("AA", ops(tosa.Concat), booleans, row{proInt, "i8 i32"}, floats, int16s, int64s, e4m3s, e5m2s, bf16s),
		typed("AA", ops(tosa.Reshape, tosa.Reverse, tosa.Slice, tosa.Tile, tosa.Transpose), movable...),
		typed("AAA", ops(tosa.Pad), movable...),
		typed("AA", ops(tosa.Identity), storable...),
		typed("ABA", ops(tosa.Gather), indexed...),
		typed("ABAA", ops(tosa.Scatter), indexed...),
		typed("AB", ops(tosa.Resize),
			row{proInt, "i8,i32 i8,i8"}, row{proFP, "f16,f16 f32,f32"}, row{extInt16, "i16,i48 i16,i16"}, row{extBF16, "bf16,bf16"}),
	}
}

func conversionFamilies() []family {
	return []family{
		typed("AB", ops(tosa.Cast),
			row{proInt, "i1,i8 i1,i16 i1,i32 i8,i1 i8,i16 i8,i32 i16,i1 i16,i8 i16,i32 i32,i1 i32,i8 i32,i16"},
			row{proFP, "i8,f16 i8,f32 i16,f16 i16,f32 i32,f16 i32,f32 f16,i8 f16,i16 f16,i32 f16,f32 f32,i8 f32,i16 f32,i32 f32,f16"},
			row{extBF16, "i8,bf16 i16,bf16 i32,bf16 bf16,i8 bf16,i16 bf16,i32 bf16,f32 f32,bf16"},
			row{extInt64, "i32,i64 i64,i32"},
			row{extBF16 | extFP8E4M3, "bf16,fp8e4m3 fp8e4m3,bf16"},
			row{extBF16 | extFP8E5M2, "bf16,fp8e5m2 fp8e5m2,bf16"},
			row{extFP8E4M3, "fp8e4m3,f16 fp8e4m3,f32 f16,fp8e4m3 f32,fp8e4m3"},
			row{extFP8E5M2, "fp8e5m2,f16 fp8e5m2,f32 f16,fp8e5m2 f32,fp8e5m2"}),
		typed("ACB", ops(tosa.CastFromBlockScaled), row{extBF16 | extMXFP, blockScaled("bf16")}, row{extMXFP, blockScaled("f32")}).needing(proFP),
		typed("BAC", ops(tosa.CastToBlockScaled),
			row{extMXFP, "fp4e2m1,bf16,fp8e8m0 " + blockScaled("f32")}, row{extBF16 | extMXFP, blockScaled("bf16")}).needing(proFP),
		typed("AABB", ops(tosa.Rescale),
			row{proInt, "i8,i8 i8,i16 i8,i32 i16,i8 i16,i16 i16,i32 i32,i8 i32,i16 i32,i32"}, row{extInt16, "i48,i8 i48,i16 i48,i32"}),
	}
}
