package spirv

import (
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

const (
	funcName    = "spirv.func"
	controlName = "function_control"
)

// FunctionControl is the attribute that holds the hint for a function.
var FunctionControl = syntax.DefineEnum("spirv."+controlName, "valid SPIR-V FunctionControl",
	"None", "Inline", "DontInline", "Pure", "Const", "OptNoneINTEL")

// Func is a function with at most one result. It has the attributes of a func.func except for its visibility.
var Func = ir.Define(ir.OpDef{
	Name: funcName,
	Attrs: append(attrSlotsOf(fn.Func, "sym_name", "function_type", "arg_attrs", "res_attrs"),
		ir.AttrSlot{Name: controlName, Kind: FunctionControl.Kind}),
	Regions: 1,
	Traits:  ir.Isolated,
	Syntax:  fn.FunctionSyntax("", "quoted($function_control)"),
	Verify:  verifyFunc,
})

// NewFunc makes a function of type t with no hint and no body, and with the given attributes otherwise.
func NewFunc(b *ir.Builder, t *ir.Type, attrs []ir.NamedAttr) *ir.Op {
	function := b.Create(Func, ir.OperationState{Attrs: attrs})
	function.SetNamed("function_type", ir.TypeOf(t))
	function.SetNamed(controlName, FunctionControl.Case("None"))
	return function
}

// FunctionCall calls a Func by its name.
var FunctionCall = ir.Define(ir.OpDef{
	Name:          "spirv.FunctionCall",
	Operands:      []ir.Slot{ir.Many(anyType, "arguments")},
	Attrs:         attrSlotsOf(fn.Call, "callee", "arg_attrs", "res_attrs"),
	Results:       []ir.Slot{{Name: "return_value", Type: anyType, Arity: ir.Optional}},
	Syntax:        fn.CallSyntax,
	VerifySymbols: verifyCall,
})

// The operations that end a function. They may also end a func.func that could not be converted.
var (
	Return = ir.Define(ir.OpDef{
		Name: "spirv.Return", Traits: ir.Pure | ir.Terminator, Syntax: syntax.Return, Verify: verifyReturn,
	})

	ReturnValue = ir.Define(ir.OpDef{
		Name:     "spirv.ReturnValue",
		Operands: []ir.Slot{{Name: "value", Type: anyType}},
		Traits:   ir.Pure | ir.Terminator,
		Syntax:   syntax.OperandType,
		Verify:   verifyReturn,
	})
)

// Branch goes on in another block.
var Branch = ir.Define(ir.OpDef{
	Name:       "spirv.Branch",
	Operands:   []ir.Slot{ir.Many(anyType, "targetOperands")},
	Successors: 1,
	Traits:     ir.Pure | ir.Terminator,
	Syntax:     syntax.Form("edge($targetOperands) attr-dict"),
})

// BranchConditional goes on in its first successor if the condition holds, and otherwise in its second.
var BranchConditional = ir.Define(ir.OpDef{
	Name: "spirv.BranchConditional",
	Operands: append(ir.Slots(oneBool, "condition"), ir.Many(anyType, "trueTargetOperands"),
		ir.Many(anyType, "falseTargetOperands")),
	Attrs:           []ir.AttrSlot{ir.SegmentSizes},
	Successors:      2,
	FirstBranchSlot: 1,
	Traits:          ir.Pure | ir.Terminator,
	Syntax:          syntax.Form("$condition `,` edge($trueTargetOperands) `,` edge($falseTargetOperands)"),
})

func attrSlotsOf(def *ir.OpDef, names ...string) (slots []ir.AttrSlot) {
	for _, name := range names {
		slots = append(slots, def.Attrs[def.AttrSlot(name)])
	}
	return slots
}

func signatureOf(function *ir.Op) *ir.Type { return function.Named("function_type").Type() }

func verifyFunc(op *ir.Op) error {
	if len(signatureOf(op).Results()) > 1 {
		return op.Errorf("cannot have more than one result")
	}
	return fn.VerifySignature(op)
}

func verifyCall(op *ir.Op, symbols *ir.SymbolTable) error {
	callee := symbols.Lookup(fn.Callee(op))
	if callee == nil || callee.Name() != funcName {
		return op.Errorf("callee function '%s' not found in nearest symbol table", fn.Callee(op))
	}
	if have, want := ir.Function(op.Operands().Types(), op.ResultTypes()), signatureOf(callee); have != want {
		return op.Errorf("type mismatch: the callee has type '%s', but the call '%s'", want, have)
	}
	return nil
}

func verifyReturn(op *ir.Op) error {
	function := op.Parent()
	if function.Name() != funcName {
		return nil
	}
	switch results := signatureOf(function).Results(); {
	case len(results) > op.NumOperands():
		return op.Errorf("cannot be used in functions returning value")
	case len(results) < op.NumOperands():
		return op.Errorf("returns 1 value but enclosing function requires 0 results")
	case len(results) == 1 && op.Operand(0).Type() != results[0]:
		return op.Errorf("return value's type ('%s') mismatch with function's result type ('%s')",
			op.Operand(0).Type(), results[0])
	default:
		return nil
	}
}
