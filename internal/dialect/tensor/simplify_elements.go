package tensor

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// denseOf returns the value of a dense constant whose elements have the type that v says, and otherwise nil.
func denseOf(v *ir.Value) *ir.Elements {
	if a := v.Constant(); a.Is(ir.DenseAttr) && a.Type().Elem() == v.Type().Elem() {
		return a.Elements()
	}
	return nil
}

// ConstantAxis returns the axis that a Dim asks for, if that is a constant and the tensor has it.
func ConstantAxis(dim *ir.Op) (int, bool) {
	axis := SizeOf(dim.Operand(1)).N
	return int(axis), axis >= 0 && axis < int64(dim.Operand(0).Type().Rank())
}

func foldDim(op *ir.Op) rewrite.Folded {
	source := op.Operand(0)
	axis, ok := ConstantAxis(op)
	if !ok {
		return rewrite.NoFold
	}
	if size := source.Type().Dim(axis); size != ir.Dynamic {
		return rewrite.ToConstant(ir.Int(ir.Index, size))
	}
	if generate, ok := source.DefinedBy(Generate); ok {
		return rewrite.ToValue(DeclaredSizes(generate)[axis].Value)
	}
	if slice, ok := source.DefinedBy(ExtractSlice); ok && slice.Operand(0).Type().Rank() == source.Type().Rank() {
		return rewrite.ToValue(SliceOp{slice}.Box().Sizes[axis].Value)
	}
	if sharper, ok := Uncast(source); ok {
		op.SetOperand(0, sharper)
		return rewrite.InPlace
	}
	return rewrite.NoFold
}

func foldRank(op *ir.Op) rewrite.Folded {
	if t := op.Operand(0).Type(); t.HasRank() {
		return rewrite.ToConstant(ir.Int(ir.Index, int64(t.Rank())))
	}
	return rewrite.NoFold
}

// dimOfInsertion asks the destination of an insertion for the size.
func dimOfInsertion(rw *rewrite.Rewriter, op *ir.Op) bool {
	def := op.Operand(0).Op()
	if def == nil || def.Def != Insert && def.Def != InsertSlice {
		return false
	}
	rw.SetOperand(op, 0, def.Operand(1))
	return true
}

// dimOfReshape reads the size from the shape operand.
func dimOfReshape(rw *rewrite.Rewriter, op *ir.Op) bool {
	reshape, ok := op.Operand(0).DefinedBy(Reshape)
	if !ok {
		return false
	}
	size := NewExtract(&rw.Builder, reshape.Operand(1), op.Operand(1))
	if size.Type() != ir.Index {
		size = rw.Value(arith.IndexCast, ir.Index, size)
	}
	rw.Replace(op, size)
	return true
}

// dimOfEmpty rewrites the size of an empty tensor to the operand that gives it.
func dimOfEmpty(rw *rewrite.Rewriter, op *ir.Op) bool {
	empty, isEmpty := op.Operand(0).DefinedBy(Empty)
	axis, ok := ConstantAxis(op)
	if !ok || !isEmpty {
		return false
	}
	rw.Replace(op, DeclaredSizes(empty)[axis].Materialize(&rw.Builder))
	return true
}

// flatIndex returns the row-major place of constant indices, if they lie inside a static shape.
func flatIndex(indices ir.Uses, shape []int64) (place int, ok bool) {
	for axis, size := range shape {
		index := SizeOf(indices[axis].Value()).N
		if index < 0 || index >= size {
			return 0, false
		}
		place = place*int(size) + int(index)
	}
	return place, true
}

func foldExtract(op *ir.Op) rewrite.Folded {
	source, indices := op.Operand(0), op.Operands()[1:]
	place, inside := flatIndex(indices, source.Type().Shape())
	if elements := denseOf(source); elements != nil && (inside || elements.IsSplat()) && op.Type().IsNumber() {
		return rewrite.ToConstant(ir.Number(op.Type(), elements.Bits(place)))
	}
	if list, ok := source.DefinedBy(FromElements); ok && inside {
		return rewrite.ToValue(list.Operand(place))
	}
	if insert, ok := source.DefinedBy(Insert); ok && slices.Equal(insert.Operands()[2:].Values(), indices.Values()) {
		return rewrite.ToValue(insert.Operand(0))
	}
	return rewrite.NoFold
}

// foldInsert drops the insertion of an element that a splat has already.
func foldInsert(op *ir.Op) rewrite.Folded {
	if element := op.Operand(0).Constant(); element != nil && element == op.Operand(1).Constant().SplatValue() {
		return rewrite.ToValue(op.Operand(1))
	}
	return rewrite.NoFold
}

func isNumber(v *ir.Value) bool { return v.Type().IsNumber() && v.Constant().SplatValue() != nil }

func foldFromElements(op *ir.Op) rewrite.Folded {
	for i := range op.NumOperands() {
		if !isNumber(op.Operand(i)) {
			return rewrite.NoFold
		}
	}
	return rewrite.ToConstant(ir.DenseOf(op.Type(), func(i int) uint64 { return op.Operand(i).Constant().Bits() }))
}

func foldSplat(op *ir.Op) rewrite.Folded {
	if !isNumber(op.Operand(0)) || !op.Type().IsStatic() {
		return rewrite.NoFold
	}
	return rewrite.ToConstant(ir.Splat(op.Type(), op.Operand(0).Constant().Bits()))
}

// extractOfIndexCast rewrites extract(index_cast(x)) to index_cast(extract(x)).
func extractOfIndexCast(rw *rewrite.Rewriter, op *ir.Op) bool {
	cast, ok := op.Operand(0).DefinedBy(arith.IndexCast)
	if !ok || !cast.Operand(0).Type().HasRank() {
		return false
	}
	rw.Replace(op, rw.Value(arith.IndexCast, op.Type(),
		NewExtract(&rw.Builder, cast.Operand(0), op.Operands()[1:].Values()...)))
	return true
}

// extractOfGenerate computes the one element that is read.
func extractOfGenerate(rw *rewrite.Rewriter, op *ir.Op) bool {
	generate, ok := op.Operand(0).DefinedBy(Generate)
	if !ok || !generate.IsPure() {
		return false
	}
	body, copies := generate.Body(), ir.Mapping{}
	for i, index := range body.Args() {
		copies[index] = op.Operand(i + 1)
	}
	for inner := body.First(); inner != body.Last(); inner = inner.Next() {
		rw.Clone(inner, copies)
	}
	rw.Replace(op, copies.Lookup(body.Last().Operand(0)))
	return true
}
