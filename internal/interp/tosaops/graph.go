package tosaops

import (
	"strings"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/tosa/infer"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

func init() {
	for def, semantics := range map[*ir.OpDef]interp.Semantics{
		tosa.Identity: interp.PassThrough, tosa.CondIf: condIf, tosa.WhileLoop: whileLoop,
		tosa.Variable: declare, tosa.VariableRead: interp.Single(read), tosa.VariableWrite: write,
		tosa.Const: interp.Single(constant), tosa.ConstShape: interp.Single(constantShape),
		tosa.Dim: interp.Single(dim), tosa.AssertEqualShape: assertEqualShape,
	} {
		interp.Define(def, semantics)
	}
	for def := range tosa.Operators(tosa.OnShapes) {
		interp.Define(def, interp.Single(computeShape))
	}
}

func constant(s *step) *tensor { return s.Constant(tosa.StoredValues(s.Attr(0))) }

func constantShape(s *step) *tensor {
	if tosa.ShapeRank(s.Type()) == 0 {
		return shapeOf(nil)
	}
	return constant(s)
}

func shapeOf(sizes []int64) *tensor {
	t := interp.NewTensor(ir.Index.Scalar(), len(sizes))
	for i, size := range sizes {
		t.Set(i, uint64(size))
	}
	return t
}

func dim(s *step) *tensor { return shapeOf([]int64{int64(s.In[0].Shape[tosa.Axis(s.Op)])}) }

func computeShape(s *step) *tensor {
	operands := make([][]int64, len(s.In))
	for i, t := range s.In {
		operands[i] = interp.Convert[int64](t.Ints())
	}
	sizes, ok := infer.ComputeShape(s.Op, operands)
	s.Require(ok, "its operands are out of range")
	return shapeOf(sizes)
}

func condIf(s *step) []*tensor {
	op := tosa.IfOp{Op: s.Op}
	branch, inputs := op.Else(), s.All(op.Inputs())
	if only(s, s.Of(op.Condition())) != 0 {
		branch = op.Then()
	}
	if branch == nil {
		return nil
	}
	if len(branch.Args()) == 0 { // it uses the inputs from outside
		inputs = nil
	}
	_, results := s.Run(branch.Region(), inputs...)
	return results
}

func whileLoop(s *step) []*tensor {
	op, carried := tosa.WhileOp{Op: s.Op}, s.In
	for {
		_, condition := s.Run(op.Cond().Region(), carried...)
		if len(condition) != 1 {
			s.Unsupportedf("its condition yields %d values", len(condition))
		}
		if only(s, condition[0]) == 0 {
			return carried
		}
		_, carried = s.Run(op.Body().Region(), carried...)
	}
}

// declare runs for a variable inside a function, and gives it its first value.
func declare(s *step) []*tensor {
	s.Global(tosa.VariableName(s.Op), tosa.VariableOp{Op: s.Op}.InitialValue())
	return nil
}

func read(s *step) *tensor {
	var initial *ir.Attr
	if variable := s.Symbol(tosa.VariableName(s.Op)); variable != nil && variable.Def == tosa.Variable {
		initial = tosa.VariableOp{Op: variable}.InitialValue()
	}
	value := s.Global(tosa.VariableName(s.Op), initial)
	s.Require(value != nil, "the variable has not been written")
	return value
}

func write(s *step) []*tensor {
	if variable := s.Symbol(tosa.VariableName(s.Op)); variable != nil && variable.Def == tosa.Variable {
		if t := (tosa.VariableOp{Op: variable}).TensorType(); !s.In[0].Fits(t) {
			s.Undefinedf("shape %s does not fit the variable's type '%s'", interp.List(s.In[0].Shape), t)
		}
	}
	s.SetGlobal(tosa.VariableName(s.Op), s.In[0])
	return nil
}

func assertEqualShape(s *step) []*tensor {
	if broken := tosa.Check(s.Op, fromValues{s}, tosa.OfSpecification); broken != nil {
		s.Undefinedf("%s", strings.TrimPrefix(broken.Message, s.Errorf("").Message))
	}
	return nil
}
