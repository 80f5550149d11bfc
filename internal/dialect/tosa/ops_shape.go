package tosa

import (
	"slices"

	"tosa-opt/internal/ir"
)

// The operations on shapes, size by size.
var (
	AddShape       = shapeArithmetic("add_shape", 81, "input1", "input2")
	DivCeilShape   = shapeArithmetic("div_ceil_shape", 91, "input1", "input2")
	DivFloorShape  = shapeArithmetic("div_floor_shape", 92, "input1", "input2")
	MaxShape       = shapeArithmetic("max_shape", 88, "input1", "input2")
	MinShape       = shapeArithmetic("min_shape", 89, "input1", "input2")
	ModShape       = shapeArithmetic("mod_shape", 90, "input1", "input2")
	MulShape       = shapeArithmetic("mul_shape", 83, "input1", "input2")
	SubShape       = shapeArithmetic("sub_shape", 82, "input1", "input2")
	Exp2Shape      = shapeArithmetic("exp2_shape", 85, "input")
	Log2CeilShape  = shapeArithmetic("log2_ceil_shape", 86, "input")
	Log2FloorShape = shapeArithmetic("log2_floor_shape", 87, "input")
)

func onShapes(number int, shape shapeFunction, rules []*ir.Rule, level LevelChecks, parameters int) Operator {
	return Operator{
		Since:      22,
		Family:     OnShapes,
		Parameters: parameters,
		Types:      anyTypes(AllProfiles | ExtShape),
		shape:      shape,
		Rules:      rules,
		Numerics:   computes(Exact, smooth, bySign),
		Level:      level,
		Wire:       Wire{number, ""},
	}
}

func shapeArithmetic(name string, number int, operands ...string) *ir.OpDef {
	def := ir.OpDef{Operands: ir.Slots(anyShape, operands...), Results: output(anyShape)}
	return pure(name, def, onShapes(number, declaredShape, shapeArithmeticRules, RankOfAll, 0))
}

// ConstShape is a constant shape.
var ConstShape = pure("const_shape", ir.OpDef{
	Attrs:   []ir.AttrSlot{{Name: "values", Kind: indexElements}},
	Results: output(anyShape),
	Traits:  ir.Constant,
}, Operator{
	Since:    20,
	Types:    anyTypes(AllProfiles),
	shape:    declaredShape,
	Rules:    constShapeRules,
	Numerics: holds,
	Level:    OnlySizes,
	Wire:     Wire{75, ""},
})

// ConcatShape joins shapes.
var ConcatShape = pure("concat_shape", ir.OpDef{
	Operands: []ir.Slot{ir.Many(anyShape, "input")},
	Results:  output(anyShape),
}, onShapes(80, joinedShapes, concatShapeRules, RankOfAll|ListOfOperands, 0))

func joinedShapes(q *query) Shape {
	if q.NumOperands() == 0 || slices.Contains(q.Operands().Types(), ShapeType(0)) {
		q.errorIfStrict("requires at least one operand, and a size in each")
	}
	return nil
}

// Dim is the size of one axis of a tensor, as a shape of rank 1.
var Dim = pure("dim", ir.OpDef{
	Operands: ir.Slots(tensorAtLeast1D, "input1"),
	Attrs:    []ir.AttrSlot{axisAttr},
	Results:  output(anyShape),
}, Operator{
	Since: 22,
	Types: typed("A", Row{ExtShape, "i1 i8 i16 i32 f16 f32"}, Row{ExtShape | ExtFP8E4M3, "fp8e4m3"},
		Row{ExtShape | ExtFP8E5M2, "fp8e5m2"}, Row{ExtShape | ExtBF16, "bf16"},
		Row{ExtShape | ExtMXFP, "fp6e3m2 fp6e2m3 fp4e2m1 mxint8 fp8e8m0"},
		Row{ExtShape | ExtInt64, "i64"}, Row{ExtShape | deduced, blockScaledSet}).needing(AllProfiles),
	shape:    dimShape,
	Rules:    dimRules,
	Numerics: computes(Exact, smooth, bySign),
	Level:    RankOfAll,
	Wire:     Wire{79, "axis"},
})

func dimShape(q *query) Shape {
	q.inputAndAxis()
	return nil
}

// SliceShape cuts a run of sizes out of a shape.
var SliceShape = pure("slice_shape", ir.OpDef{
	Operands: append(ir.Slots(anyShape, "input"), ir.Slots(scalarI32Tensor, "start", "size")...),
	Results:  output(anyShape),
}, onShapes(84, declaredShape, sliceShapeRules, RankOfAll, 2))

// AssertEqualShape states that two shapes are equal, or with allow_broadcast that they broadcast.
// It is not pure, so that no pass drops the check.
var AssertEqualShape = define("assert_equal_shape", ir.OpDef{
	Operands: ir.Slots(anyShape, "input1", "input2"),
	Attrs:    []ir.AttrSlot{boolAttr("allow_broadcast")},
}, Operator{
	Since:    23,
	Types:    anyTypes(AllProfiles | ExtShape),
	shape:    assertedShapes,
	Rules:    rules(rule(OperandLengthRule, verifyOperandLengths), resolvableShapes),
	Numerics: computes(Exact, smooth, bySign),
	Level:    RankOfAll,
	Wire:     Wire{93, "allow_broadcast"},
})

// AllowsBroadcast reports whether an AssertEqualShape lets a size of 1 go with any other.
func AllowsBroadcast(op *ir.Op) bool { return op.Attr(0).Bool() }

func assertedShapes(q *query) Shape {
	a, b := q.Numbers(q.Operand(0)), q.Numbers(q.Operand(1))
	if !AllowsBroadcast(q.Op) && !ir.CompatibleSizes(a, b) {
		q.errorAlways("requires equal shapes, got %s and %s", a, b)
	} else if _, ok := broadcastWith(slices.Clone(a), b); !ok {
		q.errorAlways("requires shapes that broadcast, got %s and %s", a, b)
	}
	return nil
}
