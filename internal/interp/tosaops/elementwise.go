// Package tosaops gives the TOSA operators their meaning, from the specification's
// definitions. It uses no lowering, so comparing the two tests the lowering.
package tosaops

import (
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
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

func init() {
	for i := range operators {
		interp.Define(operators[i].def, interp.Single(operators[i].apply))
	}
	interp.DefineAll(map[*ir.OpDef]func(*step) *tensor{tosa.Clamp: clamp, tosa.Table: table, tosa.Rescale: rescale})
	interp.DefineElementwise(tosa.ApplyScale, func(op *ir.Op) []interp.Formula {
		a := tosa.ApplyScaleOp{Op: op}
		return []interp.Formula{{Kernel: scalar.ApplyScale(a.Multiplier().Type().Scalar(), a.Rounding() == tosa.DoubleRound), Poisons: true}}
	})
}

func (o operator) apply(s *step) *tensor {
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
		if operands[i] = t; i >= len(tosa.DataOperands(s.Op)) {
			operands[i] = interp.Scalar(t.Elem, only(s, t))
		}
	}
	if tosa.CastsUnsigned(s.Op) {
		operands[0] = operands[0].As(scalar.Type{Width: operands[0].Elem.Width, Unsigned: true})
	}
	return s.Map(interp.Formula{Kernel: kernel}, s.ResultElem(), operands...)
}

// only returns the element of a zero point, a shift, a padding value or a condition.
func only(s *step, t *tensor) uint64 {
	s.Require(t.Len() == 1, "an operand that must have one element has not")
	return t.At(0)
}

func clamp(s *step) *tensor {
	c, elem, kernel := tosa.ClampOp{Op: s.Op}, s.In[0].Elem, scalar.Clamp
	if tosa.IgnoresNaN(s.Op) {
		kernel = scalar.ClampNumber
	}
	bound := func(a *ir.Attr) uint64 { return s.Cast(s.Constant(a), elem).At(0) }
	low, high := bound(c.Min()), bound(c.Max())
	s.Require(elem.Order(low, high)&(scalar.Less|scalar.Equal) != 0, "its bounds are not in order")
	return s.Map(interp.Formula{Kernel: kernel}, s.ResultElem(), s.In[0], interp.Scalar(elem, low), interp.Scalar(elem, high))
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

func rescale(s *step) *tensor {
	r := tosa.RescaleOp{Op: s.Op}
	input, multipliers, shifts := s.Of(r.Input()), s.Of(r.Multiplier()), s.Of(r.Shift())
	integers.require(s, input.Elem)
	integers.require(s, s.ResultElem())
	in := scalar.Type{Width: input.Elem.Width, Unsigned: r.InputUnsigned()}
	out := scalar.Type{Width: s.ResultElem().Width, Unsigned: r.OutputUnsigned()}
	channels := 1
	if r.PerChannel() && input.Rank() > 0 {
		channels = input.Shape[input.Rank()-1]
	}
	scales := make([]scalar.Scale, channels)
	for c := range scales {
		scales[c] = scalar.Scale{
			Multiplier: multipliers.Elem.Signed(multipliers.At(c)), Shift: uint8(shifts.At(c)),
			Narrow: !r.Scale32(), DoubleRound: r.Rounding() == tosa.DoubleRound,
		}
		if why := scales[c].Check(); why != scalar.Defined {
			s.Undefinedf("%s, in channel %d", why, c)
		}
	}
	inputZero := scalar.Type{Width: in.Width, Unsigned: r.InputZPUnsigned()}.Int(only(s, s.Of(r.InputZP())))
	outputZero := scalar.Type{Width: out.Width, Unsigned: r.OutputZPUnsigned()}.Int(only(s, s.Of(r.OutputZP())))
	least, greatest := out.Int(out.Lowest()), out.Int(out.Highest())
	result := s.New(out, input.Shape...)
	s.Each(input.Len(), 1, func(i int) {
		value, scale := in.Int(input.At(i))-inputZero, scales[i%channels]
		scaled, why := scale.Apply(value)
		if why == scalar.Defined && !ir.I32.Scalar().Holds(scaled+outputZero) {
			why = scalar.Overflow
		}
		if why != scalar.Defined {
			s.Undefinedf("%s, for %d at %s with shift %d", why, value, input.Position(i), scale.Shift)
		}
		result.Set(i, out.FromInt(min(max(scaled+outputZero, least), greatest)))
	})
	return result
}
