package memref

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// Realloc frees a buffer of rank 1, and gives one of another size that begins with the same elements.
var Realloc = ir.Define(ir.OpDef{
	Name:     "memref.realloc",
	Operands: []ir.Slot{buffer, {Name: "size", Type: ir.IndexOnly, Arity: ir.Optional}},
	Attrs:    []ir.AttrSlot{alignment},
	Results:  bufferOut,
	Syntax:   syntax.Form("$source (`(` $size^ `)`)? attr-dict `:` type($source) `to` type($result)"),
	Rules:    []*ir.Rule{keepsElements},
	Verify: func(op *ir.Op) error {
		if op.Operand(0).Type().Rank() != 1 || op.Type().Rank() != 1 ||
			ir.CountDynamic(op.Type().Shape()) != op.NumOperands()-1 {
			return op.Errorf("expects buffers of rank 1, and a size if that of the result is dynamic")
		}
		return nil
	},
})

// AllocaScope runs its region, and then frees what Alloca has made in it.
var AllocaScope = ir.Define(ir.OpDef{
	Name:    "memref.alloca_scope",
	Results: []ir.Slot{{Name: "results", Arity: ir.Variadic}},
	Regions: 1,
	Traits:  ir.RecursiveEffects | ir.SingleBlock,
	Syntax:  &syntax.Irregular{Read: parseScope, Write: printScope},
	VerifyRegions: func(op *ir.Op) error {
		body := op.Body()
		if body == nil || len(body.Args()) > 0 || body.Last().Def != AllocaScopeReturn ||
			!slices.Equal(body.Last().Operands().Types(), op.ResultTypes()) {
			return op.Errorf("expects a block without arguments that returns its results")
		}
		return nil
	},
})

// AllocaScopeReturn ends the region of an AllocaScope.
var AllocaScopeReturn = ir.Define(ir.OpDef{
	Name:     "memref.alloca_scope.return",
	Operands: []ir.Slot{{Name: "results", Arity: ir.Variadic}},
	Traits:   ir.Pure | ir.Terminator,
	Syntax:   syntax.Return,
	Rules:    []*ir.Rule{ir.HasParent("memref.alloca_scope")},
})

func parseScope(r ir.Reader, s *ir.ParseState) {
	s.Types = append(s.Types, syntax.ReadArrow(r)...)
	syntax.ReadBody(r, s, AllocaScopeReturn)
	r.AttrDict(s)
}

func printScope(w ir.Writer, op *ir.Op) {
	w.Text(" ")
	syntax.WriteArrowList(w, op)
	syntax.WriteBody(w, op.Region(0))
	w.AttrDict(op)
}
