// Package vector defines the operations of MLIR's vector dialect that exporters
// leave among TOSA operations: loads, stores, printing and the arithmetic of inner loops.
package vector

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/memref"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// Any is the constraint that all vectors meet.
var Any = &ir.TypeConstraint{Summary: "vector of any type values", Holds: (*ir.Type).IsVector}

var (
	aVector = ir.Slot{Name: "vector", Type: Any}
	base    = ir.Slot{Name: "base", Type: memref.Ranked}

	combiningKind = syntax.DefineEnum("vector.kind", "Kind of combining function for contractions and reductions",
		"add", "mul", "minui", "minsi", "minnumf", "maxui", "maxsi", "maxnumf",
		"and", "or", "xor", "minimumf", "maximumf")
)

// Load reads neighbouring elements: (buffer, indices...).
var Load = ir.Define(ir.OpDef{
	Name:     "vector.load",
	Operands: []ir.Slot{base, ir.Indices("indices")},
	Attrs:    memref.AccessAttrs,
	Results:  []ir.Slot{aVector},
	Traits:   ir.ReadOnly,
	Syntax:   syntax.Form("$base `[` $indices `]` attr-dict `:` type($base) `,` type($vector)"),
	Verify:   memref.VerifyLoad,
})

// Store writes neighbouring elements: (vector, buffer, indices...).
var Store = ir.Define(ir.OpDef{
	Name:     "vector.store",
	Operands: []ir.Slot{aVector, base, ir.Indices("indices")},
	Attrs:    memref.AccessAttrs,
	Syntax:   syntax.Form("$vector `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($vector)"),
	Verify:   memref.VerifyStore,
})

// FMA is lhs * rhs + acc, rounded once.
var FMA = ir.Define(ir.OpDef{
	Name:     "vector.fma",
	Operands: []ir.Slot{{Name: "lhs", Type: Any}, {Name: "rhs", Type: Any}, {Name: "acc", Type: Any}},
	Results:  []ir.Slot{aVector},
	Traits:   ir.Pure,
	Syntax:   syntax.SameType,
	Rules:    []*ir.Rule{ir.IdenticalTypes},
})

// Reduction combines the elements of a vector, and then any second operand. Its first attribute says how.
var Reduction = ir.Define(ir.OpDef{
	Name:     "vector.reduction",
	Operands: []ir.Slot{aVector, {Name: "acc", Arity: ir.Optional}},
	Attrs:    append([]ir.AttrSlot{{Name: "kind", Kind: combiningKind.Kind}}, arith.FastMathAttrs...),
	Results:  []ir.Slot{{Name: "dest"}},
	Traits:   ir.Pure,
	Syntax:   arith.WithFlags("body($kind) `,` $vector (`,` $acc^)?", "type($vector) `into` type($dest, $acc)"),
	Rules:    []*ir.Rule{ir.SameElementType},
	Verify: func(op *ir.Op) error {
		if rank := op.Operand(0).Type().Rank(); rank > 1 {
			return op.Errorf("unsupported reduction rank: %d", rank)
		}
		if op.Type().IsShaped() {
			return op.Errorf("unsupported reduction type '%s' for kind '%s'", op.Type(), op.Attr(0).Body())
		}
		return nil
	},
})

// ShapeCast gives the elements of a vector another shape.
var ShapeCast = ir.Define(ir.OpDef{
	Name:     "vector.shape_cast",
	Operands: []ir.Slot{aVector},
	Results:  []ir.Slot{aVector},
	Traits:   ir.Pure,
	Syntax:   syntax.Cast,
	Verify: ir.VerifyCast(func(from, to *ir.Type) bool {
		return from.Elem() == to.Elem() && from.NumElements() == to.NumElements()
	}),
})

// Broadcast repeats a scalar, or a vector along the dimensions that it lacks or has once.
var Broadcast = ir.Define(ir.OpDef{
	Name:     "vector.broadcast",
	Operands: []ir.Slot{{Name: "source"}},
	Results:  []ir.Slot{aVector},
	Traits:   ir.Pure,
	Syntax:   syntax.Cast,
	Verify:   verifyBroadcast,
})

func verifyBroadcast(op *ir.Op) error {
	source, result := op.Operand(0).Type(), op.Type()
	added := result.Rank() - source.Rank()
	switch {
	case source.Elem() != result.Elem():
		return op.Errorf("failed to verify that source operand and result have same element type")
	case source.IsShaped() && !source.IsVector():
		return op.Errorf("source type is not a vector")
	case added < 0:
		return op.Errorf("source rank higher than destination rank")
	}
	for axis, size := range source.Shape() {
		if wanted := result.Dim(added + axis); size != 1 && size != wanted {
			return op.Errorf("dimension mismatch (%d vs. %d)", size, wanted)
		}
	}
	return nil
}
