package quant

import (
	"errors"
	"math"
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/syntax"
)

var (
	floats    = scalarOrTensor("floating-point", (*ir.Type).IsFloat)
	quantized = scalarOrTensor("quantized type", isQuantized)
	stored    = scalarOrTensor("signless integer or quantized type", func(t *ir.Type) bool {
		return t.IsSignless() || isQuantized(t)
	})
)

// The casts: from real numbers to quantized ones, back, and between quantized numbers and the integers that they store.
var (
	QCast = cast("qcast", floats, quantized)
	DCast = cast("dcast", quantized, floats)
	SCast = cast("scast", stored, stored)
)

func isQuantized(t *ir.Type) bool {
	return t.Name() == uniformName || t.Name() == anyName || t.Name() == calibratedName
}

func scalarOrTensor(summary string, holds func(*ir.Type) bool) *ir.TypeConstraint {
	return &ir.TypeConstraint{
		Summary: "scalar or tensor of " + summary, Holds: func(t *ir.Type) bool {
			return holds(t) || t.IsTensor() && holds(t.Elem())
		},
	}
}

func cast(name string, from, to *ir.TypeConstraint) *ir.OpDef {
	return ir.Define(ir.OpDef{
		Name:     "quant." + name,
		Operands: ir.Slots(from, "input"),
		Results:  ir.Slots(to, "result"),
		Traits:   ir.Pure,
		Syntax:   syntax.Cast,
		Verify: func(op *ir.Op) error {
			if err := checkCast(op.Operand(0).Type(), op.Type()); err != nil {
				return op.Errorf("%v", err)
			}
			return nil
		},
	})
}

func checkCast(from, to *ir.Type) error {
	container, plain := from, to.Elem()
	if isQuantized(plain) {
		container, plain = to, from.Elem()
	}
	switch expressed := expressedOf(container.Elem()); {
	case from.IsTensor() != to.IsTensor() || from.HasRank() != to.HasRank() || !slices.Equal(from.Shape(), to.Shape()):
		return errors.New("failed to verify that input and result are both scalars or both tensors with matching shape")
	case isQuantized(from.Elem()) == isQuantized(to.Elem()):
		return errors.New("failed to verify that input must be integer and result must be quantized, or vice versa")
	case plain.IsFloat() && plain != expressed:
		return errors.New("expressed type in quantized type expected to match float type")
	case !plain.IsFloat() && plain.Width() != container.Storage().Width():
		return errors.New("storage type in quantized type expected to match integer type")
	default:
		return checkContainer(container)
	}
}

// checkContainer checks that a scalar or a tensor has as many elements as the scales of its type are for.
func checkContainer(t *ir.Type) error {
	switch u, c := UniformOf(t), SubChannelOf(t); {
	case c != nil && !t.IsTensor():
		return errors.New("scalar types may not use sub-channel quantization")
	case c != nil && !t.HasRank():
		return errors.New("tensor containing the sub-channel quantized type must be ranked")
	case c != nil && slices.Contains(t.Shape(), 0):
		return errors.New("tensor dimension size of zero is not allowed with sub-channel quantization")
	case c != nil:
		return c.Fit(t.Shape())
	case u == nil || u.Axis == PerTensor:
		return nil
	case !t.IsTensor():
		return errors.New("scalar types may not use per-axis quantization")
	case t.HasRank() && u.Axis >= int64(t.Rank()):
		return errors.New("quantized dimension must be less than tensor rank")
	case t.HasRank() && !ir.CompatibleDims(t.Dim(int(u.Axis)), int64(len(u.Scales))):
		return errors.New("quantized dimension size does not match number of scales")
	default:
		return nil
	}
}

// There is no fold of dcast(qcast(x)) to x, which would take away the rounding that the pair is written for.
func init() {
	rewrite.Register(rewrite.Rules{Dialect: "quant", Folds: map[*ir.OpDef]rewrite.Fold{
		SCast: undoing(SCast, func(*ir.Type) bool { return true }),
		QCast: undoing(DCast, survivesDequantizing),
	}})
}

// undoing returns the fold of a cast that gives back what another was given.
func undoing(first *ir.OpDef, isExact func(*ir.Type) bool) rewrite.Fold {
	return func(op *ir.Op) rewrite.Folded {
		if inner, ok := op.Operand(0).DefinedBy(first); ok &&
			inner.Operand(0).Type() == op.Type() && isExact(op.Type()) {
			return rewrite.ToValue(inner.Operand(0))
		}
		return rewrite.NoFold
	}
}

// survivesDequantizing reports whether every integer that t can store is nearest to its own real number.
func survivesDequantizing(t *ir.Type) bool {
	const bitsLostToRounding = 3
	c := BlocksOf(t, 0)
	if c == nil || !c.Expressed.IsNumber() ||
		c.Storage != WholeRange(c.Storage.Type.Width(), c.Storage.Type.IsUnsigned()) {
		return false
	}
	expressed, width := c.Expressed.Scalar(), c.Storage.Type.Width()
	return width+bitsLostToRounding <= expressed.Format.FractionBits &&
		slices.Min(c.ZeroPoints) >= c.Storage.Min && slices.Max(c.ZeroPoints) <= c.Storage.Max &&
		slices.Min(c.Scales) >= expressed.Format.SmallestNormal() &&
		math.Ldexp(slices.Max(c.Scales), width) <= expressed.Float(expressed.Format.Largest())
}
