package memref

import (
	"slices"

	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
	"tosa-opt/internal/syntax"
)

var bufferOut = ir.Slots(Ranked, "result")

// SubView is a box of a buffer; see tensor.SliceOp.
var SubView = ir.Define(ir.OpDef{
	Name:       "memref.subview",
	Operands:   tensor.BoxOperands(buffer),
	Attrs:      tensor.BoxAttrs,
	Results:    bufferOut,
	Traits:     ir.Pure,
	Syntax:     tensor.ExtractSlice.Syntax,
	ResultName: ir.Named("subview"),
	Rules:      []*ir.Rule{keepsElements},
	Verify: func(op *ir.Op) error {
		rank := op.Operand(0).Type().Rank()
		if op.Type().Rank() > rank {
			return op.Failf("expected result rank to be smaller or equal to the source rank. ")
		}
		return tensor.VerifyBox(op, rank, rank)
	},
})

// ReinterpretCast lays another offset, other sizes and other strides over the memory of a buffer; see tensor.SliceOp.
var ReinterpretCast = ir.Define(ir.OpDef{
	Name:     "memref.reinterpret_cast",
	Operands: tensor.BoxOperands(anyBuffer),
	Attrs:    tensor.BoxAttrs,
	Results:  bufferOut,
	Traits:   ir.Pure,
	Syntax: syntax.Form("$source `to` `offset` `` `:` sizes($offsets, $static_offsets) `,` " +
		"`sizes` `` `:` sizes($sizes, $static_sizes) `,` `strides` `` `:` sizes($strides, $static_strides) " +
		"attr-dict `:` type($source) `to` type($result)"),
	ResultName: ir.Named("reinterpret_cast"),
	Rules:      []*ir.Rule{keepsElements},
	Verify:     func(op *ir.Op) error { return tensor.VerifyBox(op, 1, op.Type().Rank()) },
})

var keepsElements = &ir.Rule{Name: "keeps-elements", Check: func(op *ir.Op) error {
	if from := op.Operand(0).Type(); from.Elem() != op.Type().Elem() {
		return op.Failf("different element types specified for source type '%s' and result memref type '%s'",
			from, op.Type())
	}
	return nil
}}

// CollapseShape merges runs of axes, and ExpandShape splits axes into runs; see tensor.ReshapeOp.
var (
	CollapseShape = reshapeLike(tensor.CollapseShape, "collapse_shape")
	ExpandShape   = reshapeLike(tensor.ExpandShape, "expand_shape")
)

func reshapeLike(model *ir.OpDef, name string) *ir.OpDef {
	return ir.Define(ir.OpDef{
		Name:       "memref." + name,
		Operands:   slices.Concat([]ir.Slot{buffer}, model.Operands[1:]),
		Attrs:      model.Attrs,
		Results:    bufferOut,
		Traits:     ir.Pure,
		Syntax:     model.Syntax,
		ResultName: ir.Named(name),
		Verify:     model.Verify,
	})
}

// Reshape shows a buffer without gaps in the shape that its second operand holds.
var Reshape = ir.Define(ir.OpDef{
	Name:       "memref.reshape",
	Operands:   []ir.Slot{anyBuffer, {Name: "shape", Type: Ranked}},
	Results:    ir.Slots(AnyRank, "result"),
	Traits:     ir.ReadOnly,
	Syntax:     syntax.Form("$source `(` $shape `)` attr-dict `:` signature"),
	ResultName: ir.Named("reshape"),
	Rules:      []*ir.Rule{keepsElements},
})

// View shows a buffer of bytes, from one of them on, as one of another type.
var View = ir.Define(ir.OpDef{
	Name:       "memref.view",
	Operands:   []ir.Slot{buffer, {Name: "byte_shift", Type: ir.IndexOnly}, ir.Indices("sizes")},
	Results:    bufferOut,
	Traits:     ir.Pure,
	Syntax:     syntax.Form("$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)"),
	ResultName: ir.Named("view"),
	Verify: func(op *ir.Op) error {
		if source := op.Operand(0).Type(); source.Elem() != ir.I8 || source.Rank() != 1 {
			return op.Errorf("operand #0 must be 1D memref of 8-bit signless integer values, but got '%s'", source)
		}
		if want := ir.CountDynamic(op.Type().Shape()); want != op.NumOperands()-2 {
			return op.Failf("incorrect number of size operands for type '%s'", op.Type())
		}
		return nil
	},
})

