package tospirv

import (
	"errors"
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/math"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

// mostOperands is the number that fma has.
const mostOperands = 3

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

var wrapPromises = []struct{ flag, decoration string }{{"nsw", "no_signed_wrap"}, {"nuw", "no_unsigned_wrap"}}

// withWrapFlags passes on the promise that a result does not overflow, if the target
// can say so. An emulated operation may overflow in its upper bits all the same.
func (r recipe) withWrapFlags() recipe {
	return func(e emitter) error {
		if err := r(e); err != nil || !e.target.Has(spirv.WrapDecoration) || e.isEmulated(0) {
			return err
		}
		for _, promise := range wrapPromises {
			if arith.HasFlag(e.op, promise.flag) {
				e.op.Prev().SetNamed(promise.decoration, ir.Unit)
			}
		}
		return nil
	}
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
			case t.Elem().IsFloat() && !e.operand(0).Type().Elem().IsFloat(),
				e.op.Type().Elem().IsFloat() && !e.typ.Elem().IsFloat():
				return errFloat8
			default:
				e.rounds = e.exactEdges && e.hasEmulatedFloatResult() && !slices.Contains(neverRound, def)
				return r(e)
			}
		}
	}
	return table
}

// neverRound are the operations whose result is always a number of their operands' type, and the casts that
// round themselves.
var neverRound = []*ir.OpDef{
	arith.NegF, arith.RemF, arith.MaximumF, arith.MinimumF, arith.MaxNumF, arith.MinNumF, arith.ExtF, arith.TruncF,
	math.AbsF, math.Ceil, math.Floor, math.Round, math.RoundEven, math.Trunc, math.CopySign, math.ClampF,
}

func (e emitter) hasEmulatedFloatResult() bool {
	return e.op.Type().Elem().IsFloat() && e.op.Type().Elem() != e.typ.Elem()
}
