package simplify

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/tosa/infer"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// PatternsOf23 returns the rewrites that LLVM 23 added. Canonicalization uses them only from that release on.
func PatternsOf23() []rewrite.Pattern {
	return append(ToPlainOperators(), []rewrite.Pattern{
		{Root: tosa.Cast, Label: "NonNarrowingCastsOptimization", Apply: skipWideningCast},
		{Root: tosa.IntDiv, Apply: dropDivisionByOne},
		{Root: tosa.MaxPool2D, Label: "MaxPool2dIsNoOp", Apply: dropUnitMaxPool},
		{Root: tosa.Select, Apply: dropBroadcastSelect},
		{Root: tosa.Slice, Apply: dropWholeSlice},
		{Root: tosa.Tile, Label: "RemoveBroadcastTileFromBinaryElementwise", Apply: broadcastInPlaceOfTile},
	}...)
}

// ToPlainOperators returns those of PatternsOf23 that replace an operator of the draft by one of TOSA 1.0.
func ToPlainOperators() []rewrite.Pattern {
	patterns := []rewrite.Pattern{
		{Root: tosa.AvgPool2DAdaptive, Label: "AvgPool2dAdaptiveToAvgPool2d", Apply: toPlainPool(tosa.AvgPool2D)},
		{Root: tosa.MaxPool2DAdaptive, Label: "MaxPool2dAdaptiveToMaxPool2d", Apply: toPlainPool(tosa.MaxPool2D)},
		{Root: tosa.RowGather, Label: "RowGatherToGather", Apply: toPlainGather},
		{Root: tosa.AssertEqualShape, Apply: dropTrueAssertion},
		{Root: tosa.Dim, Apply: computeShape},
	}
	for def := range tosa.Operators(tosa.OnShapes) {
		patterns = append(patterns, rewrite.Pattern{Root: def, Apply: computeShape})
	}
	return patterns
}

func onlySince23(patterns []rewrite.Pattern) []rewrite.Pattern {
	for i := range patterns {
		apply := patterns[i].Apply
		patterns[i].Apply = func(rw *rewrite.Rewriter, op *ir.Op) bool { return tosa.IsOf23(op) && apply(rw, op) }
	}
	return patterns
}

// computeShape replaces a shape that constants and types settle. One that is undefined stays, for a check to report.
func computeShape(rw *rewrite.Rewriter, op *ir.Op) bool {
	var known infer.Known
	if !known.Evaluate(op) {
		return false
	}
	sizes, isConstant := known.Constant(op.Result(0))
	if !isConstant || len(sizes) == 0 {
		return false
	}
	rw.Replace(op, tosa.NewConstShape(&rw.Builder, sizes))
	return true
}

func dropTrueAssertion(rw *rewrite.Rewriter, op *ir.Op) bool {
	a, b := op.Operand(0), op.Operand(1)
	isConstant := tosa.ShapeElements(a) != nil && tosa.ShapeElements(b) != nil
	if a != b && (!isConstant || tosa.Check(op, tosa.FromTypes{}, tosa.OfSpecification) != nil) {
		return false
	}
	rw.Erase(op)
	return true
}

// toPlainPool makes attributes of the constant windows of an adaptive pool.
func toPlainPool(plain *ir.OpDef) rewrite.Rewrite {
	return func(rw *rewrite.Rewriter, op *ir.Op) bool {
		if tosa.Check(op, tosa.FromTypes{}, tosa.OfSpecification) != nil {
			return false
		}
		attrs, operands := op.OwnAttrs(), op.Operands().Values()
		for i := len(plain.Operands); i < len(operands); i++ {
			numbers, isConstant := tosa.ShapeValues(operands[i])
			if !isConstant {
				return false
			}
			attrs = append(attrs, ir.With(op.Def.Operands[i].Name, ir.Array(ir.I64, numbers)))
		}
		rw.Replace(op, rw.ValueWith(plain, op.Type(), operands[:len(plain.Operands)], attrs...))
		return true
	}
}

// toPlainGather rewrites a row_gather of single rows. A gather does not take block-scaled tensors.
func toPlainGather(rw *rewrite.Rewriter, op *ir.Op) bool {
	x := tosa.Indexing{Op: op}
	if !isAll(x.RowCount(), 1) || tosa.IsBlockScaled(op.Type().Elem()) {
		return false
	}
	rw.Replace(op, rw.Value(tosa.Gather, op.Type(), x.Values(), x.Indices()))
	return true
}

// skipWideningCast rewrites cast(cast(x)) to cast(x), if the inner one loses nothing and TOSA has the direct one.
func skipWideningCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	inner, ok := op.Operand(0).DefinedBy(tosa.Cast)
	if !ok || tosa.CastsUnsigned(op) || tosa.CastsUnsigned(inner) {
		return false
	}
	x := inner.Operand(0)
	from, to := x.Type().Elem(), op.Type().Elem()
	if !holdsAllOf(inner.Type().Elem(), from) || !ir.CompatibleShapes(x.Type(), op.Type()) {
		return false
	}
	if from != to && !tosa.OperatorOf(tosa.Cast).Types.Takes(tosa.Unknown22, from, to) {
		return false
	}
	rw.Replace(op, rw.Value(tosa.Cast, op.Type(), x))
	return true
}

