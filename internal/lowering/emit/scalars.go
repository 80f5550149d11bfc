// Package emit holds what the lowerings of TOSA share: short ways to build
// expressions on single elements, and the tensors that such expressions fill.
package emit

import (
	"errors"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// Emitter makes arith, tensor and linalg operations. Unless a method says so, it folds nothing.
type Emitter struct{ *ir.Builder }

// On returns an Emitter that inserts where b does.
func On(b *ir.Builder) Emitter { return Emitter{b} }

// Op makes an operation whose result has the type of its last operand.
func (b Emitter) Op(def *ir.OpDef, operands ...*ir.Value) *ir.Value {
	return b.Value(def, operands[len(operands)-1].Type(), operands...)
}

// Folded returns what a value that has just been made folds to, which may be that value.
func (b Emitter) Folded(v *ir.Value) *ir.Value { return rewrite.Simplify(b.Builder, v) }

// Constant makes the constant that an attribute holds.
func (b Emitter) Constant(value *ir.Attr) *ir.Value { return arith.NewConstant(b.Builder, value) }

// Int makes an integer constant, or a splat of one.
func (b Emitter) Int(t *ir.Type, n int64) *ir.Value { return arith.NewInt(b.Builder, t, n) }

// Index makes a constant of type index.
func (b Emitter) Index(n int64) *ir.Value { return arith.NewIndex(b.Builder, n) }

// Float makes the float constant that is nearest to x.
func (b Emitter) Float(t *ir.Type, x float64) *ir.Value { return arith.NewFloat(b.Builder, t, x) }

// CmpI compares two integers.
func (b Emitter) CmpI(p arith.IntPredicate, x, y *ir.Value) *ir.Value {
	return arith.NewCmpI(b.Builder, p, x, y)
}

// CmpF compares two floats.
func (b Emitter) CmpF(p arith.FloatPredicate, x, y *ir.Value) *ir.Value {
	return arith.NewCmpF(b.Builder, p, x, y)
}

// IsNaN tests a float.
func (b Emitter) IsNaN(x *ir.Value) *ir.Value { return b.CmpF(arith.UNO, x, x) }

// Select is x where the condition holds, and y elsewhere.
func (b Emitter) Select(condition, x, y *ir.Value) *ir.Value {
	return b.Op(arith.Select, condition, x, y)
}

// Convert applies one of arith's casts.
func (b Emitter) Convert(cast *ir.OpDef, v *ir.Value, elem *ir.Type) *ir.Value {
	return arith.NewCast(b.Builder, cast, v, elem)
}

// Resize extends or truncates an integer or a float, unless it has the width of elem already.
func (b Emitter) Resize(v *ir.Value, elem *ir.Type, unsigned bool) *ir.Value {
	extend, truncate := BySign(unsigned, arith.ExtSI, arith.ExtUI), arith.TruncI
	if elem.IsFloat() {
		extend, truncate = arith.ExtF, arith.TruncF
	}
	switch from := v.Type().Elem().Width(); {
	case from < elem.Width():
		return b.Convert(extend, v, elem)
	case from > elem.Width():
		return b.Convert(truncate, v, elem)
	default:
		return v
	}
}

// Clip keeps an integer between two bounds.
func (b Emitter) Clip(v, low, high *ir.Value, unsigned bool) *ir.Value {
	v = b.Op(BySign(unsigned, arith.MaxSI, arith.MaxUI), low, v)
	return b.Op(BySign(unsigned, arith.MinSI, arith.MinUI), high, v)
}

// Saturate narrows a signed integer to the nearest number that elem holds, read as signed or unsigned.
func (b Emitter) Saturate(v *ir.Value, elem *ir.Type, unsigned bool) *ir.Value {
	low, high := Range(elem, unsigned)
	return b.Resize(b.Clip(v, b.Int(v.Type(), low), b.Int(v.Type(), high), false), elem, false)
}

// ErrInexactRound is the reason why nothing that scales with INEXACT_ROUND is lowered.
var ErrInexactRound = errors.New("INEXACT_ROUND has no one result to lower to: use SINGLE_ROUND, which is within its tolerance")

// ApplyScale is v × multiplier >> shift, rounded, as an i32.
func (b Emitter) ApplyScale(v, multiplier, shift *ir.Value, doubleRound bool) *ir.Value {
	rounding := tosa.SingleRound
	if doubleRound {
		rounding = tosa.DoubleRound
	}
	return b.ValueWith(tosa.ApplyScale, ir.I32, []*ir.Value{v, multiplier, shift}, ir.With("rounding_mode", rounding))
}

// BySign picks one of two ways to treat an integer.
func BySign[T *ir.OpDef | arith.IntPredicate](unsigned bool, ifSigned, ifUnsigned T) T {
	if unsigned {
		return ifUnsigned
	}
	return ifSigned
}
