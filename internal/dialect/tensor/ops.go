// Package tensor defines MLIR's tensor dialect: the operations that make, measure,
// reshape, slice and pad tensors whatever their elements mean, with their folds.
package tensor

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

var (
	ranked     = ir.Slot{Name: "source", Type: ir.RankedTensor}
	anyRank    = ir.Slot{Name: "source", Type: ir.AnyTensor}
	element    = ir.Slot{Name: "scalar"}
	rankedOut  = []ir.Slot{{Name: "result", Type: ir.RankedTensor}}
	anyRankOut = []ir.Slot{{Name: "result", Type: ir.AnyTensor}}
	indexOut   = []ir.Slot{{Name: "result", Type: ir.IndexOnly}}
)

var (
	hasAxes = tensorsThat("non-0-ranked or unranked tensor", func(t *ir.Type) bool {
		return !t.HasRank() || t.Rank() > 0
	})
	staticShape = tensorsThat("statically shaped tensor of any type values", (*ir.Type).IsStatic)
	shapeVector = tensorsThat("1D tensor of signless integer or index values",
		func(t *ir.Type) bool { return t.Rank() == 1 && arith.IsSignlessOrIndex(t.Elem()) })
	numberTensor = tensorsThat("tensor of signless integer or unsigned integer or signed integer or floating-point values",
		func(t *ir.Type) bool { return t.Elem().IsInteger() || t.Elem().IsFloat() })
)

// tensorsThat returns the constraint that the tensor types with some property meet.
func tensorsThat(summary string, holds func(*ir.Type) bool) *ir.TypeConstraint {
	return &ir.TypeConstraint{Summary: summary, Holds: func(t *ir.Type) bool { return t.IsTensor() && holds(t) }}
}

// Empty is a tensor whose elements are unspecified. Its operands are its dynamic sizes.
var Empty = ir.Define(ir.OpDef{
	Name:     "tensor.empty",
	Operands: []ir.Slot{ir.Indices("dynamicSizes")},
	Results:  rankedOut,
	Traits:   ir.Pure,
	Syntax:   syntax.Form("`(` $dynamicSizes `)` attr-dict `:` type($result)"),
	Verify:   func(op *ir.Op) error { return verifyDynamicSizes(op, op.NumOperands()) },
})

// Splat is a tensor whose elements all are its first operand. The others are its dynamic sizes.
var Splat = ir.Define(ir.OpDef{
	Name:       "tensor.splat",
	Operands:   []ir.Slot{element, ir.Indices("dynamicSizes")},
	Results:    rankedOut,
	Traits:     ir.Pure,
	Syntax:     syntax.Form("$scalar (`[` $dynamicSizes^ `]`)? attr-dict `:` type($result, elem($scalar))"),
	ResultName: ir.Named("splat"),
	Verify:     verifySplat,
})

// FromElements is a tensor of its operands, in row-major order.
var FromElements = ir.Define(ir.OpDef{
	Name:       "tensor.from_elements",
	Operands:   []ir.Slot{{Name: "elements", Arity: ir.Variadic}},
	Results:    []ir.Slot{{Name: "result", Type: staticShape}},
	Traits:     ir.Pure,
	Syntax:     syntax.Form("$elements attr-dict `:` type($result, elem($elements))"),
	ResultName: ir.Named("from_elements"),
	Verify:     verifyFromElements,
})

// Generate is a tensor whose body gives the element at each index. Its operands are its dynamic sizes.
var Generate = ir.Define(ir.OpDef{
	Name:          "tensor.generate",
	Operands:      []ir.Slot{ir.Indices("dynamicExtents")},
	Results:       rankedOut,
	Regions:       1,
	Traits:        ir.RecursiveEffects | ir.SingleBlock,
	Syntax:        syntax.Form("$dynamicExtents region attr-dict `:` type($result)"),
	ResultName:    ir.Named("generated"),
	Verify:        func(op *ir.Op) error { return verifyDynamicSizes(op, op.NumOperands()) },
	VerifyRegions: verifyElementBody,
})

