package reduce

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// isWeights reports whether op is a constant tensor of numbers. Its elements may have been left out of the file.
func isWeights(op *ir.Op) bool {
	if !op.Has(ir.Constant) || !op.Type().IsTensor() || !op.Attr(0).IsElements() {
		return false
	}
	t := op.Attr(0).Type()
	return t.IsStatic() && t.NumElements() > 0 && t.Storage().IsNumber()
}

// choice picks the one element that is to stand for all of a constant, or finds none that is simpler.
// Zero is the simplest, then one, then any other number.
type choice func(values *ir.Attr) (bits uint64, ok bool)

func fill(choose choice) func(*ir.Op) edit {
	return func(op *ir.Op) edit {
		if !isWeights(op) {
			return nil
		}
		bits, ok := choose(op.Attr(0))
		if !ok {
			return nil
		}
		return func(*editor) { op.SetAttr(0, ir.Splat(op.Attr(0).Type(), bits)) }
	}
}

func isAll(values *ir.Attr, bits uint64) bool { return values == ir.Splat(values.Type(), bits) }

func isVaried(values *ir.Attr) bool { return values.Elements() != nil && !values.Elements().IsSplat() }

func zero(values *ir.Attr) (uint64, bool) { return 0, !isAll(values, 0) }

func one(values *ir.Attr) (uint64, bool) {
	bits := values.Type().Scalar().One()
	return bits, !isAll(values, 0) && !isAll(values, bits)
}

func first(values *ir.Attr) (uint64, bool) {
	if !isVaried(values) {
		return 0, false
	}
	return values.Elements().Bits(0), true
}

// extreme picks a NaN, or else the element that is furthest in one direction, since most errors lie at the
// ends of a range.
func extreme(direction scalar.Order) choice {
	return func(values *ir.Attr) (uint64, bool) {
		best, ok := first(values)
		t, elements := values.Type().Scalar(), values.Elements()
		for i := 1; ok && i < elements.Len(); i++ {
			if x := elements.Bits(i); t.Order(x, best) == direction || t.Order(x, x) == scalar.Unordered {
				best = x
			}
		}
		return best, ok
	}
}

// clearHalves makes zeros of either half of the elements that are not, to find the few that matter.
func clearHalves(module *ir.Op) (edits []edit) {
	for op := range module.Nested() {
		if !isWeights(op) || !isVaried(op.Attr(0)) {
			continue
		}
		elements := op.Attr(0).Elements()
		if middle, ok := middleOfNonZeros(elements); ok {
			edits = append(edits, clearRange(op, 0, middle), clearRange(op, middle, elements.Len()))
		}
	}
	return edits
}

// middleOfNonZeros returns an index that has half of them before it, if there are at least two.
func middleOfNonZeros(elements *ir.Elements) (middle int, ok bool) {
	count := 0
	for i := range elements.Len() {
		if elements.Bits(i) != 0 {
			count++
		}
	}
	for before := 0; before < count/2; middle++ {
		if elements.Bits(middle) != 0 {
			before++
		}
	}
	return middle, count > 1
}

func clearRange(op *ir.Op, start, end int) edit {
	return func(*editor) {
		elements := op.Attr(0).Elements()
		op.SetAttr(0, ir.DenseOf(elements.Type(), func(i int) uint64 {
			if start <= i && i < end {
				return 0
			}
			return elements.Bits(i)
		}))
	}
}

// mergeConstants replaces each constant by an equal one earlier in its block.
func mergeConstants(module *ir.Op) []edit {
	type key struct {
		block  *ir.Block
		values *ir.Attr
		result *ir.Type
	}
	earliest := map[key]*ir.Op{}
	return atEach(func(op *ir.Op) edit {
		if !op.Has(ir.Constant) || op.Attr(0).Resource() == ir.Elided {
			return nil
		}
		k := key{op.Block(), op.Attr(0), op.Type()}
		if equal := earliest[k]; equal != nil {
			return func(e *editor) { e.replace(op, equal.Result(0)) }
		}
		earliest[k] = op
		return nil
	})(module)
}
