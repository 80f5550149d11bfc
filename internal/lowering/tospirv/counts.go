package tospirv

import (
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

// This file counts bits. Shaders do that only in words.

// lowWord and highWord take an integer that has no unspecified upper bits.
func (e emitter) lowWord(v *ir.Value) *ir.Value {
	return e.resize(v, v.Type().WithElem(ir.I32), unsigned)
}

func (e emitter) highWord(v *ir.Value) *ir.Value {
	return e.lowWord(e.apply(spirv.ShiftRightLogical, v, e.integer(v.Type(), wordBits)))
}

func (e emitter) ones(v *ir.Value) *ir.Value {
	if e.target.Has(spirv.Kernel) {
		return e.apply(spirv.BitCount, v)
	}
	count := e.apply(spirv.BitCount, e.lowWord(v))
	if v.Type().Elem().Width() > wordBits {
		count = e.apply(spirv.IAdd, count, e.apply(spirv.BitCount, e.highWord(v)))
	}
	return e.resize(count, v.Type(), unsigned)
}

func population(e emitter) error { return e.yield(e.ones(e.read(0, unsigned))) }

// trailingZeros counts the bits that subtracting 1 sets.
func trailingZeros(e emitter) error {
	v := e.operand(0)
	borrowed := e.apply(spirv.BitwiseAnd, e.apply(spirv.ISub, v, e.integer(e.typ, 1)), e.apply(spirv.Not, v))
	if e.isEmulated(0) {
		borrowed = e.mask(borrowed, e.widthOf(0))
	}
	return e.yield(e.ones(borrowed))
}

func leadingZeros(e emitter) error {
	v, width := e.read(0, unsigned), e.widthOf(0)
	switch {
	case !e.target.Offers(spirv.GLFindUMsb):
		// Once the highest one is smeared over the bits below it, the only zeros left are the leading ones.
		for by := 1; by < width; by *= 2 {
			v = e.apply(spirv.BitwiseOr, v, e.apply(spirv.ShiftRightLogical, v, e.integer(e.typ, by)))
		}
		return e.yield(e.apply(spirv.ISub, e.integer(e.typ, width), e.ones(v)))
	case width <= wordBits:
		return e.yield(e.resize(e.wordLeadingZeros(e.lowWord(v), width), e.typ, unsigned))
	default:
		high := e.highWord(v)
		inHigh, inLow := e.wordLeadingZeros(high, wordBits), e.wordLeadingZeros(e.lowWord(v), width)
		return e.yield(e.resize(e.pick(e.test(spirv.IEqual, high, e.integer(high.Type(), 0)), inLow, inHigh),
			e.typ, unsigned))
	}
}

// wordLeadingZeros takes a word that holds an integer of the given width. It does not
// leave 0 and 1 to FindUMsb, which some Vulkan drivers get wrong there.
func (e emitter) wordLeadingZeros(v *ir.Value, width int) *ir.Value {
	t := v.Type()
	one, topBit, all := e.integer(t, 1), e.integer(t, width-1), e.integer(t, width)
	counted := e.apply(spirv.ISub, topBit, e.apply(spirv.GLFindUMsb, v))
	ofSmall := e.apply(spirv.ISub, all, v)
	return e.pick(e.test(spirv.ULessThanEqual, v, one), ofSmall, counted)
}
