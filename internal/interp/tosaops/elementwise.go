// Package tosaops gives the TOSA operators their meaning, from the specification's
// definitions. It uses no lowering, so comparing the two tests the lowering.
package tosaops

import (
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/simd"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

type (
	step   = interp.Step
	tensor = interp.Tensor
)

// domain is the element types that an operator is defined on.
type domain uint8

const (
	integers domain = 1 << iota
	floats
	numbers = integers | floats
)

func domainOf(elem scalar.Type) domain {
	if elem.IsFloat() {
		return floats
	}
	return integers
}

func (d domain) require(s *step, elem scalar.Type) {
	if d&domainOf(elem) == 0 {
		s.Unsupportedf("TOSA does not define it from '%s' to '%s'", s.Operand(0).Type().Elem(), s.Type().Elem())
	}
}

// operator is a kernel and, for some, the one that an attribute puts in its place.
type operator struct {
	def               *ir.OpDef
	domain            domain
	kernel, alternate scalar.Kernel
}

var operators = []operator{
	{tosa.Abs, numbers, scalar.Abs, nil},
	{tosa.Add, numbers, scalar.Add, nil},
	{tosa.ArithmeticRightShift, integers, scalar.ShRSI, scalar.ShRRounding},
	{tosa.BitwiseAnd, integers, scalar.AndI, nil},
	{tosa.BitwiseNot, integers, scalar.NotI, nil},
	{tosa.BitwiseOr, integers, scalar.OrI, nil},
	{tosa.BitwiseXor, integers, scalar.XOrI, nil},
	{tosa.Cast, numbers, scalar.Cast, nil},
	{tosa.Ceil, floats, scalar.Ceil, nil},
	{tosa.Clz, integers, scalar.CountLeadingZeros, nil},
	{tosa.Cos, floats, scalar.Cos, nil},
	{tosa.Equal, numbers, scalar.Compare(scalar.Equal), nil},
	{tosa.Erf, floats, scalar.Erf, nil},
	{tosa.Exp, floats, scalar.Exp, nil},
	{tosa.Floor, floats, scalar.Floor, nil},
	{tosa.Greater, numbers, scalar.Compare(scalar.Greater), nil},
	{tosa.GreaterEqual, numbers, scalar.Compare(scalar.Greater | scalar.Equal), nil},
	{tosa.IntDiv, integers, scalar.IntDiv, nil},
	{tosa.Log, floats, scalar.Log, nil},
	{tosa.LogicalAnd, integers, scalar.AndI, nil},
	{tosa.LogicalLeftShift, integers, scalar.ShLI, nil},
	{tosa.LogicalNot, integers, scalar.NotI, nil},
	{tosa.LogicalOr, integers, scalar.OrI, nil},
	{tosa.LogicalRightShift, integers, scalar.ShRUI, nil},
	{tosa.LogicalXor, integers, scalar.XOrI, nil},
	{tosa.Maximum, numbers, scalar.Maximum, scalar.MaximumNumber},
	{tosa.Minimum, numbers, scalar.Minimum, scalar.MinimumNumber},
	{tosa.Mul, numbers, scalar.Mul, nil},
	{tosa.Negate, numbers, scalar.Negate, nil},
	{tosa.Reciprocal, floats, scalar.Reciprocal, nil},
	{tosa.Rsqrt, floats, scalar.Rsqrt, nil},
	{tosa.Select, numbers, scalar.Select, nil},
	{tosa.Sigmoid, floats, scalar.Sigmoid, nil},
	{tosa.Sin, floats, scalar.Sin, nil},
	{tosa.Sub, numbers, scalar.Sub, nil},
	{tosa.Tanh, floats, scalar.Tanh, nil},
}

// vectorOps stand for the kernels of operators, and for those that ignore NaN in their place.
var vectorOps = map[*ir.OpDef]simd.Op{
	tosa.Add: simd.Add, tosa.Sub: simd.Sub, tosa.Mul: simd.Mul, tosa.Maximum: simd.Maximum, tosa.Minimum: simd.Minimum,
	tosa.Abs: simd.AbsF, tosa.Negate: simd.NegF, tosa.Cast: simd.Cast, tosa.Select: simd.Select,
	tosa.BitwiseAnd: simd.AndI, tosa.BitwiseOr: simd.OrI, tosa.BitwiseXor: simd.XOrI,
	tosa.LogicalAnd: simd.AndI, tosa.LogicalOr: simd.OrI, tosa.LogicalXor: simd.XOrI,
	tosa.LogicalLeftShift: simd.ShLI, tosa.LogicalRightShift: simd.ShRUI,
}

func init() {
	for i := range operators {
		interp.Define(operators[i].def, interp.Single(operators[i].apply))
	}
	interp.DefineAll(map[*ir.OpDef]func(*step) *tensor{tosa.Clamp: clamp, tosa.Table: table})
	interp.DefineElementwise(tosa.ApplyScale, func(op *ir.Op) []interp.Formula {
		a := tosa.ApplyScaleOp{Op: op}
		return []interp.Formula{{
			Kernel: scalar.ApplyScale(a.Multiplier().Type().Scalar(), a.Rounding() == tosa.DoubleRound), Poisons: true,
		}}
	})
}

func (o operator) apply(s *step) *tensor {
	if o.def == tosa.Cast && tosa.IsBlockScaled(s.Type().Elem()) {
		return roundToBlocks(s)
	}
	o.domain.require(s, s.In[0].Elem)
	if o.def != tosa.Cast && o.def != tosa.Select && !tosa.Has(s.Op, tosa.Comparing) {
		domainOf(s.In[0].Elem).require(s, s.ResultElem())
	}
	kernel := o.kernel
	if tosa.IgnoresNaN(s.Op) || s.Def == tosa.ArithmeticRightShift && tosa.RoundsShift(s.Op) {
		kernel = o.alternate
	}
	operands := make([]*tensor, len(s.In))
	for i, t := range s.In {
		operands[i] = t
		if i >= len(tosa.DataOperands(s.Op)) {
			operands[i] = interp.Scalar(t.Elem, only(s, t))
		}
	}
	if tosa.CastsUnsigned(s.Op) {
		operands[0] = operands[0].As(scalar.Type{Width: operands[0].Elem.Width, Unsigned: true})
	}
	vector := vectorOps[o.def]
	if tosa.Has(s.Op, tosa.Comparing) {
		vector = simd.Comparing(kernel)
	}
	if len(tosa.DataOperands(s.Op)) == 2 && operands[0].Elem != operands[1].Elem {
		vector = nil
	}
	return s.Map(interp.Formula{Kernel: kernel, Vector: vector}, s.ResultElem(), operands...)
}

// only returns the element of a zero point, a shift, a padding value or a condition.
func only(s *step, t *tensor) uint64 {
	s.Require(t.Len() == 1, "an operand that must have one element has not")
	return t.At(0)
}

func clamp(s *step) *tensor {
	kernel := scalar.Clamp
	if tosa.IgnoresNaN(s.Op) {
		kernel = scalar.ClampNumber
	}
	low, high := clampBounds(s)
	return s.Map(interp.Formula{Kernel: kernel, Vector: simd.Clamp}, s.ResultElem(), s.In[0], low, high)
}

func clampBounds(s *step) (low, high *tensor) {
	c, elem := tosa.ClampOp{Op: s.Op}, s.In[0].Elem
	bound := func(a *ir.Attr) *tensor { return interp.Scalar(elem, s.Cast(s.Constant(a), elem).At(0)) }
	low, high = bound(c.Min()), bound(c.Max())
	s.Require(elem.Order(low.At(0), high.At(0))&(scalar.Less|scalar.Equal) != 0, "its bounds are not in order")
	return low, high
}

func table(s *step) *tensor {
	t := tosa.TableOp{Op: s.Op}
	input, entries := s.Of(t.Input()), s.Of(t.Table())
	integers.require(s, input.Elem)
	if input.Elem.Width != 8 && input.Elem.Width != 16 {
		s.Unsupportedf("TOSA has no table for '%s'", t.Input().Type().Elem())
	}
	lookup := scalar.Lookup(func(i int) int64 { return entries.Elem.Signed(entries.At(i)) })
	return s.Map(interp.Formula{Kernel: lookup}, s.ResultElem(), input)
}
