// Package memref defines the operations of MLIR's memref dialect that a model holds once it is bufferized:
// allocation, globals, views, loads and stores.
package memref

import (
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// The constraints on memref operands.
var (
	Ranked = &ir.TypeConstraint{
		Summary: "memref of any type values", Holds: func(t *ir.Type) bool { return isMemRef(t) && t.HasRank() },
	}
	AnyRank = &ir.TypeConstraint{Summary: "ranked or unranked memref of any type values", Holds: isMemRef}
)

func isMemRef(t *ir.Type) bool { return t.Kind() == ir.MemRefType }

// AccessAttrs are the attributes of a load or a store.
var AccessAttrs = []ir.AttrSlot{{Name: "nontemporal", Kind: ir.BoolValue, Default: ir.False, Optional: true}, alignment}

var (
	alignment = ir.AttrSlot{Name: "alignment", Kind: ir.I64Value, Optional: true}
	buffer    = ir.Slot{Name: "source", Type: Ranked}
	anyBuffer = ir.Slot{Name: "source", Type: AnyRank}
	indexOut  = []ir.Slot{{Name: "result", Type: ir.IndexOnly}}
)

// Alloc and Alloca make a buffer, on the heap and on the stack.
var (
	Alloc  = allocation("alloc")
	Alloca = allocation("alloca")
)

func allocation(name string) *ir.OpDef {
	return ir.Define(ir.OpDef{
		Name:       "memref." + name,
		Operands:   []ir.Slot{ir.Indices("dynamicSizes"), ir.Indices("symbolOperands")},
		Attrs:      []ir.AttrSlot{ir.SegmentSizes, alignment},
		Results:    ir.Slots(Ranked, "memref"),
		Traits:     ir.ReadOnly,
		Syntax:     syntax.Form("`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)"),
		ResultName: ir.Named(name),
		Verify: func(op *ir.Op) error {
			if len(op.OperandSegment(0)) != ir.CountDynamic(op.Type().Shape()) {
				return op.Errorf("dimension operand count does not equal memref dynamic dimension count")
			}
			return nil
		},
	})
}

// Dealloc frees a buffer.
var Dealloc = ir.Define(ir.OpDef{Name: "memref.dealloc", Operands: []ir.Slot{anyBuffer}, Syntax: syntax.OperandType})

// Load reads one element: (buffer, indices...).
var Load = ir.Define(ir.OpDef{
	Name:     "memref.load",
	Operands: []ir.Slot{buffer, ir.Indices("indices")},
	Attrs:    AccessAttrs,
	Results:  []ir.Slot{{Name: "result"}},
	Traits:   ir.ReadOnly,
	Syntax:   syntax.Element,
	Verify:   VerifyLoad,
})

// Store writes one element: (element, buffer, indices...).
var Store = ir.Define(ir.OpDef{
	Name:     "memref.store",
	Operands: []ir.Slot{{Name: "value"}, buffer, ir.Indices("indices")},
	Attrs:    AccessAttrs,
	Syntax:   syntax.Form("$value `,` $source `[` $indices `]` attr-dict `:` type($source, elem($value))"),
	Verify:   VerifyStore,
})

// Copy writes all of its first operand into its second.
var Copy = ir.Define(ir.OpDef{
	Name:     "memref.copy",
	Operands: ir.Slots(AnyRank, "source", "target"),
	Syntax:   syntax.Form("$source `,` $target attr-dict `:` type($source) `to` type($target)"),
	Rules:    []*ir.Rule{ir.SameElementType, ir.SameShape},
})

// Cast changes what is known of the shape or the layout of a buffer.
var Cast = ir.Define(ir.OpDef{
	Name:       "memref.cast",
	Operands:   []ir.Slot{anyBuffer},
	Results:    ir.Slots(AnyRank, "dest"),
	Traits:     ir.Pure,
	Syntax:     syntax.Cast,
	ResultName: ir.Named("cast"),
	Verify:     ir.VerifyCast(tensor.CanCast),
})

// Dim is the size of a buffer along the axis that its second operand gives.
var Dim = ir.Define(ir.OpDef{
	Name:       "memref.dim",
	Operands:   []ir.Slot{anyBuffer, {Name: "index", Type: ir.IndexOnly}},
	Results:    indexOut,
	Traits:     ir.Pure,
	Syntax:     syntax.Dim,
	ResultName: ir.Named("dim"),
})

// Rank is the number of axes of a buffer.
var Rank = ir.Define(ir.OpDef{
	Name:     "memref.rank",
	Operands: []ir.Slot{anyBuffer},
	Results:  indexOut,
	Traits:   ir.Pure,
	Syntax:   syntax.OperandType,
})

// VerifyLoad is VerifyAccess for the operands (buffer, indices...).
func VerifyLoad(op *ir.Op) error {
	return VerifyAccess(op, op.Operand(0), op.NumOperands()-1, op.Type())
}

// VerifyStore is VerifyAccess for the operands (value, buffer, indices...).
func VerifyStore(op *ir.Op) error {
	return VerifyAccess(op, op.Operand(1), op.NumOperands()-2, op.Operand(0).Type())
}

// VerifyAccess checks a load or a store of one element, or of a vector of them.
func VerifyAccess(op *ir.Op, buffer *ir.Value, indices int, accessed *ir.Type) error {
	switch t := buffer.Type(); {
	case indices != t.Rank():
		return op.Errorf("incorrect number of indices, expected %d but got %d", t.Rank(), indices)
	case accessed != t.Elem() && (op.Def.Dialect == "memref" || accessed.Elem() != t.Elem()):
		return op.Errorf("failed to verify that the accessed type matches element type of 'memref'")
	default:
		return nil
	}
}
