package tospirv

import (
	"errors"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

// mostOperands is the number that fma has.
const mostOperands = 3

// reading is how an instruction reads an integer, which matters when that is emulated.
type reading uint8

const (
	lowBits  reading = iota // the upper bits cannot reach the low bits of the result
	signed                  // it must be sign-extended
	unsigned                // it must be zero-extended
	native                  // it is unsigned, and mlir-opt refuses to emulate it
)

// readings has one for each operand.
type readings [mostOperands]reading

// elementwise is the recipe for an operation of one, two or three operands that is one
// instruction: the first of the candidates that the target has.
func elementwise(reads readings, candidates ...*ir.OpDef) recipe {
	return func(e emitter) error {
		var room [mostOperands]*ir.Value
		operands := room[:e.op.NumOperands()]
		for i := range operands {
			if reads[i] == native && e.isEmulated(i) {
				return e.op.Failf("bitwidth emulation is not implemented yet on unsigned op")
			}
			operands[i] = e.read(i, reads[i])
		}
		return e.yield(e.Value(e.choose(candidates...), e.typ, operands...))
	}
}

// direct is elementwise where operands need no extension.
func direct(candidates ...*ir.OpDef) recipe { return elementwise(readings{}, candidates...) }

// both is elementwise where two operands are read alike.
func both(how reading, candidates ...*ir.OpDef) recipe {
	return elementwise(readings{how, how}, candidates...)
}

// orOnBools takes another recipe for i1, which is no integer in SPIR-V.
func (r recipe) orOnBools(logical recipe) recipe {
	return func(e emitter) error {
		if e.op.Operand(0).Type().Elem() == ir.I1 {
			return logical(e)
		}
		return r(e)
	}
}

// withWrapFlags passes on the promise that a result does not overflow, if the target
// can say so. An emulated operation may overflow in its upper bits all the same.
func (r recipe) withWrapFlags() recipe {
	return func(e emitter) error {
		if err := r(e); err != nil || !e.target.Has(spirv.WrapDecoration) || e.isEmulated(0) {
			return err
		}
		for flag, decoration := range map[string]string{"nsw": "no_signed_wrap", "nuw": "no_unsigned_wrap"} {
			if arith.HasFlag(e.op, flag) {
				e.op.Prev().SetNamed(decoration, ir.Unit)
			}
		}
		return nil
	}
}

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
	one := e.integer(v.Type(), 1)
	isOdd := e.test(spirv.IEqual, e.apply(spirv.BitwiseAnd, v, one), one)
	no := e.bits(isOdd.Type(), 0)
	return e.pick(isOdd, e.bits(isOdd.Type(), 1), no)
}

var (
	errNoElements = errors.New("SPIR-V computes with scalars and vectors only")
	errFloat8     = errors.New("SPIR-V can hold 8-bit floats, but not compute with them")
)

// onElements keeps arrays, and 8-bit floats that are held as integers, away from recipes that compute.
func onElements(table recipes) recipes {
	for def, r := range table {
		table[def] = func(e emitter) error {
			switch t := e.op.Operand(0).Type(); {
			case t.IsShaped() && !t.IsVector():
				return errNoElements
			case t.Elem().IsFloat() && !e.operand(0).Type().Elem().IsFloat(), e.op.Type().Elem().IsFloat() && !e.typ.Elem().IsFloat():
				return errFloat8
			default:
				return r(e)
			}
		}
	}
	return table
}
