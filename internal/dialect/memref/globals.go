package memref

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// The attribute slots of Global.
const (
	nameSlot = iota
	visibilitySlot
	typeSlot
	initialSlot
	constantSlot
)

const uninitialized = "uninitialized"

// Global is a buffer that lasts as long as its module; see GlobalOp.
var Global = ir.Define(ir.OpDef{
	Name: "memref.global",
	Attrs: []ir.AttrSlot{
		nameSlot:       {Name: "sym_name", Kind: ir.AnyString},
		visibilitySlot: {Name: "sym_visibility", Kind: ir.AnyString, Optional: true},
		typeSlot:       {Name: "type", Kind: ir.AnyTypeAttr},
		initialSlot:    {Name: "initial_value", Optional: true},
		constantSlot:   ir.Flag("constant"),
		alignment,
	},
	Syntax: &syntax.Irregular{
		Read: parseGlobal, Write: printGlobal,
		Spells: []string{"sym_name", "sym_visibility", "type", "initial_value", "constant"},
	},
	Verify: verifyGlobal,
})

// GlobalOp names the parts of a Global.
type GlobalOp struct{ *ir.Op }

// BufferType returns the type of the buffer.
func (op GlobalOp) BufferType() *ir.Type { return op.Attr(typeSlot).Type() }

// Initial returns the elements that the buffer starts with. It is ir.Unit if they are junk,
// and nil if another module defines them.
func (op GlobalOp) Initial() *ir.Attr { return op.Attr(initialSlot) }

// IsConstant reports whether the buffer must not be written.
func (op GlobalOp) IsConstant() bool { return op.HasAttr(constantSlot) }

func verifyGlobal(op *ir.Op) error {
	t, initial := GlobalOp{op}.BufferType(), GlobalOp{op}.Initial()
	switch {
	case !isMemRef(t) || !t.IsStatic():
		return op.Errorf("type should be static shaped memref, but got '%s'", t)
	case initial == nil || initial == ir.Unit:
		return nil
	case initial.Type() == nil || !initial.Type().IsShaped():
		return op.Errorf("initial value should be a unit or elements attribute, but got %s", initial)
	case initial.Type().Elem() != t.Elem() || !slices.Equal(initial.Type().Shape(), t.Shape()):
		return op.Errorf("initial value expected to be of type '%s', but was of type '%s'",
			ir.Tensor(t.Shape(), t.Elem()), initial.Type())
	default:
		return nil
	}
}

func parseGlobal(r ir.Reader, s *ir.ParseState) {
	if r.At(`"`) {
		s.Set("sym_visibility", ir.String(r.Quoted()))
	}
	if r.Accept("constant") {
		s.Set("constant", ir.Unit)
	}
	s.Set("sym_name", ir.String(r.SymbolName()))
	r.Expect(":")
	pos, t := r.Pos(), r.Type()
	if !isMemRef(t) || !t.IsStatic() {
		r.Failf(pos, "type should be static shaped memref, but got '%s'", t)
	}
	s.Set("type", ir.TypeOf(t))
	switch {
	case !r.Accept("="):
	case r.Accept(uninitialized):
		s.Set("initial_value", ir.Unit)
	default:
		s.Set("initial_value", r.ElementsOf(ir.Tensor(t.Shape(), t.Elem())))
	}
	r.AttrDict(s)
}

func printGlobal(w ir.Writer, op *ir.Op) {
	global := GlobalOp{op}
	if op.HasAttr(visibilitySlot) {
		w.Text(" ")
		w.Attr(op.Attr(visibilitySlot))
	}
	if global.IsConstant() {
		w.Text(" constant")
	}
	w.Text(" ")
	w.SymbolName(op.SymbolName())
	w.Text(" : ")
	w.Type(global.BufferType())
	switch global.Initial() {
	case nil:
	case ir.Unit:
		w.Text(" = " + uninitialized)
	default:
		w.Text(" = ")
		w.Elements(global.Initial())
	}
	w.AttrDict(op)
}

// GetGlobal is the buffer of the Global that its attribute names.
var GetGlobal = ir.Define(ir.OpDef{
	Name:    "memref.get_global",
	Attrs:   []ir.AttrSlot{{Name: "name", Kind: ir.FlatSymbol}},
	Results: bufferOut,
	Traits:  ir.Pure,
	Syntax:  syntax.Form("symbol($name) `:` type($result) attr-dict"),
	VerifySymbols: func(op *ir.Op, symbols *ir.SymbolTable) error {
		name := op.Attr(0).Str()
		global := GlobalOp{symbols.Lookup(name)}
		if global.Op == nil || global.Def != Global {
			return op.Errorf("'%s' does not reference a valid global memref", name)
		}
		if global.BufferType() != op.Type() {
			return op.Errorf("result type '%s' does not match type '%s' of the global memref @%s",
				op.Type(), global.BufferType(), name)
		}
		return nil
	},
})
