package tosa

import (
	"slices"

	"tosa-opt/internal/ir"
)

// The operations on shapes, size by size.
var (
	AddShape       = shapeArithmetic("add_shape", "input1", "input2")
	DivCeilShape   = shapeArithmetic("div_ceil_shape", "input1", "input2")
	DivFloorShape  = shapeArithmetic("div_floor_shape", "input1", "input2")
	MaxShape       = shapeArithmetic("max_shape", "input1", "input2")
	MinShape       = shapeArithmetic("min_shape", "input1", "input2")
	ModShape       = shapeArithmetic("mod_shape", "input1", "input2")
	MulShape       = shapeArithmetic("mul_shape", "input1", "input2")
	SubShape       = shapeArithmetic("sub_shape", "input1", "input2")
	Exp2Shape      = shapeArithmetic("exp2_shape", "input")
	Log2CeilShape  = shapeArithmetic("log2_ceil_shape", "input")
	Log2FloorShape = shapeArithmetic("log2_floor_shape", "input")
)

func onShapes(shape shapeFunction, parameters int) Operator {
	return Operator{Since: 22, Family: OnShapes, shape: shape, Parameters: parameters, Types: anyTypes(AllProfiles | ExtShape)}
}

func shapeArithmetic(name string, operands ...string) *ir.OpDef {
	return pure(name, ir.OpDef{Operands: ir.Slots(anyShape, operands...), Results: output(anyShape)}, onShapes(declaredShape, 0))
}

// ConstShape is a constant shape.
var ConstShape = pure("const_shape", ir.OpDef{
	Attrs:   []ir.AttrSlot{{Name: "values", Kind: indexElements}},
	Results: output(anyShape),
	Traits:  ir.Constant,
}, Operator{Since: 20, shape: declaredShape, Types: anyTypes(AllProfiles)})

// ConcatShape joins shapes.
var ConcatShape = pure("concat_shape", ir.OpDef{
	Operands: []ir.Slot{ir.Many(anyShape, "input")},
	Results:  output(anyShape),
}, onShapes(joinedShapes, 0))

func joinedShapes(q *query) Shape {
	if q.NumOperands() == 0 || slices.Contains(q.Operands().Types(), ShapeType(0)) {
		q.disallow("requires at least one operand, and a size in each")
	}
	return nil
}

// Dim is the size of one axis of a tensor, as a shape of rank 1.
var Dim = pure("dim", ir.OpDef{
	Operands: ir.Slots(tensorAtLeast1D, "input1"),
	Attrs:    []ir.AttrSlot{axisAttr},
	Results:  output(anyShape),
}, Operator{
	Since: 22, shape: dimShape,
	Types: typed("A", Row{ExtShape, "i1 i8 i16 i32 f16 f32"}, Row{ExtShape | ExtFP8E4M3, "fp8e4m3"},
		Row{ExtShape | ExtFP8E5M2, "fp8e5m2"}, Row{ExtShape | ExtBF16, "bf16"},
		Row{ExtShape | ExtMXFP, "fp6e3m2 fp6e2m3 fp4e2m1 mxint8 fp8e8m0"}, Row{ExtShape | ExtInt64, "i64"}).needing(AllProfiles),
})

func dimShape(q *query) Shape {
	q.inputAndAxis()
	return nil
}

// SliceShape cuts a run of sizes out of a shape.
var SliceShape = pure("slice_shape", ir.OpDef{
	Operands: append(ir.Slots(anyShape, "input"), ir.Slots(scalarI32Tensor, "start", "size")...),
	Results:  output(anyShape),
}, onShapes(declaredShape, 2))
