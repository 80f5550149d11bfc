package tolinalg

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/math"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
)

// The formulas that take more than one operation. Go evaluates arguments from
// left to right, so nested calls make their operations in that order.

func absolute(p point) *ir.Value {
	x := p.args[0]
	if p.unsigned {
		return x
	}
	return p.Op(arith.MaxSI, x, p.Op(arith.SubI, p.Int(p.in, 0), x))
}

func invert(p point) *ir.Value { return p.Op(arith.XOrI, p.args[0], p.Int(p.in, -1)) }

func reciprocal(p point) *ir.Value { return p.Op(arith.DivF, p.Float(p.in, 1), p.args[0]) }

func sigmoid(p point) *ir.Value {
	one := p.Float(p.in, 1)
	return p.Op(arith.DivF, one, p.Op(arith.AddF, p.Op(math.Exp, p.Op(arith.NegF, p.args[0])), one))
}

// shiftRight rounds by adding the last bit that was shifted out, if any was.
func shiftRight(p point) *ir.Value {
	x, amount := p.args[0], p.args[1]
	shifted := p.Op(arith.ShRSI, x, amount)
	if !tosa.RoundsShift(p.op) {
		return shifted
	}
	one, zero, no, yes := p.Int(p.in, 1), p.Int(p.in, 0), p.Constant(ir.False), p.Constant(ir.True)
	moves := p.CmpI(arith.SGT, amount, zero)
	lastOut := p.Resize(p.Op(arith.ShRSI, x, p.Op(arith.SubI, amount, one)), ir.I1, true)
	carry := p.Select(moves, p.Op(arith.AndI, lastOut, yes), no)
	return p.Op(arith.AddI, shifted, p.Resize(carry, p.in, true))
}

func extreme(def *ir.OpDef) formula {
	return func(p point) *ir.Value {
		x, y := p.args[0], p.args[1]
		result := p.Op(def, x, y)
		if !tosa.IgnoresNaN(p.op) {
			return result
		}
		xIsNaN, yIsNaN := p.IsNaN(x), p.IsNaN(y)
		return p.Select(yIsNaN, x, p.Select(xIsNaN, y, result))
	}
}

func clampFloat(p point) *ir.Value {
	clamp, x := tosa.ClampOp{Op: p.op}, p.args[0]
	if !clamp.Min().Is(ir.FloatAttr) || !clamp.Max().Is(ir.FloatAttr) {
		return nil
	}
	low, high := p.Float(p.in, clamp.Min().Float()), p.Float(p.in, clamp.Max().Float())
	result := p.Op(arith.MaximumF, p.Op(arith.MinimumF, x, high), low)
	if tosa.IgnoresNaN(p.op) {
		return p.Select(p.IsNaN(x), low, result)
	}
	return result
}

func clampInteger(p point) *ir.Value {
	clamp := tosa.ClampOp{Op: p.op}
	if !clamp.Min().Is(ir.IntegerAttr) || !clamp.Max().Is(ir.IntegerAttr) {
		return nil
	}
	return p.Clip(p.args[0], p.Int(p.in, clamp.Min().Int()), p.Int(p.in, clamp.Max().Int()), p.unsigned)
}

func multiplyFloats(p point) *ir.Value {
	if shift, _ := tosa.ScalarValue(tosa.MulOp{Op: p.op}.Shift()); shift != 0 {
		return nil
	}
	return p.Op(arith.MulF, p.args[0], p.args[1])
}

func multiplyIntegers(p point) *ir.Value {
	x, y := p.args[0], p.args[1]
	amount, known := tosa.ScalarValue(tosa.MulOp{Op: p.op}.Shift())
	// Only operands that fit an i32 may be shifted; for others, an unknown shift must be zero.
	shiftable := p.in.Width() <= 32 && p.out.Width() <= 32
	switch {
	case amount == 0 && (known || !shiftable):
		return p.Op(arith.MulI, p.Resize(x, p.out, p.unsigned), p.Resize(y, p.out, p.unsigned))
	case !shiftable:
		return nil
	case known:
		p.args = []*ir.Value{x, y, p.Int(ir.I8, amount)}
	}
	product := p.ApplyScale(p.Resize(x, ir.I32, p.unsigned), p.Resize(y, ir.I32, p.unsigned), p.args[2], false)
	return p.Resize(product, p.out, false)
}

func negateFloat(p point) *ir.Value { return p.Op(arith.NegF, p.args[0]) }

// negateInteger subtracts from the sum of the zero points, in a type that cannot overflow.
func negateInteger(p point) *ir.Value {
	var sum *ir.Value
	if len(p.args) > 1 {
		sum = p.Op(arith.AddI, p.Resize(p.args[1], ir.I64, p.unsigned), p.Resize(p.args[2], ir.I64, p.unsigned))
	} else {
		negate := tosa.NegateOp{Op: p.op}
		before, _ := emit.ZeroPoint(negate.InputZP(), negate.Input().Type())
		after, _ := emit.ZeroPoint(negate.OutputZP(), negate.Input().Type())
		sum = p.Int(roomToNegate(p.in), before+after)
	}
	difference := p.Op(arith.SubI, sum, p.Resize(p.args[0], sum.Type(), p.unsigned))
	if p.unsigned && p.in == ir.I64 {
		return difference // there is no wider type to saturate from
	}
	return p.Saturate(difference, p.in, p.unsigned)
}

// roomToNegate returns the narrowest usual type that holds the sum of three elements of t.
func roomToNegate(t *ir.Type) *ir.Type {
	for _, wide := range []*ir.Type{ir.I16, ir.I32} {
		if t.Width()+2 <= wide.Width() {
			return wide
		}
	}
	return ir.I64
}