// holdsAllOf reports whether a type has every value of another of its kind.
func holdsAllOf(wide, narrow *ir.Type) bool {
	switch {
	case wide.IsInteger() && narrow.IsInteger():
		return wide.Signedness() == narrow.Signedness() && wide.Width() >= narrow.Width()
	case narrow.IsFloat() && narrow.IsNumber() && tosa.ElementIndex(narrow) >= 0:
		// Each of TOSA's formats of up to 8 bits fits in both of its formats of 16, except for that of scales.
		isWide := wide == ir.F16 || wide == ir.BF16 || wide == ir.F32
		return wide == narrow || isWide && wide.Width() > narrow.Width() && narrow != tosa.ScaleType()
	default:
		return false
	}
}

func dropDivisionByOne(rw *rewrite.Rewriter, op *ir.Op) bool {
	return isNeutral(op.Operand(1), 1, op.Operand(0), op.Type()) && replaceByInput(rw, op)
}

// dropUnitMaxPool removes a max pool whose windows are single pixels.
// The like for an average is left out: a sum that starts from 0.0 turns -0.0 into 0.0.
func dropUnitMaxPool(rw *rewrite.Rewriter, op *ir.Op) bool {
	unit, pool := tosa.Window{Kernel: 1, Stride: 1, Dilation: 1}, tosa.Pool{Op: op}
	return pool.Window(0) == unit && pool.Window(1) == unit && !tosa.IgnoresNaN(op) && replaceByInput(rw, op)
}

// dropBroadcastSelect removes a choice that is no choice, where the other operands cannot enlarge the chosen one.
func dropBroadcastSelect(rw *rewrite.Rewriter, op *ir.Op) bool {
	choice := tosa.SelectOp{Op: op}
	chosen := choice.OnTrue()
	if isAll(choice.Condition(), 0) {
		chosen = choice.OnFalse()
	} else if chosen != choice.OnFalse() && !isAll(choice.Condition(), 1) {
		return false
	}
	enlarges := func(v *ir.Value) bool { return v != chosen && !broadcastsTo(v.Type(), chosen.Type()) }
	if chosen.Type() != op.Type() || slices.ContainsFunc(op.Operands().Values(), enlarges) {
		return false
	}
	rw.Replace(op, chosen)
	return true
}

// broadcastsTo reports whether each size of t is known to be 1, or that of full.
func broadcastsTo(t, full *ir.Type) bool {
	return t.IsStatic() && full.HasRank() && slices.EqualFunc(t.Shape(), full.Shape(), func(size, whole int64) bool {
		return size == 1 || size == whole
	})
}

// dropWholeSlice removes a slice that takes each axis from its start to its end.
func dropWholeSlice(rw *rewrite.Rewriter, op *ir.Op) bool {
	part, ok := boxOf(tosa.SliceOp{Op: op})
	for axis, size := range op.Operand(0).Type().Shape() {
		ok = ok && part.start[axis] == 0 && part.end(axis, size) == size
	}
	return ok && replaceByInput(rw, op)
}

// broadcastInPlaceOfTile removes a tile of axes of size 1, if its one user broadcasts them to its other operand anyway.
func broadcastInPlaceOfTile(rw *rewrite.Rewriter, op *ir.Op) bool {
	tile, tiled := tosa.TileOp{Op: op}, op.Result(0)
	user, input := tiled.SoleUser(), tile.Input().Type()
	if !tiled.HasOneUse() || !tosa.Has(user, tosa.Broadcasting) || len(tosa.DataOperands(user)) != 2 {
		return false
	}
	place := slices.Index(tosa.DataOperands(user).Values(), tiled)
	multiples, ok := sizesOf(tile.Multiples(), input.Rank())
	if !ok || place < 0 || !input.HasRank() || input.Elem() != op.Type().Elem() {
		return false
	}
	other := user.Operand(1 - place).Type()
	for axis, multiple := range multiples {
		if other.Rank() != input.Rank() || multiple != 1 && (input.Dim(axis) != 1 || other.Dim(axis) != multiple) {
			return false
		}
	}
	rw.SetOperand(user, place, tile.Input())
	rw.Erase(op)
	return true
}

// exceedsListLimit reports whether a concat of so many tensors would break the level of its target.
// LLVM 22 merges concats regardless.
func exceedsListLimit(op *ir.Op, tensors int) bool {
	if tensors <= tosa.MaxListSize8K || !tosa.IsOf23(op) {
		return false
	}
	target, ok := tosa.TargetOf(op)
	return ok && (target.Level == tosa.Level8K || tensors > tosa.MaxListSize)
}
