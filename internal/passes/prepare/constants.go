package prepare

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/tosa/simplify"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/scalar"
	"tosa-opt/internal/support/layout"
)

// reducers combine two elements of each reduction.
var reducers = map[*ir.OpDef]scalar.Kernel{
	tosa.ReduceAll:     scalar.AndI,
	tosa.ReduceAny:     scalar.OrI,
	tosa.ReduceMax:     scalar.Maximum,
	tosa.ReduceMin:     scalar.Minimum,
	tosa.ReduceProduct: scalar.MulI,
	tosa.ReduceSum:     scalar.AddI,
}

// constantPatterns compute whole constants, which costs more than a fold may. They leave
// a constant that has other users, since the model would then hold its weights twice.
func constantPatterns(reduceShared bool) []rewrite.Pattern {
	patterns := []rewrite.Pattern{{Root: tosa.Reciprocal, Apply: invertConstant},
		{Root: tosa.Transpose, Apply: transposeConstant}}
	for def := range tosa.Operators(tosa.Reducing) {
		patterns = append(patterns, rewrite.Pattern{Root: def, Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
			return (reduceShared || op.Operand(0).HasOneUse()) && reduceConstant(rw, tosa.Reduction{Op: op})
		}})
	}
	return append(patterns, simplify.Patterns...)
}

func invertConstant(rw *rewrite.Rewriter, op *ir.Op) bool {
	input := op.Operand(0)
	elements, t := denseConst(input), op.Type()
	if elements == nil || elements.Type() != t || !t.Elem().IsFloat() || !input.HasOneUse() {
		return false
	}
	return replaceByConst(rw, op, ir.DenseOf(t, func(i int) uint64 {
		inverse, _ := scalar.Reciprocal(scalar.Same(t.Scalar()), elements.Bits(i), 0, 0)
		return inverse
	}))
}

func transposeConstant(rw *rewrite.Rewriter, op *ir.Op) bool {
	transpose := tosa.TransposeOp{Op: op}
	input, perms := transpose.Input(), transpose.Perms()
	if !input.HasOneUse() || !isTransposable(input.Constant()) {
		return false
	}
	values, made := input.Constant(), op.Type()
	if values.Is(ir.ResourceAttr) {
		values, made = values.Resource().As(values.Type().WithElem(values.Type().Storage())), made.WithElem(made.Storage())
	}
	t, elements := values.Type(), values.Elements()
	if t.Rank() != len(perms) || t.WithShape(layout.Permute(t.Shape(), perms)) != made {
		return false
	}
	if values.Is(ir.ResourceAttr) && t.Scalar().Width%8 != 0 { // a blob may have set the spare bits
		elements = ir.DenseOf(t, elements.Bits).Elements()
	}
	rw.Replace(op, tosa.NewConstant(&rw.Builder, elements.Transposed(perms), op.Type()))
	return true
}

// isTransposable reports whether a is a resource, or a dense constant of a kind that mlir-opt transposes.
// Taking others too would be sound, but would change the output.
func isTransposable(a *ir.Attr) bool {
	if a.Elements() == nil {
		return false
	}
	elem := a.Type().Elem()
	isWord := elem.IsSignless() && slices.Contains([]int{8, 16, 32, 64}, elem.Width())
	return a.Is(ir.ResourceAttr) || isWord || elem == ir.I1 || elem.IsFloat()
}

// reduceConstant reduces integers only, since the order of a float reduction is the back end's to choose.
func reduceConstant(rw *rewrite.Rewriter, op tosa.Reduction) bool {
	elements, t, axis := denseConst(op.Input()), op.Type(), op.Axis()
	if elements == nil || !elements.Type().Elem().IsInteger() || elements.Len() == 0 ||
		axis < 0 || axis >= elements.Type().Rank() {
		return false
	}
	shape := slices.Clone(elements.Type().Shape())
	count, stride := int(shape[axis]), int(ir.NumElements(shape[axis+1:]))
	shape[axis] = 1
	if elements.Type().WithShape(shape) != t {
		return false
	}
	kernel := reducers[op.Def]
	combine := func(a, b uint64) uint64 {
		combined, _ := kernel(scalar.Same(t.Scalar()), a, b, 0)
		return combined
	}
	if elements.IsSplat() {
		return replaceByConst(rw, op.Op, ir.Splat(t, combineCopies(elements.Bits(0), count, combine)))
	}
	return replaceByConst(rw, op.Op, ir.DenseOf(t, func(i int) uint64 {
		first := i/stride*stride*count + i%stride
		total := elements.Bits(first)
		for step := 1; step < count; step++ {
			total = combine(total, elements.Bits(first+step*stride))
		}
		return total
	}))
}

// combineCopies reduces count copies of x by doubling, since a splat can be of any size.
func combineCopies(x uint64, count int, combine func(a, b uint64) uint64) uint64 {
	if count == 1 {
		return x
	}
	half := combineCopies(x, count/2, combine)
	if count%2 == 0 {
		return combine(half, half)
	}
	return combine(combine(half, half), x)
}

// denseConst returns the elements of a tosa.const that holds them itself, and otherwise nil.
func denseConst(v *ir.Value) *ir.Elements {
	if _, ok := v.DefinedBy(tosa.Const); !ok || !v.Constant().Is(ir.DenseAttr) {
		return nil
	}
	return v.Constant().Elements()
}

func replaceByConst(rw *rewrite.Rewriter, op *ir.Op, values *ir.Attr) bool {
	rw.Replace(op, tosa.NewConst(&rw.Builder, values))
	return true
}
