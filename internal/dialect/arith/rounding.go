package arith

import (
	"math"
	"math/big"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// RoundsToNearestEven reports whether op names no rounding mode, or the default one.
func RoundsToNearestEven(op *ir.Op) bool {
	mode := RoundingMode(op)
	return mode == "" || mode == "to_nearest_even"
}

// exactResult computes an operation on finite numbers without rounding. It returns nil if there is no such result.
type exactResult func(a, b *big.Rat) *big.Rat

var exactResults = map[*ir.OpDef]exactResult{
	AddF: func(a, b *big.Rat) *big.Rat { return a.Add(a, b) },
	SubF: func(a, b *big.Rat) *big.Rat { return a.Sub(a, b) },
	MulF: func(a, b *big.Rat) *big.Rat { return a.Mul(a, b) },
	DivF: func(a, b *big.Rat) *big.Rat {
		if b.Sign() == 0 {
			return nil
		}
		return a.Quo(a, b)
	},
	TruncF:   unchanged,
	ConvertF: unchanged,
}

func unchanged(a, _ *big.Rat) *big.Rat { return a }

// withRounding corrects a kernel that rounds to nearest, by at most one step.
func withRounding(mode string, nearest scalar.Kernel, exact exactResult) scalar.Kernel {
	return func(t scalar.Types, a, b, c uint64) (uint64, scalar.Undefined) {
		bits, why := nearest(t, a, b, c)
		x, y := new(big.Rat).SetFloat64(t.In.Float(a)), new(big.Rat).SetFloat64(t.In.Float(b))
		if x == nil || y == nil {
			return bits, why
		}
		if result := exact(x, y); result != nil && result.Sign() != 0 {
			bits = roundInexact(mode, t.Out.Format, result, bits)
		}
		return bits, why
	}
}

// roundingKernel returns the kernel of an operation that names a rounding mode.
func roundingKernel(op *ir.Op) scalar.Kernel {
	mode := RoundingMode(op)
	if mode != "downward" || op.Def != AddF && op.Def != SubF {
		return withRounding(mode, kernels[op.Def], exactResults[op.Def])
	}
	// Terms that cancel give -0.0 in this mode alone. The mirror image of a sum that is rounded upward has that sign.
	upward := withRounding("upward", kernels[op.Def], exactResults[op.Def])
	return func(t scalar.Types, a, b, _ uint64) (uint64, scalar.Undefined) {
		minus := func(bits uint64) uint64 {
			negated, _ := scalar.NegF(t, bits, 0, 0)
			return negated
		}
		sum, why := upward(t, minus(a), minus(b), 0)
		return minus(sum), why
	}
}

// roundInexact rounds a number that is not zero, given the nearest one of the format.
func roundInexact(mode string, format *scalar.Format, exact *big.Rat, nearest uint64) uint64 {
	sign, magnitude := float64(exact.Sign()), new(big.Rat).Abs(exact)
	isAway := mode == "upward" && sign > 0 || mode == "downward" && sign < 0
	isToward := !isAway && mode != "to_nearest_away"
	number := func(bits uint64) *big.Rat { return new(big.Rat).SetFloat64(format.Decode(bits)) }
	if magnitude.Cmp(number(format.Largest())) > 0 {
		switch {
		case isAway:
			return format.Encode(sign * math.Inf(1))
		case isToward:
			return format.Encode(sign * format.Decode(format.Largest()))
		default:
			return nearest
		}
	}
	if math.IsNaN(format.Decode(nearest)) { // the format has no such sign
		return nearest
	}
	// The patterns of positive numbers count up with their values.
	step := format.Encode(math.Abs(format.Decode(nearest)))
	switch side := magnitude.Cmp(number(step)); {
	case side < 0 && isToward && step > 0:
		step--
	case side > 0 && isAway:
		step++
	case side > 0 && !isToward:
		sum := new(big.Rat).Add(number(step), number(step+1))
		if sum.Cmp(magnitude.Add(magnitude, magnitude)) == 0 {
			step++
		}
	}
	return format.Encode(sign * format.Decode(step))
}

func flushDenormal(t scalar.Types, a, _, _ uint64) (uint64, scalar.Undefined) {
	x := t.In.Float(a)
	// A format without a fraction has no subnormal numbers.
	if t.In.Format.FractionBits > 0 && math.Abs(x) < t.In.Format.SmallestNormal() {
		return t.In.FromFloat(math.Copysign(0, x)), scalar.Defined
	}
	return a, scalar.Defined
}

// scalingKernel multiplies after it widens, or divides before it narrows, in the wider type.
// MLIR rounds a scale that is no power of two, and its pipelines differ in how. So such a scale is undefined.
func scalingKernel(op *ir.Op) scalar.Kernel {
	scaleType, narrow := op.Operand(1).Type().Scalar(), scalar.Kernel(scalar.ConvertF)
	if !RoundsToNearestEven(op) {
		narrow = withRounding(RoundingMode(op), narrow, unchanged)
	}
	widens := op.Def == ScalingExtF
	return func(t scalar.Types, a, b, _ uint64) (bits uint64, why scalar.Undefined) {
		scale := scaleType.Float(b)
		if widens {
			bits, _ = scalar.MulF(scalar.Same(t.Out), t.Out.FromFloat(t.In.Float(a)), t.Out.FromFloat(scale), 0)
		} else {
			bits, _ = scalar.DivF(scalar.Same(t.In), a, t.In.FromFloat(scale), 0)
			bits, _ = narrow(t, bits, 0, 0)
		}
		if fraction, _ := math.Frexp(scale); fraction != 0.5 && !math.IsNaN(scale) {
			why = scalar.OutOfDomain
		}
		return bits, why
	}
}
