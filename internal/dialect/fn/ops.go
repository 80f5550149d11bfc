// Package fn defines MLIR's func dialect, whose name Go reserves: functions, calls and returns.
package fn

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// The attribute slots of Func.
const (
	nameSlot = iota
	typeSlot
	visibilitySlot
	argAttrsSlot
	resultAttrsSlot
)

var (
	functionTypeAttr = &ir.AttrConstraint{Summary: "type attribute of function type", Holds: func(a *ir.Attr) bool {
		return a.Is(ir.TypeAttr) && a.Type().Kind() == ir.FunctionType
	}}
	dictionaries = ir.ListOf(ir.OfKind(ir.DictAttr, ""), "Array of dictionary attributes")
)

// Func is a function. Without a body, it is a declaration.
var Func = ir.Define(ir.OpDef{
	Name: "func.func",
	Attrs: []ir.AttrSlot{
		nameSlot:        {Name: "sym_name", Kind: ir.AnyString},
		typeSlot:        {Name: "function_type", Kind: functionTypeAttr},
		visibilitySlot:  {Name: "sym_visibility", Kind: ir.AnyString, Optional: true},
		argAttrsSlot:    {Name: "arg_attrs", Kind: dictionaries, Optional: true},
		resultAttrsSlot: {Name: "res_attrs", Kind: dictionaries, Optional: true},
		{Name: "no_inline", Kind: ir.AnyUnit, Optional: true},
	},
	Regions:        1,
	Traits:         ir.Isolated,
	Syntax:         FunctionSyntax("(visibility($sym_visibility)^)?", ""),
	DefaultDialect: "func",
	Verify:         verifyFunc,
})

// Return ends a function.
var Return = ir.Define(ir.OpDef{
	Name:     "func.return",
	Operands: []ir.Slot{{Name: "operands", Arity: ir.Variadic}},
	Traits:   ir.Pure | ir.Terminator,
	Syntax:   syntax.Return,
	Rules:    []*ir.Rule{ir.HasParent("func.func")},
	Verify:   verifyReturn,
})

// Call calls a function by its name.
var Call = ir.Define(ir.OpDef{
	Name:     "func.call",
	Operands: []ir.Slot{{Name: "operands", Arity: ir.Variadic}},
	Attrs: []ir.AttrSlot{
		{Name: "callee", Kind: ir.FlatSymbol},
		{Name: "arg_attrs", Kind: dictionaries, Optional: true},
		{Name: "res_attrs", Kind: dictionaries, Optional: true},
		{Name: "no_inline", Kind: ir.AnyUnit, Optional: true},
	},
	Results:       []ir.Slot{{Name: "results", Arity: ir.Variadic}},
	Syntax:        CallSyntax,
	VerifySymbols: verifyCall,
})

// Constant is a function as a value.
var Constant = ir.Define(ir.OpDef{
	Name:          "func.constant",
	Attrs:         []ir.AttrSlot{{Name: "value", Kind: ir.FlatSymbol}},
	Results:       []ir.Slot{{Name: "result"}},
	Traits:        ir.Pure | ir.Constant,
	Syntax:        syntax.Form("attr-dict symbol($value) `:` type($result)"),
	ResultName:    ir.Named("f"),
	VerifySymbols: verifyConstant,
})

// CallIndirect calls a function that is a value.
var CallIndirect = ir.Define(ir.OpDef{
	Name:     "func.call_indirect",
	Operands: []ir.Slot{{Name: "callee"}, {Name: "callee_operands", Arity: ir.Variadic}},
	Results:  []ir.Slot{{Name: "results", Arity: ir.Variadic}},
	Syntax:   syntax.Form("$callee `(` $callee_operands `)` attr-dict `:` type($callee) as-called($callee, $callee_operands, $results)", asCalled),
	Verify:   verifyCallIndirect,
})

// Type returns the type of a function.
func Type(function *ir.Op) *ir.Type { return function.Attr(typeSlot).Type() }

// SetType changes the type of a function. Its entry block and its returns are left to the caller.
func SetType(function *ir.Op, t *ir.Type) { function.SetAttr(typeSlot, ir.TypeOf(t)) }

// Callee returns the name of the function that a Call calls.
func Callee(call *ir.Op) string { return call.Attr(0).Str() }
