package tosa

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// Const is a constant tensor. It has no custom form.
var Const = pure("const", ir.OpDef{
	Attrs:   []ir.AttrSlot{{Name: "values", Kind: ir.AnyElements}},
	Results: output(anyTensor),
	Traits:  ir.Constant,
	Rules:   constRules,
}, Operator{
	shape: declaredShape,
	Types: typed("A", append(slices.Clip(storable), Row{ExtMXFP, "fp8e8m0 fp6e3m2 fp6e2m3 fp4e2m1 mxint8"})...),
})

// Identity is its operand.
var Identity = pure("identity", ir.OpDef{Operands: ir.Slots(anyTensor, "input1"), Results: output(anyTensor)}, Operator{shape: inputShape, Types: typed("AA", storable...)})

// Custom is an operator that only its back end understands.
var Custom = define("custom", ir.OpDef{
	Operands: inputList,
	Attrs:    []ir.AttrSlot{stringAttr("operator_name"), stringAttr("domain_name"), stringAttr("implementation_attrs")},
	Results:  outputList,
}, Operator{shape: declaredShape, Types: anyTypes(AllProfiles)})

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
	Syntax:        &syntax.Irregular{Read: parseCondIf, Write: printCondIf},
	Rules:         condIfRules,
	VerifyRegions: verifyEndsInYield,
}, Operator{shape: branchesShape, Types: anyTypes(ExtControlFlow)})

// WhileLoop passes its inputs through its second region for as long as its first yields true.
var WhileLoop = define("while_loop", ir.OpDef{
	Operands:      inputList,
	Results:       outputList,
	Regions:       2,
	Traits:        ir.RecursiveEffects | ir.SingleBlock,
	Syntax:        syntax.While,
	Rules:         whileRules,
	VerifyRegions: verifyEndsInYield,
}, Operator{shape: loopShape, Types: anyTypes(ExtControlFlow)})

// Yield ends a region of a CondIf or a WhileLoop.
var Yield = pure("yield", ir.OpDef{
	Operands: []ir.Slot{ir.Many(anyTensor, "inputs")},
	Traits:   ir.Terminator,
	Syntax:   syntax.OperandType,
}, Operator{shape: declaredShape, Types: anyTypes(0)})

// Variable declares a tensor that keeps its value between runs of the graph.
var Variable = define("variable", ir.OpDef{
	Attrs: []ir.AttrSlot{
		{Name: "sym_name", Kind: ir.AnyString},
		{Name: "var_shape", Kind: indexElements},
		{Name: "type", Kind: ir.AnyTypeAttr},
		{Name: "initial_value", Optional: true},
	},
	Syntax: syntax.Form("symbol($sym_name) attr-dict declaration($var_shape, $type, $initial_value)", declaration),
	Rules:  variableRules,
}, onVariables)

// VariableRead is the current value of a Variable.
var VariableRead = define("variable_read", ir.OpDef{
	Attrs:         variableNameAttr,
	Results:       ir.Slots(anyTensor, "output1"),
	Syntax:        syntax.Form("symbol($name) attr-dict `:` type($output1)"),
	VerifySymbols: verifyVariableUse,
}, onVariables)

// VariableWrite sets a Variable.
var VariableWrite = define("variable_write", ir.OpDef{
	Operands:      ir.Slots(anyTensor, "input1"),
	Attrs:         variableNameAttr,
	Syntax:        syntax.Form("symbol($name) attr-dict `,` $input1 `:` type($input1)"),
	VerifySymbols: verifyVariableUse,
}, onVariables)

var onVariables = Operator{
	Since: 18, shape: declaredShape,
	Types: typed("A", Row{ProInt | ExtVariable, "i8"}, Row{ProFP | ExtVariable, "f16 f32"}),
}

var variableNameAttr = []ir.AttrSlot{{Name: "name", Kind: ir.AnyString}}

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
