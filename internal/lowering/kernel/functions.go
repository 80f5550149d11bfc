package kernel

import (
	gomath "math"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/math"
	"tosa-opt/internal/ir"
)

// This file expands the functions for which Vulkan promises less than TOSA asks. They use sums and products,
// which every device rounds correctly, and come within a few ulp. Their series are Taylor's.

const (
	fractionBits, exponentBias = 23, 127
	// The head of a constant has so few bits that its product with a small integer is exact.
	ln2Head      = 355.0 / 512
	halfPiHead   = 201.0 / 128
	halfPiMiddle = 2029.0 / (1 << 22)
)

// expand computes an operation on f32.
func (g *Graph) expand(def *ir.OpDef, args []*Node) *Node {
	x, y := args[0], args[len(args)-1]
	switch {
	case def == math.Exp:
		return g.exp(x)
	case def == math.Log:
		return g.log(x)
	case def == math.Tanh:
		return g.tanh(x)
	case def == math.Sin:
		return g.sine(x, 0)
	case def == math.Cos:
		return g.sine(x, 1)
	case def == math.PowF:
		return g.power(x, y)
	case def == math.Rsqrt: // the instruction is undefined unless x is positive
		atEdge := g.Select(g.equal(x, g.float(0)), g.withSignOf(g.float(gomath.Inf(1)), x), g.float(gomath.NaN()))
		return g.Select(g.less(g.float(0), x), g.op(def, x), atEdge)
	case def == arith.DivF && x == g.float(1):
		return g.reciprocal(y)
	// Against a constant, one comparison is enough, and passes a NaN on. But it cannot tell the two zeros apart,
	// so the constant must not be the zero that loses.
	case def == arith.MaximumF && isNumber(y) && !y.isConstant(signBit):
		return g.Select(g.compareFloats(arith.OLE, x, y), y, x)
	case def == arith.MinimumF && isNumber(y) && !y.isConstant(0):
		return g.Select(g.compareFloats(arith.OGE, x, y), y, x)
	case (def == arith.AddF || def == arith.MulF) && y.isConstant(0):
		return g.withZero(def, x)
	case (def == arith.AddF || def == arith.MulF) && x.isConstant(0):
		return g.withZero(def, y)
	default:
		return g.op(def, args...)
	}
}

// withZero computes x + 0.0 or x × 0.0. Mesa 22 folds those to x and to 0, even when told to keep NaN and -0.0.
func (g *Graph) withZero(def *ir.OpDef, x *Node) *Node {
	if def == arith.AddF {
		isNegativeZero := g.compare(arith.EQ, g.bitsOf(x), g.word(signBit))
		return g.Select(isNegativeZero, g.float(0), x)
	}
	zeroOrNaN := g.op(math.AbsF, g.sub(x, x))
	return g.withSignOf(zeroOrNaN, x)
}

func isNumber(n *Node) bool {
	return n.kind == constant && !gomath.IsNaN(float64(gomath.Float32frombits(uint32(n.number))))
}

func (g *Graph) add(x, y *Node) *Node           { return g.op(arith.AddF, x, y) }
func (g *Graph) sub(x, y *Node) *Node           { return g.op(arith.SubF, x, y) }
func (g *Graph) mul(x, y *Node) *Node           { return g.op(arith.MulF, x, y) }
func (g *Graph) times(x *Node, c float64) *Node { return g.mul(x, g.float(c)) }
func (g *Graph) less(x, y *Node) *Node          { return g.compareFloats(arith.OLT, x, y) }
func (g *Graph) equal(x, y *Node) *Node         { return g.compareFloats(arith.OEQ, x, y) }

// clamp keeps a NaN.
func (g *Graph) clamp(x *Node, low, high float64) *Node {
	x = g.Select(g.less(x, g.float(low)), g.float(low), x)
	return g.Select(g.less(g.float(high), x), g.float(high), x)
}

// polynomial takes the coefficient of the highest power first.
func (g *Graph) polynomial(x *Node, coefficients ...float64) *Node {
	sum := g.float(coefficients[0])
	for _, c := range coefficients[1:] {
		sum = g.add(g.mul(sum, x), g.float(c))
	}
	return sum
}

// splitExp returns n and p such that exp(x) is 2^n × (1 + p).
func (g *Graph) splitExp(x *Node) (n, p *Node) {
	whole := g.op(math.RoundEven, g.times(x, gomath.Log2E))
	r := g.sub(g.sub(x, g.times(whole, ln2Head)), g.times(whole, gomath.Ln2-ln2Head))
	series := g.polynomial(r, 1.0/5040, 1.0/720, 1.0/120, 1.0/24, 1.0/6, 1.0/2)
	return g.cast(arith.FPToSI, whole, ir.I32), g.add(r, g.mul(g.mul(r, r), series))
}

func (g *Graph) powerOfTwo(n *Node) *Node {
	return g.floatOf(g.opImm(arith.ShLI, g.opImm(arith.AddI, n, exponentBias), fractionBits))
}

// exp scales in two steps, since 2^n itself may be out of range.
func (g *Graph) exp(x *Node) *Node {
	const vanishes, overflows = -105, 89
	n, p := g.splitExp(g.clamp(x, vanishes, overflows))
	half := g.opImm(arith.ShRSI, n, 1)
	rest := g.op(arith.SubI, n, half)
	halfScaled := g.mul(g.add(p, g.float(1)), g.powerOfTwo(half))
	return g.mul(halfScaled, g.powerOfTwo(rest))
}

