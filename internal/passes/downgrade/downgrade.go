// Package downgrade spells what only the draft of TOSA 1.1 has with the operators and types of TOSA 1.0.
package downgrade

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/tosa/simplify"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/rewrite"
)

// Passes are the passes of this package.
var Passes = passes.Catalog{{
	Name:           "tosa-downgrade-1-1-to-1-0",
	Class:          "TosaDowngrade1p1To1p0Pass",
	InterpretsTOSA: true,
	Summary:        "Spell operations of the draft of TOSA 1.1 in TOSA 1.0, where that has an equal",
	Anchor:         passes.OnFunction,
	New:            func(passes.Options) (passes.Run, error) { return passes.Greedily(Patterns()), nil },
}}

// Patterns returns the rewrites of the pass. Each keeps every value.
func Patterns() []rewrite.Pattern {
	return append([]rewrite.Pattern{
		{Root: tosa.Cast, Apply: widenBoolean},
		{Root: tosa.Cast, Apply: compareWithZero},
		{Root: tosa.Gather, Apply: indexBytes},
		{Root: tosa.Scatter, Apply: indexBytes},
		{Root: tosa.MatMulT, Apply: transposeSecondFactor},
	}, simplify.ToPlainOperators()...)
}

func isCast(op *ir.Op, from, to *ir.Type) bool {
	return op.Operand(0).Type().Elem() == from && op.Type().Elem() == to
}

// widenBoolean casts a boolean to f32 by way of i8.
func widenBoolean(rw *rewrite.Rewriter, op *ir.Op) bool {
	if !isCast(op, ir.I1, ir.F32) {
		return false
	}
	bytes := rw.Value(tosa.Cast, op.Type().WithElem(ir.I8), op.Operand(0))
	rw.Replace(op, rw.Value(tosa.Cast, op.Type(), bytes))
	return true
}

// compareWithZero rewrites a cast of f32 to a boolean to not(x == 0).
// mlir-opt casts by way of i8, which rounds 0.25 to false.
func compareWithZero(rw *rewrite.Rewriter, op *ir.Op) bool {
	if !isCast(op, ir.F32, ir.I1) {
		return false
	}
	x := op.Operand(0)
	var zero *ir.Value
	if t := x.Type(); t.HasRank() {
		zero = tosa.NewConst(&rw.Builder, ir.Splat(t.WithShape(slices.Repeat([]int64{1}, t.Rank())), 0))
	} else {
		// A constant needs a rank, so x - x stands in for zero. It is NaN only if x is infinite or NaN, and then
		// the comparison is false, as it should be.
		zero = rw.Value(tosa.Sub, t, x, x)
	}
	isZero := rw.Value(tosa.Equal, op.Type(), x, zero)
	rw.Replace(op, rw.Value(tosa.LogicalNot, op.Type(), isZero))
	return true
}

// indexBytes gathers or scatters booleans as i8. No type of TOSA 1.0 goes with indices of i64.
func indexBytes(rw *rewrite.Rewriter, op *ir.Op) bool {
	x := tosa.Indexing{Op: op}
	if x.Values().Type().Elem() != ir.I1 || x.Indices().Type().Elem() != ir.I32 {
		return false
	}
	operands := op.Operands().Values()
	for i, v := range operands {
		if v != x.Indices() {
			operands[i] = tosa.NewCast(&rw.Builder, v, ir.I8)
		}
	}
	bytes := rw.Value(op.Def, op.Type().WithElem(ir.I8), operands...)
	rw.Replace(op, rw.Value(tosa.Cast, op.Type(), bytes))
	return true
}

// transposeSecondFactor rewrites a matmul_t to a matmul. That does not broadcast, so a shared matrix is tiled,
// and TOSA 1.0 needs the number of copies as a constant.
func transposeSecondFactor(rw *rewrite.Rewriter, op *ir.Op) bool {
	m := tosa.MatMulOp{Op: op}
	a, b := m.A().Type(), m.B().Type()
	isInV1 := tosa.OperatorOf(tosa.MatMul).Types.Takes(tosa.Draft, a.Storage(), b.Storage(), op.Type().Storage())
	if !a.HasRank() || !b.HasRank() || !isInV1 || tosa.IsBlockScaled(a.Elem()) || tosa.IsBlockScaled(b.Elem()) {
		return false
	}
	batches, own := a.Dim(0), b.Dim(0)
	if own == ir.Dynamic || own == 1 && batches == ir.Dynamic {
		return false
	}
	second := tosa.NewTranspose(&rw.Builder, nil, m.B(), []int64{0, 2, 1})
	if own == 1 && batches != 1 {
		tiled := b.WithShape([]int64{batches, b.Dim(2), b.Dim(1)})
		second = rw.Value(tosa.Tile, tiled, second, tosa.NewConstShape(&rw.Builder, []int64{batches, 1, 1}))
	}
	rw.Replace(op, rw.Value(tosa.MatMul, op.Type(), m.A(), second, m.AZP(), m.BZP()))
	return true
}