// MemorySpaceCast shows a buffer in another memory space.
var MemorySpaceCast = ir.Define(ir.OpDef{
	Name:       "memref.memory_space_cast",
	Operands:   []ir.Slot{anyBuffer},
	Results:    ir.Slots(AnyRank, "dest"),
	Traits:     ir.Pure,
	Syntax:     syntax.Cast,
	ResultName: ir.Named("memspacecast"),
	Rules:      []*ir.Rule{keepsElements, ir.SameShape},
})

// Transpose shows a buffer with its axes in the order of a map.
var Transpose = ir.Define(ir.OpDef{
	Name:       "memref.transpose",
	Operands:   []ir.Slot{buffer},
	Attrs:      []ir.AttrSlot{{Name: "permutation", Kind: ir.AnyAffineMap}},
	Results:    bufferOut,
	Traits:     ir.Pure,
	Syntax:     syntax.Form("$source axes($permutation) attr-dict `:` type($source) `to` type($result)", axesDirective),
	Inlines:    ir.AnyAffineMap.Holds,
	ResultName: ir.Named("transpose"),
	Rules:      []*ir.Rule{keepsElements},
	Verify: func(op *ir.Op) error {
		m, rank := op.Attr(0).AffineMap(), op.Operand(0).Type().Rank()
		for axis := range rank {
			if m.NumDims != rank || len(m.Results) != rank || !slices.Contains(m.Results, affine.Dim(axis)) {
				return op.Errorf("expected a permutation map of same rank as the input")
			}
		}
		return nil
	},
})

// axesDirective is `(i, j) -> (j, i)`.
var axesDirective = &syntax.Directive{
	Name: "axes",
	Read: func(r ir.Reader, s *ir.ParseState, args []syntax.Arg) {
		var names []string
		var axes []int
		r.List("(", ")", func() { names = append(names, r.Keyword()) })
		r.Expect("->")
		r.List("(", ")", func() {
			pos := r.Pos()
			axis := slices.Index(names, r.Keyword())
			if axis < 0 {
				r.Failf(pos, "use of undeclared identifier")
			}
			axes = append(axes, axis)
		})
		args[0].Set(s, ir.ProjectionMap(len(names), axes...))
	},
	Write: func(w ir.Writer, op *ir.Op, args []syntax.Arg) {
		w.Text(string(args[0].Attr(op).AffineMap().AppendMap(nil)))
	},
}

// ExtractStridedMetadata takes a buffer apart: all of its memory, its offset, its sizes and its strides.
var ExtractStridedMetadata = ir.Define(ir.OpDef{
	Name:     "memref.extract_strided_metadata",
	Operands: []ir.Slot{buffer},
	Results:  []ir.Slot{{Name: "base_buffer", Type: Ranked}, {Name: "offset", Type: ir.IndexOnly}, ir.Indices("sizes")},
	Traits:   ir.Pure,
	Syntax:   questionSyntax,
	ResultName: func(v *ir.Value) string {
		if rank := v.Op().NumResults()/2 - 1; rank > 0 && v.Index() == 2+rank {
			return "strides"
		}
		return ir.SlotName(v)
	},
	Rules: []*ir.Rule{keepsElements},
	Verify: func(op *ir.Op) error {
		if op.Type().Rank() != 0 || op.NumResults() != 2+2*op.Operand(0).Type().Rank() {
			return op.Errorf("expects a buffer of rank 0, an offset, and a size and a stride for each axis")
		}
		return nil
	},
})

// ExtractAlignedPointer is the address of the memory of a buffer.
var ExtractAlignedPointer = ir.Define(ir.OpDef{
	Name:       "memref.extract_aligned_pointer_as_index",
	Operands:   []ir.Slot{anyBuffer},
	Results:    indexOut,
	Traits:     ir.Pure,
	Syntax:     questionSyntax,
	ResultName: ir.Named("intptr"),
})

var questionSyntax = syntax.Form("$source `:` type($source) `->` type(results) attr-dict")
