package kernel

import (
	gomath "math"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/math"
	"tosa-opt/internal/ir"
)

// This file converts between f32 and the floats of 16 bits. It works on their bits, since a device may round its
// own conversions towards zero, and may flush the small numbers of an f16.

const (
	signBit = 1 << 31
	// halfShift is how many more bits of fraction an f32 has than an f16.
	halfShift = 13
	// halfRebias is the difference between the biases of their exponents, at the place of the exponent of an f16.
	halfRebias = (exponentBias - 15) << 10

	halfInfinity, halfNaN = 0x7C00, 0x7E00
	halfLeastNormal       = 0x1p-14
	halfLeast             = 0x1p-24
	halfOverflow          = 0x1p16
)

func (g *Graph) bitsOf(x *Node) *Node {
	if x.def == arith.Bitcast {
		return x.args[0]
	}
	return g.cast(arith.Bitcast, x, ir.I32)
}

func (g *Graph) floatOf(bits *Node) *Node { return g.cast(arith.Bitcast, bits, ir.F32) }

func (g *Graph) isNaN(x *Node) *Node { return g.cast(math.IsNaN, x, ir.I1) }

// withSignOf gives a magnitude the sign of x. The sign bit of the magnitude must be clear.
func (g *Graph) withSignOf(magnitude, x *Node) *Node {
	return g.floatOf(g.op(arith.OrI, g.bitsOf(magnitude), g.opImm(arith.AndI, g.bitsOf(x), signBit)))
}

// roundBits clears the low bits of a float, rounding to the nearest, and to even at a tie.
func (g *Graph) roundBits(x *Node, dropped int64) *Node {
	bits := g.bitsOf(x)
	isOdd := g.opImm(arith.AndI, g.opImm(arith.ShRUI, bits, dropped), 1)
	raised := g.op(arith.AddI, g.opImm(arith.AddI, bits, 1<<(dropped-1)-1), isOdd)
	return g.floatOf(g.opImm(arith.AndI, raised, -1<<dropped))
}

// round returns the number of type t that is nearest to an f32.
func (g *Graph) round(x *Node, t *ir.Type) *Node {
	switch t {
	case ir.BF16:
		return g.Select(g.isNaN(x), g.float(gomath.NaN()), g.roundBits(x, 16))
	case ir.F16:
		magnitude := g.op(math.AbsF, x)
		small := g.times(g.op(math.RoundEven, g.times(magnitude, 1/halfLeast)), halfLeast)
		rounded := g.Select(g.less(magnitude, g.float(halfLeastNormal)), small, g.roundBits(magnitude, halfShift))
		rounded = g.Select(g.less(rounded, g.float(halfOverflow)), rounded, g.float(gomath.Inf(1)))
		return g.Select(g.isNaN(x), x, g.withSignOf(rounded, x))
	default:
		return x
	}
}

// decodeHalf reads the f16 in the low bits of a word.
func (g *Graph) decodeHalf(bits *Node) *Node {
	magnitude := g.opImm(arith.AndI, bits, 1<<15-1)
	isSpecial := g.compare(arith.UGE, magnitude, g.word(halfInfinity))
	rebiased := g.op(arith.AddI, magnitude, g.Select(isSpecial, g.word(2*halfRebias), g.word(halfRebias)))
	normal := g.floatOf(g.opImm(arith.ShLI, rebiased, halfShift))
	small := g.times(g.cast(arith.SIToFP, magnitude, ir.F32), halfLeast)
	isSmall := g.compare(arith.ULT, magnitude, g.word(1<<10))
	return g.withSignOf(g.Select(isSmall, small, normal), g.floatOf(g.opImm(arith.ShLI, bits, 16)))
}

// encodeHalf returns the bits of the f16 that equals x.
func (g *Graph) encodeHalf(x *Node) *Node {
	magnitude := g.op(math.AbsF, x)
	normal := g.opImm(arith.SubI, g.opImm(arith.ShRUI, g.bitsOf(magnitude), halfShift), halfRebias)
	small := g.cast(arith.FPToSI, g.times(magnitude, 1/halfLeast), ir.I32)
	bits := g.Select(g.less(magnitude, g.float(halfLeastNormal)), small, g.opImm(arith.MinSI, normal, halfInfinity))
	sign := g.opImm(arith.AndI, g.opImm(arith.ShRUI, g.bitsOf(x), 16), 1<<15)
	return g.Select(g.isNaN(x), g.word(halfNaN), g.op(arith.OrI, bits, sign))
}
