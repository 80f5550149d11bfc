package tospirv

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

// reading is how an instruction reads an integer, which matters when that is emulated.
type reading uint8

const (
	lowBits  reading = iota // the upper bits cannot reach the low bits of the result
	signed                  // it must be sign-extended
	unsigned                // it must be zero-extended
	native                  // it is unsigned, and mlir-opt refuses to emulate it
)

// widthOf returns the bits in each element of operand i before conversion; for an index, after it.
func (e emitter) widthOf(i int) int {
	if t := e.op.Operand(i).Type().Elem(); t != ir.Index {
		return t.Width()
	}
	return wordBits
}

func (e emitter) isEmulated(i int) bool { return e.widthOf(i) < e.operand(i).Type().Elem().Width() }

// read returns operand i as an integer whose bits all count: extended if it is emulated, and a word if it is a boolean.
func (e emitter) read(i int, how reading) *ir.Value {
	v := e.operand(i)
	switch t := v.Type(); {
	case how == lowBits:
		return v
	case t.Elem() == ir.I1:
		return e.fromBool(v, t.WithElem(ir.I32), how)
	case !e.isEmulated(i) || isExtendedConstant(v, e.widthOf(i), how):
		return v
	case how == signed:
		spare := e.integer(t, t.Elem().Width()-e.widthOf(i))
		return e.apply(spirv.ShiftRightArithmetic, e.apply(spirv.ShiftLeftLogical, v, spare), spare)
	default:
		return e.mask(v, e.widthOf(i))
	}
}

func isExtendedConstant(v *ir.Value, width int, how reading) bool {
	n, ok := arith.IntValue(v)
	if how == signed {
		return ok && (n>>(width-1) == 0 || n>>(width-1) == -1)
	}
	return ok && n>>width == 0
}

// mask keeps the low bits of v.
func (e emitter) mask(v *ir.Value, width int) *ir.Value {
	return e.apply(spirv.BitwiseAnd, v, e.integer(v.Type(), 1<<width-1))
}

// fromBool returns the number of type t that an i1 stands for: 0, and -1 or 1.
func (e emitter) fromBool(v *ir.Value, t *ir.Type, how reading) *ir.Value {
	number := func(n int) *ir.Value {
		if t.Elem().IsFloat() {
			return e.float(t, float64(n))
		}
		return e.integer(t, n)
	}
	if how == signed {
		return e.pick(v, number(-1), number(0))
	}
	zero := number(0)
	return e.pick(v, number(1), zero)
}

// toBool returns the lowest bit of an integer.
func (e emitter) toBool(v *ir.Value) *ir.Value {
	isOdd := e.isOdd(v)
	no := e.bits(isOdd.Type(), 0)
	return e.pick(isOdd, e.bits(isOdd.Type(), 1), no)
}
