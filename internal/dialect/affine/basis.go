package affine

import (
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

var (
	basisSlot    = ir.AttrSlot{Name: "static_basis", Kind: ir.DenseI64Array}
	dynamicBasis = ir.Indices("dynamic_basis")
)

// DelinearizeIndex takes a position apart into an index for each size of its basis; see BasisOf.
var DelinearizeIndex = ir.Define(ir.OpDef{
	Name:     "affine.delinearize_index",
	Operands: []ir.Slot{{Name: "linear_index", Type: ir.IndexOnly}, dynamicBasis},
	Attrs:    []ir.AttrSlot{basisSlot},
	Results:  []ir.Slot{ir.Indices("multi_index")},
	Traits:   ir.Pure,
	Syntax: syntax.Form("$linear_index `into` basis($dynamic_basis, $static_basis) attr-dict `:` type($multi_index)",
		basisDirective),
	Verify: func(op *ir.Op) error { return verifyBasis(op, op.NumResults()) },
})

// LinearizeIndex is the reverse of DelinearizeIndex.
var LinearizeIndex = ir.Define(ir.OpDef{
	Name:     "affine.linearize_index",
	Operands: []ir.Slot{ir.Indices("multi_index"), dynamicBasis},
	Attrs:    []ir.AttrSlot{basisSlot, ir.Flag("disjoint"), ir.SegmentSizes},
	Results:  []ir.Slot{{Name: "linear_index", Type: ir.IndexOnly}},
	Traits:   ir.Pure,
	Syntax: syntax.Form("(`disjoint` $disjoint^)? ` ` `[` $multi_index `]` `by` basis($dynamic_basis, $static_basis) "+
		"attr-dict `:` type($linear_index)", basisDirective),
	Verify: func(op *ir.Op) error { return verifyBasis(op, len(op.OperandSegment(0))) },
})

// BasisOf returns the sizes of the axes. That of the first may be left out.
func BasisOf(op *ir.Op) tensor.Sizes {
	return tensor.MixedSizes(op.Attr(0).Ints(), op.OperandSegment(1))
}

func verifyBasis(op *ir.Op, axes int) error {
	sizes := op.Attr(0).Ints()
	if axes == 0 || len(sizes) != axes && len(sizes) != axes-1 {
		return op.Errorf("should have a basis element for each index except possibly the first")
	}
	if ir.CountDynamic(sizes) != len(op.OperandSegment(1)) {
		return op.Errorf("mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry)")
	}
	return nil
}

// basisDirective is `(4, %n)`.
var basisDirective = &syntax.Directive{
	Name: "basis",
	Read: func(r ir.Reader, s *ir.ParseState, args []syntax.Arg) {
		numbers, dynamic := syntax.ReadSizesIn(r, "(", ")")
		args[0].Pending(s).Refs = dynamic
		args[1].Set(s, ir.Array(ir.I64, numbers))
	},
	Write: func(w ir.Writer, op *ir.Op, args []syntax.Arg) {
		syntax.WriteSizesIn(w, "(", args[1].Attr(op).Ints(), args[0].Operands(op), ")")
	},
}