// Yield gives the element that the body of a Generate or a Pad computes.
var Yield = ir.Define(ir.OpDef{
	Name:     "tensor.yield",
	Operands: []ir.Slot{{Name: "value"}},
	Traits:   ir.Pure | ir.Terminator,
	Syntax:   syntax.OperandType,
	Rules:    []*ir.Rule{ir.HasParent("tensor.generate", "tensor.pad")},
})

// Cast changes what is known of the shape of a tensor.
var Cast = ir.Define(ir.OpDef{
	Name:       "tensor.cast",
	Operands:   []ir.Slot{anyRank},
	Results:    anyRankOut,
	Traits:     ir.Pure,
	Syntax:     syntax.Cast,
	ResultName: ir.Named("cast"),
	Verify:     ir.VerifyCast(CanCast),
})

// Bitcast reads the bits of each element as another type of the same width.
var Bitcast = ir.Define(ir.OpDef{
	Name:     "tensor.bitcast",
	Operands: []ir.Slot{{Name: "source", Type: numberTensor}},
	Results:  []ir.Slot{{Name: "dest", Type: numberTensor}},
	Traits:   ir.Pure,
	Syntax:   syntax.Cast,
	Verify: ir.VerifyCast(func(from, to *ir.Type) bool {
		return from.Elem().Width() == to.Elem().Width() && ir.CompatibleShapes(from, to)
	}),
})

// Dim is the size of a tensor along the axis that its second operand gives.
var Dim = ir.Define(ir.OpDef{
	Name:       "tensor.dim",
	Operands:   []ir.Slot{{Name: "source", Type: hasAxes}, {Name: "index", Type: ir.IndexOnly}},
	Results:    indexOut,
	Traits:     ir.Pure,
	Syntax:     syntax.Dim,
	ResultName: ir.Named("dim"),
})

// Rank is the number of axes of a tensor.
var Rank = ir.Define(ir.OpDef{
	Name:       "tensor.rank",
	Operands:   []ir.Slot{anyRank},
	Results:    indexOut,
	Traits:     ir.Pure,
	Syntax:     syntax.OperandType,
	ResultName: ir.Named("rank"),
})

// Extract reads one element: (tensor, indices...).
var Extract = ir.Define(ir.OpDef{
	Name:       "tensor.extract",
	Operands:   []ir.Slot{ranked, ir.Indices("indices")},
	Results:    []ir.Slot{{Name: "result"}},
	Traits:     ir.Pure,
	Syntax:     syntax.Element,
	ResultName: ir.Named("extracted"),
	Verify:     verifyExtract,
})

// Insert is a tensor with one element changed: (element, tensor, indices...).
var Insert = ir.Define(ir.OpDef{
	Name:       "tensor.insert",
	Operands:   []ir.Slot{element, ranked, ir.Indices("indices")},
	Results:    rankedOut,
	Traits:     ir.Pure,
	Syntax:     syntax.Form("$scalar `into` $source `[` $indices `]` attr-dict `:` type($source, $result, elem($scalar))"),
	ResultName: ir.Named("inserted"),
	Verify:     verifyInsert,
})

// Reshape gives a tensor the shape that its second operand holds.
var Reshape = ir.Define(ir.OpDef{
	Name:       "tensor.reshape",
	Operands:   []ir.Slot{anyRank, {Name: "shape", Type: shapeVector}},
	Results:    anyRankOut,
	Traits:     ir.Pure,
	Syntax:     syntax.Form("$source `(` $shape `)` attr-dict `:` signature"),
	ResultName: ir.Named("reshape"),
	Verify:     verifyReshape,
})

// Concat joins tensors along an axis; see ConcatOp.
var Concat = ir.Define(ir.OpDef{
	Name:       "tensor.concat",
	Operands:   []ir.Slot{ir.Many(ir.RankedTensor, "inputs")},
	Attrs:      []ir.AttrSlot{{Name: "dim", Kind: ir.I64Value}},
	Results:    rankedOut,
	Traits:     ir.Pure,
	Syntax:     syntax.Form("`dim` `(` int($dim) `)` $inputs attr-dict `:` signature"),
	ResultName: ir.Named("concat"),
	Verify:     verifyConcat,
})

// ConcatOp is a view of a Concat.
type ConcatOp struct{ *ir.Op }

// Axis returns the axis along which the operands are joined.
func (c ConcatOp) Axis() int { return int(c.Attr(0).Int()) }
