package bufferization

import (
	"tosa-opt/internal/dialect/memref"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// AllocTensor is a tensor that is to get a buffer of its own. It holds junk, unless it is given one to copy.
var AllocTensor = ir.Define(ir.OpDef{
	Name: "bufferization.alloc_tensor",
	Operands: []ir.Slot{
		ir.Indices("dynamic_sizes"),
		{Name: "copy", Type: ir.AnyTensor, Arity: ir.Optional},
		{Name: "size_hint", Type: ir.IndexOnly, Arity: ir.Optional},
	},
	Attrs:   []ir.AttrSlot{{Name: "memory_space", Optional: true}, ir.SegmentSizes},
	Results: ir.Slots(ir.RankedTensor, "result"),
	Traits:  ir.ReadOnly,
	Syntax: syntax.Form("`` `(` $dynamic_sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)? " +
		"attr-dict `:` type($result, $copy)"),
	Verify: func(op *ir.Op) error {
		want := ir.CountDynamic(op.Type().Shape())
		if len(op.OperandSegment(1)) > 0 {
			want = 0
		}
		if len(op.OperandSegment(0)) != want {
			return op.Failf("expected %d dynamic sizes", want)
		}
		return nil
	},
})

// MaterializeInDestination stores its first operand in its second. It has a result only if that is a tensor.
var MaterializeInDestination = ir.Define(ir.OpDef{
	Name:     "bufferization.materialize_in_destination",
	Operands: []ir.Slot{{Name: "source", Type: ir.AnyTensor}, {Name: "dest", Type: ir.AnyShaped}},
	Attrs:    []ir.AttrSlot{ir.Flag("restrict"), ir.Flag("writable")},
	Results:  []ir.Slot{{Name: "result", Type: ir.AnyTensor, Arity: ir.Optional}},
	Syntax:   syntax.Form("$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict `:` signature"),
	Verify: func(op *ir.Op) error {
		if dest := op.Operand(1).Type(); dest.IsTensor() != (op.NumResults() == 1) ||
			dest.Elem() != op.Operand(0).Type().Elem() {
			return op.Errorf("expects operands of one element type, and a result just if 'dest' is a tensor")
		}
		return nil
	},
})

// Clone is a new buffer with the elements of another.
var Clone = ir.Define(ir.OpDef{
	Name:     "bufferization.clone",
	Operands: ir.Slots(memref.AnyRank, "input"),
	Results:  ir.Slots(memref.AnyRank, "output"),
	Traits:   ir.ReadOnly,
	Syntax:   syntax.Cast,
	Rules:    []*ir.Rule{ir.SameElementType},
})

// Dealloc frees each buffer whose condition holds, once, unless it shares its memory with one that is retained.
// It has a result for each retained buffer, which is true if that buffer kept one from being freed.
var Dealloc = ir.Define(ir.OpDef{
	Name: "bufferization.dealloc",
	Operands: []ir.Slot{
		ir.Many(memref.AnyRank, "memrefs"), ir.Many(ir.BoolOnly, "conditions"), ir.Many(memref.AnyRank, "retained"),
	},
	Attrs:   []ir.AttrSlot{ir.SegmentSizes},
	Results: []ir.Slot{ir.Many(ir.BoolOnly, "updatedConditions")},
	Syntax:  &syntax.Irregular{Read: parseDealloc, Write: printDealloc},
	Verify: func(op *ir.Op) error {
		buffers, conditions, retained := DeallocOperands(op)
		if len(buffers) != len(conditions) || len(retained) != op.NumResults() {
			return op.Errorf("must have a condition for each memref, and a result for each that is retained")
		}
		return nil
	},
})

// DeallocOperands returns the three lists of a Dealloc.
func DeallocOperands(op *ir.Op) (buffers, conditions, retained ir.Uses) {
	return op.OperandSegment(0), op.OperandSegment(1), op.OperandSegment(2)
}

func parseDealloc(r ir.Reader, s *ir.ParseState) {
	var buffers, retained int
	var conditions []ir.Ref
	if r.Accept("(") {
		buffers = syntax.ReadTypedOperands(r, s)
		r.Expect(")")
		r.Expect("if")
		conditions = syntax.ReadOperandsIn(r, "(", ")")
		r.Resolve(s, ir.I1, conditions...)
	}
	if r.Accept("retain") {
		r.Expect("(")
		retained = syntax.ReadTypedOperands(r, s)
		r.Expect(")")
	}
	for range retained {
		s.Types = append(s.Types, ir.I1)
	}
	s.Attrs = append(s.Attrs, ir.Segments(buffers, len(conditions), retained))
	r.AttrDict(s)
}

func printDealloc(w ir.Writer, op *ir.Op) {
	buffers, conditions, retained := DeallocOperands(op)
	if len(buffers) > 0 {
		w.Text(" (")
		syntax.WriteTypedOperands(w, buffers)
		syntax.WriteOperandsIn(w, ") if (", conditions, ")")
	}
	if len(retained) > 0 {
		w.Text(" retain (")
		syntax.WriteTypedOperands(w, retained)
		w.Text(")")
	}
	w.AttrDict(op)
}
