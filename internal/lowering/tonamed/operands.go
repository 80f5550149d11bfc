package tonamed

import (
	"fmt"

	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
)

// signed returns an operand as linalg's named operations can read it. They extend
// by the sign, so unsigned integers are widened first.
func (l lowering) signed(operand *ir.Value) *ir.Value {
	v := l.converter.Converted(operand)
	if !emit.IsUnsigned(operand.Type()) || v.Type().Elem().Width() >= ir.I32.Width() {
		return v
	}
	wide := l.Empty(v.Type().WithElem(ir.I32), l.DynamicSizes(v)...)
	return l.Pointwise([]*ir.Value{v}, nil, wide, func(args []*ir.Value) *ir.Value {
		return l.Resize(args[0], ir.I32, true)
	})
}

// zeroPoint is the stored number that stands for zero in a tensor.
type zeroPoint struct {
	operand  *ir.Value // nil if the number is known
	number   int64
	unsigned bool
}

// zeroPointOf reads the zero point of a tensor of type t. That of floats is always zero.
func zeroPointOf(operand *ir.Value, t *ir.Type) zeroPoint {
	zp := zeroPoint{unsigned: emit.IsUnsigned(t)}
	switch number, known := emit.ZeroPoint(operand, t); {
	case t.Storage().IsFloat():
	case !known:
		zp.operand = operand
	default:
		zp.number = number
	}
	return zp
}

func (zp zeroPoint) isZero() bool { return zp.operand == nil && zp.number == 0 }

// valueOf makes a zero point as an element of type t.
func (l lowering) valueOf(zp zeroPoint, t *ir.Type) *ir.Value {
	if zp.operand == nil {
		return l.Constant(ir.Int(t, zp.number))
	}
	return l.Resize(l.Extract(l.converter.Converted(zp.operand), l.Index(0)), t, zp.unsigned)
}

// contraction is a named operation that multiplies and adds, and its variant that takes zero points.
type contraction struct{ plain, quantized *ir.OpDef }

// factor is an operand of a contraction.
type factor struct {
	*ir.Value
	zero zeroPoint
}

func (l lowering) factor(operand, zero *ir.Value) factor {
	return factor{l.signed(operand), zeroPointOf(zero, operand.Type())}
}

// contract adds the products of two factors to the sums.
func (l lowering) contract(c contraction, x, y factor, sums *ir.Value, attrs ...ir.NamedAttr) *ir.Value {
	if x.zero.isZero() && y.zero.isZero() {
		return linalg.NewNamed(l.Builder, c.plain, []*ir.Value{x.Value, y.Value}, sums, attrs...)
	}
	inputs := []*ir.Value{x.Value, y.Value, l.valueOf(x.zero, ir.I32), l.valueOf(y.zero, ir.I32)}
	return linalg.NewNamed(l.Builder, c.quantized, inputs, sums, attrs...)
}

// requireSummable returns the reason why elements of the given operands cannot be summed in type acc.
func requireSummable(acc *ir.Type, operands ...*ir.Value) error {
	for _, operand := range operands {
		if elem := operand.Type().Storage(); !elem.IsNumber() || !acc.IsNumber() || elem.IsFloat() != acc.IsFloat() {
			return fmt.Errorf("elements of type '%s' cannot be summed as '%s': convert them with tosa.cast first",
				operand.Type().Elem(), acc)
		}
	}
	return nil
}
