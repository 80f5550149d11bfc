package tosa

import (
	"cmp"
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// Const is a constant tensor. It has no custom form.
var Const = pure("const", ir.OpDef{
	Attrs:   []ir.AttrSlot{{Name: "values", Kind: ir.AnyElements}},
	Results: output(anyTensor),
	Traits:  ir.Constant,
}, Operator{
	Since:    always,
	Types:    typed("A", append(slices.Clip(storable), Row{ExtMXFP, "fp8e8m0 fp6e3m2 fp6e2m3 fp4e2m1 mxint8"})...),
	shape:    declaredShape,
	Rules:    constRules,
	Numerics: holds,
	Level:    RankOfAll,
	Wire:     Wire{67, ""},
})

// Identity is its operand.
var Identity = pure("identity", ir.OpDef{Operands: ir.Slots(anyTensor, "input1"), Results: output(anyTensor)}, Operator{
	Since:    always,
	Types:    typed("AA", storable...),
	shape:    inputShape,
	Rules:    noRules,
	Numerics: moves(0),
	Level:    RankOfAll,
	Wire:     Wire{68, ""},
})

func inputShape(q *query) Shape { return q.input() }

// Custom is an operator that only its back end understands.
var Custom = define("custom", ir.OpDef{
	Operands: inputList,
	Attrs:    []ir.AttrSlot{stringAttr("operator_name"), stringAttr("domain_name"), stringAttr("implementation_attrs")},
	Results:  outputList,
}, Operator{
	Since:    always,
	Types:    anyTypes(AllProfiles),
	shape:    declaredShape,
	Rules:    noRules,
	Numerics: computes(Exact, smooth, signBlind),
	Level:    CustomLists,
	Wire:     Wire{69, "operator_name domain_name implementation_attrs"},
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
	VerifyRegions: verifyEndsInYield,
	Traits:        ir.RecursiveEffects | ir.SingleBlock,
	Syntax:        &syntax.Irregular{Read: parseCondIf, Write: printCondIf},
}, Operator{
	Since:    always,
	Types:    anyTypes(ExtControlFlow),
	shape:    branchesShape,
	Rules:    condIfRules,
	Numerics: holds,
	Level:    RankOfCondition | ControlFlow,
	Wire:     Wire{70, "then_graph else_graph"},
})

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

func branchesShape(q *query) Shape {
	q.single(0)
	return q.yielded(IfOp{q.Op}.Then()).Common(q.yielded(IfOp{q.Op}.Else()))
}

// WhileLoop passes its inputs through its second region for as long as its first yields true.
var WhileLoop = define("while_loop", ir.OpDef{
	Operands:      inputList,
	Results:       outputList,
	Regions:       2,
	VerifyRegions: verifyEndsInYield,
	Traits:        ir.RecursiveEffects | ir.SingleBlock,
	Syntax:        syntax.While,
}, Operator{
	Since:    always,
	Types:    anyTypes(ExtControlFlow),
	shape:    loopShape,
	Rules:    whileRules,
	Numerics: holds,
	Level:    ControlFlow,
	Wire:     Wire{71, "cond_graph body_graph"},
})

// WhileOp is a view of a WhileLoop.
type WhileOp struct{ *ir.Op }

// Cond returns the block that yields whether to go on.
func (w WhileOp) Cond() *ir.Block { return w.Region(0).Entry() }

// Body returns the block that yields the next values.
func (w WhileOp) Body() *ir.Block { return w.Region(1).Entry() }

// loopShape allows for a body that never runs.
func loopShape(q *query) Shape {
	if q.result >= q.NumOperands() {
		return nil
	}
	return q.Shape(q.Operand(q.result)).Common(q.yielded(WhileOp{q.Op}.Body()))
}

// Yield ends a region of a CondIf or a WhileLoop.
var Yield = pure("yield", ir.OpDef{
	Operands: []ir.Slot{ir.Many(anyTensor, "inputs")},
	Traits:   ir.Terminator,
	Syntax:   syntax.OperandType,
}, Operator{
	Since:    always,
	Types:    anyTypes(0),
	shape:    declaredShape,
	Rules:    noRules,
	Numerics: holds,
	Level:    Unchecked,
	Wire:     notOnTheWire,
})

func (q *query) yielded(block *ir.Block) Shape {
	if block == nil || q.result >= block.Last().NumOperands() {
		return nil
	}
	return ShapeOfType(block.Last().Operand(q.result).Type())
}

// Variable declares a tensor that keeps its value between runs of the graph.
var Variable = define("variable", ir.OpDef{
	Attrs: []ir.AttrSlot{
		{Name: "sym_name", Kind: ir.AnyString},
		{Name: "var_shape", Kind: indexElements},
		{Name: "type", Kind: ir.AnyTypeAttr},
		{Name: "initial_value", Optional: true},
	},
	Syntax: syntax.Form("symbol($sym_name) attr-dict declaration($var_shape, $type, $initial_value)", declaration),
}, onVariables(72, variableShape, variableRules))

// VariableRead is the current value of a Variable.
var VariableRead = define("variable_read", ir.OpDef{
	Attrs:         variableNameAttr,
	Results:       ir.Slots(anyTensor, "output1"),
	Syntax:        syntax.Form("symbol($name) attr-dict `:` type($output1)"),
	VerifySymbols: verifyVariableUse,
}, onVariables(74, declaredShape, noRules))

// VariableWrite sets a Variable.
var VariableWrite = define("variable_write", ir.OpDef{
	Operands:      ir.Slots(anyTensor, "input1"),
	Attrs:         variableNameAttr,
	Syntax:        syntax.Form("symbol($name) attr-dict `,` $input1 `:` type($input1)"),
	VerifySymbols: verifyVariableUse,
}, onVariables(73, declaredShape, noRules))

func onVariables(number int, shape shapeFunction, rules []*ir.Rule) Operator {
	return Operator{
		Since:    18,
		Types:    typed("A", Row{ProInt | ExtVariable, "i8"}, Row{ProFP | ExtVariable, "f16 f32"}),
		shape:    shape,
		Rules:    rules,
		Numerics: holds,
		Level:    RankOfAll,
		Wire:     Wire{number, ""},
	}
}

var variableNameAttr = []ir.AttrSlot{{Name: "name", Kind: ir.AnyString}}

// VariableName returns the name in a Variable, a VariableRead or a VariableWrite.
func VariableName(op *ir.Op) string { return op.Attr(0).Str() }

// VariableOp is a view of a Variable.
type VariableOp struct{ *ir.Op }

// InitialValue returns what the variable holds before it is written, or nil.
func (v VariableOp) InitialValue() *ir.Attr { return v.Attr(3) }

// TensorType returns the type of what the variable holds.
func (v VariableOp) TensorType() *ir.Type {
	return ir.Tensor(DynamicSizes(v.Sizes().Ints()), v.Elem())
}

// Sizes returns the shape of the variable as it is written.
func (v VariableOp) Sizes() *ir.Elements { return v.Attr(1).Elements() }

// Elem returns the type of its elements.
func (v VariableOp) Elem() *ir.Type { return v.Attr(2).Type() }

// variableShape checks the first value of a Variable against its type.
func variableShape(q *query) Shape {
	v := VariableOp{q.Op}
	if initial, t := v.InitialValue(), v.TensorType(); initial != nil && initial.Type() != nil {
		if !ShapeOfType(initial.Type()).Fits(t) || initial.Type().Storage() != t.Storage() {
			q.errorAlways("has type '%s', but a first value of type '%s'", t, initial.Type())
		}
	}
	return nil
}

// parseCondIf reads `%c (%a = %x) : tensor<i1> (A) -> R {...} else {...}`, in which the inputs
// are optional. Each region declares its arguments again, so their names here mean nothing.
func parseCondIf(r ir.Reader, s *ir.ParseState) {
	condition, hasInputs := r.Operand(), r.At("(")
	var inputs []ir.Ref
	if hasInputs {
		_, inputs = syntax.ReadAssignments(r)
	}
	r.Explain("custom op 'tosa.cond_if' expected type for condition operand", func() {
		r.Expect(":")
		r.Resolve(s, r.Type(), condition)
	})
	if hasInputs {
		syntax.ReadRegionSignature(r, s, inputs)
	} else {
		s.Types = append(s.Types, syntax.ReadArrow(r)...)
	}
	r.Region(s)
	if r.Accept("else") {
		r.Region(s)
	} else {
		s.Regions = append(s.Regions, r.Builder().NewRegion())
	}
	r.AttrDict(s)
}

func printCondIf(w ir.Writer, op *ir.Op) {
	branch := IfOp{op}
	w.Text(" ")
	w.Value(branch.Condition())
	if len(branch.Inputs()) > 0 {
		w.Text(" ")
		syntax.WriteAssignments(w, branch.Then().Args(), branch.Inputs())
	}
	w.Text(" : ")
	w.Type(branch.Condition().Type())
	if len(branch.Inputs()) > 0 {
		w.Text(" (")
		w.OperandTypes(branch.Inputs())
		w.Text(")")
	}
	w.Text(" -> ")
	w.ResultTypes(op.ResultTypes())
	w.Text(" ")
	w.Region(op.Region(0), ir.WholeRegion)
	w.Text(" else ")
	w.Region(op.Region(1), ir.WholeRegion)
	w.AttrDict(op)
}

// declaration is `= dense<0> : tensor<2xi8>` or `: tensor<2xi8>`, for a shape, an element type and an initial value.
var declaration = &syntax.Directive{Name: "declaration", OwnSpace: true, Read: readDeclaration, Write: writeDeclaration}

func readDeclaration(r ir.Reader, s *ir.ParseState, args []syntax.Arg) {
	var t *ir.Type
	var initial *ir.Attr
	if !r.At("=") {
		r.Expect(":")
		t = r.Type()
	}
	if r.Accept("=") {
		pos := r.Pos()
		r.Explain("custom op 'tosa.variable' expected attribute", func() { initial = r.Attr() })
		t = cmp.Or(t, initial.Type())
		if t == nil {
			r.Failf(pos, "custom op 'tosa.variable' expected Typed attr")
		}
	}
	if !t.IsShaped() {
		r.Failf(r.Pos(), "custom op 'tosa.variable' expected shaped type")
	} else if !t.HasRank() {
		r.Failf(r.Pos(), "custom op 'tosa.variable' expected ranked type")
	}
	args[0].Set(s, ShapeAttr(t.Shape()))
	args[1].Set(s, ir.TypeOf(t.Elem()))
	args[2].Set(s, initial)
}

func writeDeclaration(w ir.Writer, op *ir.Op, _ []syntax.Arg) {
	variable := VariableOp{op}
	initial := variable.InitialValue()
	if initial == nil || initial.Type() != variable.TensorType() {
		w.Text(" : ")
		w.Type(variable.TensorType())
	}
	if initial != nil {
		w.Text(" = ")
		w.Attr(initial)
	}
}
