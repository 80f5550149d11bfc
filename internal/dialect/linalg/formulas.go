package linalg

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/ir"
)

// formula computes what the body of a named operation yields. Its last argument is the element of the init.
// Given types that it is not meant for, it makes operations that the verifier refuses.
type formula func(c calculator, args []*ir.Value) *ir.Value

// calculator picks the arith operations that suit the types of their operands.
type calculator struct {
	*ir.Builder
	unsigned bool // how integers are converted
}

// operator is one function of two elements, for each family of types. Without one for booleans, they are integers.
type operator struct {
	float, integer, boolean, complex *ir.OpDef
	unsigned                         bool
}

var (
	add            = operator{float: arith.AddF, integer: arith.AddI, boolean: arith.OrI, complex: onComplex("add")}
	subtract       = operator{float: arith.SubF, integer: arith.SubI, complex: onComplex("sub")}
	multiply       = operator{float: arith.MulF, integer: arith.MulI, boolean: arith.AndI, complex: onComplex("mul")}
	divide         = operator{float: arith.DivF, integer: arith.DivSI, complex: onComplex("div")}
	divideUnsigned = operator{float: arith.DivUI, integer: arith.DivUI, unsigned: true}
	maximum        = operator{float: arith.MaximumF, integer: arith.MaxSI}
	minimum        = operator{float: arith.MinimumF, integer: arith.MinSI}
	maxUnsigned    = operator{float: arith.MaximumF, integer: arith.MaxUI, unsigned: true}
	minUnsigned    = operator{float: arith.MinimumF, integer: arith.MinUI, unsigned: true}

	realPart, imaginaryPart, fromParts = onComplex("re"), onComplex("im"), onComplex("create")
)

// onComplex is an operation of the complex dialect, which is only carried along.
func onComplex(name string) *ir.OpDef { return ir.DescribeUnregistered("complex." + name) }

func (c calculator) combine(o operator, a, b *ir.Value) *ir.Value {
	def := o.integer
	switch t := a.Type(); {
	case t.IsFloat():
		def = o.float
	case t == ir.I1 && o.boolean != nil:
		def = o.boolean
	case t.Kind() == ir.ComplexType && o.complex != nil:
		def = o.complex
	}
	return c.Value(def, a.Type(), a, b)
}

func (c calculator) convert(v *ir.Value, to *ir.Type) *ir.Value {
	bySign := func(signed, unsigned *ir.OpDef) *ir.Value {
		if c.unsigned {
			return c.Value(unsigned, to, v)
		}
		return c.Value(signed, to, v)
	}
	switch from := v.Type(); {
	case from == to:
		return v
	case to.Kind() == ir.ComplexType && from.Kind() == ir.ComplexType:
		re := c.Value(realPart, from.Component(), v)
		im := c.Value(imaginaryPart, from.Component(), v)
		return c.Value(fromParts, to, c.convert(re, to.Component()), c.convert(im, to.Component()))
	case to.Kind() == ir.ComplexType:
		return c.Value(fromParts, to, c.convert(v, to.Component()), arith.NewZero(c.Builder, to.Component()))
	case from == ir.Index || to == ir.Index:
		return c.Value(arith.IndexCast, to, v)
	case from.IsFloat() && to.IsFloat() && from.Width() < to.Width():
		return c.Value(arith.ExtF, to, v)
	case from.IsFloat() && to.IsFloat():
		return c.Value(arith.TruncF, to, v)
	case from.IsFloat():
		return bySign(arith.FPToSI, arith.FPToUI)
	case to.IsFloat():
		return bySign(arith.SIToFP, arith.UIToFP)
	case from.Width() < to.Width():
		return bySign(arith.ExtSI, arith.ExtUI)
	default:
		return c.Value(arith.TruncI, to, v)
	}
}

func convert(c calculator, args []*ir.Value) *ir.Value { return c.convert(args[0], args[1].Type()) }

// multiplyAdd takes two factors, then their zero points if they have any, and the sum so far.
func multiplyAdd(c calculator, args []*ir.Value) *ir.Value {
	sum, zeroPoints := args[len(args)-1], args[2:len(args)-1]
	factor := func(i int) *ir.Value {
		v := c.convert(args[i], sum.Type())
		if len(zeroPoints) > 0 {
			v = c.combine(subtract, v, c.convert(zeroPoints[i], sum.Type()))
		}
		return v
	}
	return c.combine(add, sum, c.combine(multiply, factor(0), factor(1)))
}

// pool ignores its second argument, whose operand only gives the window its shape.
func pool(o operator) formula {
	return func(c calculator, args []*ir.Value) *ir.Value {
		c.unsigned = o.unsigned
		return c.combine(o, args[2], c.convert(args[0], args[2].Type()))
	}
}

func binary(o operator) formula {
	return func(c calculator, args []*ir.Value) *ir.Value { return c.combine(o, args[0], args[1]) }
}

func apply(def *ir.OpDef) formula {
	return func(c calculator, args []*ir.Value) *ir.Value {
		inputs := args[:len(args)-1]
		return c.Value(def, inputs[len(inputs)-1].Type(), inputs...)
	}
}

func square(c calculator, args []*ir.Value) *ir.Value { return c.combine(multiply, args[0], args[0]) }

func reciprocal(c calculator, args []*ir.Value) *ir.Value {
	t, one := args[0].Type(), ir.Int(ir.I64, 1)
	if t.IsFloat() && t.IsNumber() {
		one = ir.Float(t, 1)
	}
	return c.Value(arith.DivF, t, c.ValueWith(arith.Constant, t, nil, ir.With("value", one)), args[0])
}
