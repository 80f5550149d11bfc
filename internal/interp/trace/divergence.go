package trace

import (
	"slices"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

// Divergence is where the runs of two programs part.
type Divergence struct {
	// Original and Changed are the first operation of each whose result differs while its operands agree.
	// Either is a terminator if its program has every value right, and returns another one.
	Original, Changed *ir.Op
	// Actual and Expected are the tensors that differ there. They are nil if Changed has no counterpart.
	Actual, Expected *interp.Tensor
}

// Diverge follows two tensors that differ back to the cause. It returns nil if a trace lacks its tensor.
func Diverge(original, changed *Trace, expected, actual *interp.Tensor) *Divergence {
	o, c := original.holder(expected), changed.holder(actual)
	if o == nil || c == nil {
		return nil
	}
	if original.hasTwinOf(c) {
		return &Divergence{original.blamed(first(changed.lacking(o))), changed.end(), c.Tensor, o.Tensor}
	}
	o, c = original.descend(o, c)
	lost, strange := first(changed.lacking(o)), original.lacking(c)
	d := &Divergence{Original: original.blamed(lost), Changed: changed.blamed(first(strange))}
	if first(strange) == c {
		d.Actual, d.Expected = c.Tensor, o.Tensor
	} else if counterpart := closest(lost, strange); counterpart != nil {
		d.Changed = changed.blamed(counterpart)
		d.Actual = counterpart.Tensor
		d.Expected = lost.Tensor
	}
	return d
}

func (t *Trace) end() *ir.Op { return t.function.Body().Last() }

func (t *Trace) blamed(v *Value) *ir.Op {
	if v.op() == nil {
		return t.end()
	}
	return v.op()
}

// descend goes back from a value of t and one of another run, for as long as both come from the same operation.
func (t *Trace) descend(own, other *Value) (_, _ *Value) {
	for sameOperation(own, other) {
		i, count := 0, min(len(own.inputs), len(other.inputs))
		for i < count && own.inputs[i].Identical(other.inputs[i].Tensor) {
			i++
		}
		if i == count || t.hasTwinOf(other.inputs[i]) ||
			own.has(other.inputs[i]) && other.has(own.inputs[i]) {
			break // the failure is in the operation, or in the choice of its operand
		}
		own, other = own.inputs[i], other.inputs[i]
	}
	return own, other
}

// has reports whether one of the inputs of v holds the same as a value.
func (v *Value) has(input *Value) bool {
	return slices.ContainsFunc(v.inputs, func(own *Value) bool { return own.Identical(input.Tensor) })
}

// hasTwinOf reports whether t has the same tensor from the same operation, or as an argument.
// A constant does not count: one that has gone wrong is often like another.
func (t *Trace) hasTwinOf(v *Value) bool {
	return slices.ContainsFunc(t.Holding(v.Tensor), func(own *Value) bool {
		return own.Identical(v.Tensor) && (own.op() == nil && v.op() == nil || sameOperation(own, v))
	}) && (v.op() == nil || v.varies)
}

func sameOperation(a, b *Value) bool {
	if a.op() == nil || b.op() == nil || !alike(a.op(), b.op()) || a.Static.Index() != b.Static.Index() {
		return false
	}
	return !runsByElement(a.op()) || UnlikeInBody(a.op(), b.op()) == nil
}

func alike(a, b *ir.Op) bool { return a.Def == b.Def && a.SameAttrs(b) }

// UnlikeInBody returns the first operation inside b that is not like the one at its place in a.
// It returns nil if there is none, or if a and b are not alike themselves.
func UnlikeInBody(a, b *ir.Op) *ir.Op {
	if !alike(a, b) {
		return nil
	}
	inside := slices.Collect(a.Nested())
	for i, op := range slices.Collect(b.Nested()) {
		if i >= len(inside) || !alike(inside[i], op) {
			return op
		}
	}
	return nil
}

// lacking returns a value of another run and its ancestors, as far back as t does not have them, in their order.
// It passes over what is constant, if the value is not: passes fold and rearrange constants all the time.
func (t *Trace) lacking(v *Value) []*Value {
	found, seen := []*Value{v}, map[*Value]bool{v: true}
	for i := 0; i < len(found); i++ {
		for _, input := range found[i].inputs {
			if !seen[input] && input.varies && input.op() != nil && len(t.Holding(input.Tensor)) == 0 {
				seen[input] = true
				found = append(found, input)
			}
		}
	}
	slices.SortFunc(found, func(a, b *Value) int { return a.Order - b.Order })
	return found
}

func first(values []*Value) *Value { return values[0] }

// closest returns the candidate that differs from v in the fewest elements, among those of its type, or nil.
func closest(v *Value, candidates []*Value) (best *Value) {
	fewest := v.Len() + 1
	for _, candidate := range candidates {
		if candidate.Elem != v.Elem || !slices.Equal(candidate.Shape, v.Shape) {
			continue
		}
		if d := interp.Compare(candidate.Tensor, v.Tensor, interp.Tolerance{}); d != nil && d.Count < fewest {
			best, fewest = candidate, d.Count
		}
	}
	return best
}