// tanh is e / (e + 2) for e = exp(2x) - 1, which keeps its digits near zero.
func (g *Graph) tanh(x *Node) *Node {
	const saturates = 10
	magnitude := g.clamp(g.op(math.AbsF, x), 0, saturates)
	n, p := g.splitExp(g.times(magnitude, 2))
	scale := g.powerOfTwo(n)
	e := g.add(g.mul(scale, p), g.sub(scale, g.float(1)))
	return g.withSignOf(g.op(arith.DivF, e, g.add(e, g.float(2))), x)
}

// log splits x into 2^n × m, with m within a factor of √2 from 1. Then log m is 2 atanh((m - 1) / (m + 1)).
func (g *Graph) log(x *Node) *Node {
	const leastNormal = 0x1p-126
	isSmall := g.less(x, g.float(leastNormal))
	bits := g.bitsOf(g.Select(isSmall, g.times(x, 1<<fractionBits), x))
	n := g.opImm(arith.ShRSI, g.opImm(arith.SubI, bits, int64(gomath.Float32bits(gomath.Sqrt2/2))), fractionBits)
	m := g.floatOf(g.op(arith.SubI, bits, g.opImm(arith.ShLI, n, fractionBits)))
	scaling := g.Select(isSmall, g.word(fractionBits), g.word(0))
	whole := g.cast(arith.SIToFP, g.op(arith.SubI, n, scaling), ir.F32)
	f := g.sub(m, g.float(1))
	s := g.op(arith.DivF, f, g.add(m, g.float(1)))
	square := g.mul(s, s)
	// 2s is f - f × s, and f is exact. So the error of the division reaches only the smaller term.
	tail := g.mul(square, g.polynomial(square, 2.0/9, 2.0/7, 2.0/5, 2.0/3))
	ofM := g.sub(f, g.mul(s, g.sub(f, tail)))
	result := g.add(g.add(ofM, g.times(whole, gomath.Ln2-ln2Head)), g.times(whole, ln2Head))
	result = g.Select(g.less(x, g.float(gomath.Inf(1))), result, x)
	result = g.Select(g.less(x, g.float(0)), g.float(gomath.NaN()), result)
	return g.Select(g.equal(x, g.float(0)), g.float(gomath.Inf(-1)), result)
}

// sine returns the sine of x plus some quarter turns. Past 10^4 its error grows with x, as TOSA allows.
func (g *Graph) sine(x *Node, quarters int64) *Node {
	whole := g.op(math.RoundEven, g.times(x, 2/gomath.Pi))
	r := g.sub(g.sub(x, g.times(whole, halfPiHead)), g.times(whole, halfPiMiddle))
	r = g.clamp(g.sub(r, g.times(whole, gomath.Pi/2-halfPiHead-halfPiMiddle)), -1, 1)
	square := g.mul(r, r)
	sin := g.add(r, g.mul(g.mul(r, square), g.polynomial(square, 1.0/362880, -1.0/5040, 1.0/120, -1.0/6)))
	cos := g.polynomial(square, -1.0/3628800, 1.0/40320, -1.0/720, 1.0/24, -1.0/2, 1)
	quadrant := g.opImm(arith.AddI, g.cast(arith.FPToSI, g.clamp(whole, -1<<30, 1<<30), ir.I32), quarters)
	result := g.Select(g.cast(arith.TruncI, quadrant, ir.I1), cos, sin)
	sign := g.opImm(arith.ShLI, g.opImm(arith.AndI, quadrant, 2), wordBits-2)
	result = g.floatOf(g.op(arith.XOrI, g.bitsOf(result), sign))
	if quarters == 0 {
		return g.Select(g.equal(x, g.float(0)), x, result) // which keeps the sign of a zero
	}
	return result
}

// power is exact for the exponents that models use most.
func (g *Graph) power(x, y *Node) *Node {
	square := g.mul(x, x)
	if y == g.float(2) {
		return square
	}
	result := g.Select(g.equal(y, g.float(2)), square, g.anyPower(x, y))
	return g.Select(g.equal(y, g.float(1)), x, result)
}

func (g *Graph) anyPower(x, y *Node) *Node {
	isWhole := func(v *Node) *Node { return g.equal(g.op(math.Floor, v), v) }
	magnitude, one := g.op(math.AbsF, x), g.float(1)
	result := g.exp(g.mul(y, g.log(magnitude)))
	result = g.Select(g.op(arith.OrI, g.equal(y, g.float(0)), g.equal(magnitude, one)), one, result)
	ofWhole := g.Select(isWhole(g.times(y, 0.5)), result, g.withSignOf(result, x))
	hasNoRoot := g.And(g.less(x, g.float(0)), g.less(g.float(gomath.Inf(-1)), x))
	return g.Select(isWhole(y), ofWhole, g.Select(hasNoRoot, g.float(gomath.NaN()), result))
}

// reciprocal corrects a quotient, which may be off by 2.5 ulp, by its residual. Both factors are split into
// parts of 12 bits, whose products are exact as long as none underflows.
func (g *Graph) reciprocal(x *Node) *Node {
	const safeRange = 0x1p100
	split := func(v *Node) (head, tail *Node) {
		head = g.floatOf(g.opImm(arith.AndI, g.bitsOf(v), -1<<12))
		return head, g.sub(v, head)
	}
	quotient := g.op(arith.DivF, g.float(1), x)
	xHead, xTail := split(x)
	qHead, qTail := split(quotient)
	residual := g.sub(g.float(1), g.mul(xHead, qHead))
	residual = g.sub(residual, g.mul(xHead, qTail))
	residual = g.sub(residual, g.mul(xTail, qHead))
	residual = g.sub(residual, g.mul(xTail, qTail))
	magnitude := g.op(math.AbsF, x)
	isSafe := g.And(g.less(magnitude, g.float(safeRange)), g.less(g.float(1/safeRange), magnitude))
	return g.Select(isSafe, g.add(quotient, g.mul(quotient, residual)), quotient)
}
