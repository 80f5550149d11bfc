// Package mlprogram defines the globals of MLIR's ml_program dialect, which keep a model's state between calls.
package mlprogram

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// The attribute slots of Global.
const (
	nameSlot = iota
	typeSlot
	mutableSlot
	valueSlot
	visibilitySlot
)

// Global is a variable or a constant of a module.
var Global = ir.Define(ir.OpDef{
	Name: "ml_program.global",
	Attrs: []ir.AttrSlot{
		nameSlot:       {Name: "sym_name", Kind: ir.AnyString},
		typeSlot:       {Name: "type", Kind: ir.AnyTypeAttr},
		mutableSlot:    ir.Flag("is_mutable"),
		valueSlot:      {Name: "value", Optional: true},
		visibilitySlot: {Name: "sym_visibility", Kind: ir.AnyString, Optional: true},
	},
	Syntax: syntax.Form("visibility($sym_visibility) (`mutable` $is_mutable^)? symbol($sym_name) (`(` $value^ `)`)? `:` $type attr-dict"),
	Verify: func(op *ir.Op) error {
		if global := (GlobalOp{op}); !global.IsMutable() && global.Initial() == nil {
			return op.Errorf("immutable global must have an initial value")
		}
		return nil
	},
})

// GlobalOp names the parts of a Global.
type GlobalOp struct{ *ir.Op }

// ValueType returns the type of what the global holds.
func (op GlobalOp) ValueType() *ir.Type { return op.Attr(typeSlot).Type() }

// IsMutable reports whether the global can be stored to.
func (op GlobalOp) IsMutable() bool { return op.HasAttr(mutableSlot) }

// Initial returns the value that the global starts with, or nil.
func (op GlobalOp) Initial() *ir.Attr { return op.Attr(valueSlot) }

var globalRef = []ir.AttrSlot{{Name: "global", Kind: ir.OfKind(ir.SymbolAttr, "symbol reference attribute")}}

// GlobalName returns the name of the global that a load or a store refers to.
func GlobalName(op *ir.Op) string { return op.Attr(0).Str() }

// The loads. GlobalLoadConst is for a global that is not mutable.
var (
	GlobalLoad      = load("global_load", ir.ReadOnly)
	GlobalLoadConst = load("global_load_const", ir.Pure)
)

// GlobalStore writes a mutable global.
var GlobalStore = ir.Define(ir.OpDef{
	Name:          "ml_program.global_store",
	Operands:      []ir.Slot{{Name: "value"}},
	Attrs:         globalRef,
	Syntax:        syntax.Form("symbol($global) `=` $value `:` type($value) attr-dict"),
	VerifySymbols: verifyStore,
})

func load(name string, effects ir.Trait) *ir.OpDef {
	return ir.Define(ir.OpDef{
		Name:          "ml_program." + name,
		Attrs:         globalRef,
		Results:       []ir.Slot{{Name: "result"}},
		Traits:        effects,
		Syntax:        syntax.Form("symbol($global) `:` type($result) attr-dict"),
		ResultName:    nameAfterGlobal,
		VerifySymbols: verifyLoad,
	})
}

func nameAfterGlobal(v *ir.Value) string { return ir.ValueName(GlobalName(v.Op())) }

func lookUp(op *ir.Op, symbols *ir.SymbolTable) (GlobalOp, error) {
	global := symbols.Lookup(GlobalName(op))
	if global == nil || global.Def != Global {
		return GlobalOp{}, op.Errorf("undefined global: %s", op.Attr(0))
	}
	return GlobalOp{global}, nil
}

func verifyLoad(op *ir.Op, symbols *ir.SymbolTable) error {
	switch global, err := lookUp(op, symbols); {
	case err != nil:
		return err
	case op.Has(ir.Pure) && global.IsMutable():
		return op.Errorf("cannot load as const from mutable global %s", op.Attr(0))
	case global.ValueType() != op.Type():
		return op.Errorf("cannot load from global typed '%s' as '%s'", global.ValueType(), op.Type())
	default:
		return nil
	}
}

func verifyStore(op *ir.Op, symbols *ir.SymbolTable) error {
	switch global, err := lookUp(op, symbols); {
	case err != nil:
		return err
	case !global.IsMutable():
		return op.Errorf("cannot store to an immutable global %s", op.Attr(0))
	case global.ValueType() != op.Operand(0).Type():
		return op.Errorf("cannot store to a global typed '%s' from '%s'", global.ValueType(), op.Operand(0).Type())
	default:
		return nil
	}
}
