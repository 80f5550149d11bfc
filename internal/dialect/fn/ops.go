// Package fn defines MLIR's func dialect, whose name Go reserves: functions, calls and returns.
package fn

import "tosa-opt/internal/ir"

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
		nameSlot:        {Name: "sym_name", Kind: ir.AnyString, InSyntax: true},
		typeSlot:        {Name: "function_type", Kind: functionTypeAttr, InSyntax: true},
		visibilitySlot:  {Name: "sym_visibility", Kind: ir.AnyString, Optional: true, InSyntax: true},
		argAttrsSlot:    {Name: "arg_attrs", Kind: dictionaries, Optional: true, InSyntax: true},
		resultAttrsSlot: {Name: "res_attrs", Kind: dictionaries, Optional: true, InSyntax: true},
		{Name: "no_inline", Kind: ir.AnyUnit, Optional: true},
	},
	Regions:        1,
	Traits:         ir.Isolated,
	Syntax:         ir.Syntax{Parse: parseFunc, Print: printFunc},
	DefaultDialect: "func",
	Verify:         verifyFunc,
})

// Return ends a function.
var Return = ir.Define(ir.OpDef{
	Name:     "func.return",
	Operands: []ir.Slot{{Name: "operands", Arity: ir.Variadic}},
	Traits:   ir.Pure | ir.Terminator,
	Syntax:   ir.ReturnSyntax,
	Rules:    []*ir.Rule{ir.HasParent("func.func")},
	Verify:   verifyReturn,
})

// Call calls a function by its name.
var Call = ir.Define(ir.OpDef{
	Name:     "func.call",
	Operands: []ir.Slot{{Name: "operands", Arity: ir.Variadic}},
	Attrs: []ir.AttrSlot{
		{Name: "callee", Kind: ir.FlatSymbol, InSyntax: true},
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
	Attrs:         []ir.AttrSlot{{Name: "value", Kind: ir.FlatSymbol, InSyntax: true}},
	Results:       []ir.Slot{{Name: "result"}},
	Traits:        ir.Pure | ir.Constant,
	Syntax:        ir.Syntax{Parse: parseConstant, Print: printConstant},
	ResultName:    ir.Named("f"),
	VerifySymbols: verifyConstant,
})

// CallIndirect calls a function that is a value.
var CallIndirect = ir.Define(ir.OpDef{
	Name:     "func.call_indirect",
	Operands: []ir.Slot{{Name: "callee"}, {Name: "callee_operands", Arity: ir.Variadic}},
	Results:  []ir.Slot{{Name: "results", Arity: ir.Variadic}},
	Syntax:   ir.Syntax{Parse: parseCallIndirect, Print: printCallIndirect},
	Verify:   verifyCallIndirect,
})

// Type returns the type of a function.
func Type(function *ir.Op) *ir.Type { return function.Attr(typeSlot).Type() }

// SetType changes the type of a function. Its entry block and its returns are left to the caller.
func SetType(function *ir.Op, t *ir.Type) { function.SetAttr(typeSlot, ir.TypeOf(t)) }

// Callee returns the name of the function that a Call calls.
func Callee(call *ir.Op) string { return call.Attr(0).Str() }
