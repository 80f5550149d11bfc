package tosa

import "tosa-opt/internal/ir"

// Const is a constant tensor. It has no custom form.
var Const = ir.Define(ir.OpDef{
	Name:    "tosa.const",
	Attrs:   []ir.AttrSlot{{Name: "values", Kind: ir.AnyElements}},
	Results: output(anyTensor),
	Traits:  ir.Pure | ir.Constant,
	Rules:   constRules,
})

// Identity is its operand.
var Identity = pure("identity", ir.OpDef{Operands: ir.Slots(anyTensor, "input1"), Results: output(anyTensor)})

// Custom is an operator that only its back end understands.
var Custom = define("custom", ir.OpDef{
	Operands: inputList,
	Attrs:    []ir.AttrSlot{stringAttr("operator_name"), stringAttr("domain_name"), stringAttr("implementation_attrs")},
	Results:  outputList,
})

var (
	inputList  = []ir.Slot{ir.Many(anyTensor, "input_list")}
	outputList = []ir.Slot{ir.Many(anyTensor, "output_list")}
)

// CondIf runs one of two regions on its inputs.
var CondIf = define("cond_if", ir.OpDef{
	Operands:      append(ir.Slots(boolTensor, "condition"), inputList...),
	Results:       outputList,
	Regions:       2,
	Traits:        ir.RecursiveEffects | ir.SingleBlock,
	Syntax:        ir.Syntax{Parse: parseCondIf, Print: printCondIf},
	Rules:         condIfRules,
	VerifyRegions: verifyEndsInYield,
})

// WhileLoop passes its inputs through its second region for as long as its first yields true.
var WhileLoop = define("while_loop", ir.OpDef{
	Operands:      inputList,
	Results:       outputList,
	Regions:       2,
	Traits:        ir.RecursiveEffects | ir.SingleBlock,
	Syntax:        ir.Syntax{Parse: parseWhileLoop, Print: printWhileLoop},
	Rules:         whileRules,
	VerifyRegions: verifyEndsInYield,
})

// Yield ends a region of a CondIf or a WhileLoop.
var Yield = pure("yield", ir.OpDef{
	Operands: []ir.Slot{ir.Many(anyTensor, "inputs")},
	Traits:   ir.Terminator,
	Syntax:   ir.Syntax{Parse: parseYield, Print: printYield},
})

// Variable declares a tensor that keeps its value between runs of the graph.
var Variable = define("variable", ir.OpDef{
	Attrs: []ir.AttrSlot{
		{Name: "sym_name", Kind: ir.AnyString, InSyntax: true},
		{Name: "var_shape", Kind: indexElements, InSyntax: true},
		{Name: "type", Kind: ir.AnyTypeAttr, InSyntax: true},
		{Name: "initial_value", Optional: true, InSyntax: true},
	},
	Syntax: ir.Syntax{Parse: parseVariable, Print: printVariable},
	Rules:  variableRules,
})

// VariableRead is the current value of a Variable.
var VariableRead = define("variable_read", ir.OpDef{
	Attrs:         variableNameAttr,
	Results:       ir.Slots(anyTensor, "output1"),
	Syntax:        ir.Syntax{Parse: parseVariableRead, Print: printVariableRead},
	VerifySymbols: verifyVariableUse,
})

// VariableWrite sets a Variable.
var VariableWrite = define("variable_write", ir.OpDef{
	Operands:      ir.Slots(anyTensor, "input1"),
	Attrs:         variableNameAttr,
	Syntax:        ir.Syntax{Parse: parseVariableWrite, Print: printVariableWrite},
	VerifySymbols: verifyVariableUse,
})

var variableNameAttr = []ir.AttrSlot{{Name: "name", Kind: ir.AnyString, InSyntax: true}}

// IfOp is a view of a CondIf.
type IfOp struct{ *ir.Op }

// Condition returns the tensor whose one element chooses the branch.
func (i IfOp) Condition() *ir.Value { return i.Operand(0) }

// Inputs returns what either branch is given.
func (i IfOp) Inputs() ir.Uses { return i.Operands()[1:] }

// Then returns the branch for true.
func (i IfOp) Then() *ir.Block { return i.Region(0).Entry() }

// Else returns the branch for false.
func (i IfOp) Else() *ir.Block { return i.Region(1).Entry() }

// WhileOp is a view of a WhileLoop.
type WhileOp struct{ *ir.Op }

// Cond returns the block that yields whether to go on.
func (w WhileOp) Cond() *ir.Block { return w.Region(0).Entry() }

// Body returns the block that yields the next values.
func (w WhileOp) Body() *ir.Block { return w.Region(1).Entry() }

// VariableName returns the name in a Variable, a VariableRead or a VariableWrite.
func VariableName(op *ir.Op) string { return op.Attr(0).Str() }

// VariableOp is a view of a Variable.
type VariableOp struct{ *ir.Op }

// InitialValue returns what the variable holds before it is written, or nil.
func (v VariableOp) InitialValue() *ir.Attr { return v.Attr(3) }

// TensorType returns the type of what the variable holds.
func (v VariableOp) TensorType() *ir.Type {
	return ir.Tensor(DynamicSizes(v.shape().Ints()), v.elem())
}

func (v VariableOp) shape() *ir.Elements { return v.Attr(1).Elements() }
func (v VariableOp) elem() *ir.Type      { return v.Attr(2).Type() }
