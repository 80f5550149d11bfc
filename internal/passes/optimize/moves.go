package optimize

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/layout"
)

// relayout is a change of layout that tensors of several shapes can share: a transposition or a regrouping.
type relayout interface {
	// shape returns the new shape of a tensor, if it can take the change.
	shape(old []int64) ([]int64, bool)
	// axis returns the new number of an axis, if that stays one axis.
	axis(old int) (int, bool)
	// on returns the move that gives the change to a tensor which can take it.
	on(old []int64) move
}

// move is a transpose, or a reshape if it has no perms.
type move struct {
	from, to []int64
	perms    []int64
}

func isRearranging(op *ir.Op) bool { return op.Def == tosa.Reshape || op.Def == tosa.Transpose }

// moveOf reads a transpose or a reshape.
func moveOf(op *ir.Op) (move, bool) {
	if op == nil || !isRearranging(op) {
		return move{}, false
	}
	input, t := op.Operand(0).Type(), op.Type()
	if !isPlain(input) || !isPlain(t) || input.Elem() != t.Elem() {
		return move{}, false
	}
	m := move{from: input.Shape(), to: t.Shape()}
	if op.Def == tosa.Reshape {
		return m, input.IsStatic() && t.IsStatic() && input.NumElements() == t.NumElements()
	}
	m.perms = tosa.TransposeOp{Op: op}.Perms()
	return m, len(m.perms) == len(m.from) && slices.Equal(layout.Permute(m.from, m.perms), m.to)
}

func inverse(perms []int64) []int64 {
	if perms == nil {
		return nil
	}
	back := make([]int64, len(perms))
	for axis, from := range perms {
		back[from] = int64(axis)
	}
	return back
}

func (m move) inverse() move { return move{m.to, m.from, inverse(m.perms)} }

// keepsOrder reports whether the elements stay in their order, so that a reshape can do the move.
func (m move) keepsOrder() bool {
	long := slices.DeleteFunc(slices.Clone(m.perms), func(axis int64) bool { return m.from[axis] == 1 })
	return slices.IsSorted(long) && (layout.IsIdentity(m.perms) || ir.CountDynamic(m.from) == 0)
}

func (m move) isIdentity() bool { return m.keepsOrder() && slices.Equal(m.from, m.to) }

// then returns the one move that does m and then another, if there is one.
func (m move) then(next move) (move, bool) {
	switch {
	case m.perms != nil && next.perms != nil:
		return move{m.from, next.to, layout.Permute(m.perms, next.perms)}, true
	case m.keepsOrder() && next.keepsOrder():
		return move{from: m.from, to: next.to}, true
	default:
		return move{}, false
	}
}

// relayout generalizes m to tensors of other shapes.
func (m move) relayout() (relayout, bool) {
	if m.perms != nil {
		return transposition(m.perms), true
	}
	return newRegrouping(m.from, m.to)
}

// emit makes the operation for a move, unless that is the identity.
func (o *optimizer) emit(m move, v *ir.Value) *ir.Value {
	switch t := v.Type().WithShape(m.to); {
	case m.isIdentity():
		return v
	case m.keepsOrder():
		return tosa.NewReshape(&o.Builder, t, v, m.to)
	default:
		return tosa.NewTranspose(&o.Builder, t, v, m.perms)
	}
}

// transposition is the relayout by a permutation.
type transposition []int64

func (t transposition) shape(old []int64) ([]int64, bool) {
	if len(old) != len(t) {
		return nil, false
	}
	return layout.Permute(old, t), true
}

func (t transposition) axis(old int) (int, bool) {
	axis := slices.Index(t, int64(old))
	return axis, axis >= 0
}

func (t transposition) on(old []int64) move { return move{old, layout.Permute(old, t), t} }

// group is a run of axes before a reshape, and the run that holds the same elements after it.
// An axis of size 1 that comes or goes is a group of its own, with an empty run.
type group struct{ from, to []int64 }

// isKept reports whether the group is one axis that stays. It may then have any size.
func (g group) isKept() bool { return len(g.from) == 1 && len(g.to) == 1 }

// regrouping is the relayout by a reshape.
type regrouping []group

// newRegrouping cuts two shapes of equally many elements into the smallest groups. A dynamic size must be kept.
func newRegrouping(from, to []int64) (r regrouping, ok bool) {
	if ir.CountDynamic(from) > 1 {
		return nil, false
	}
	for len(from) > 0 || len(to) > 0 {
		i, j, ok := firstGroup(from, to)
		if !ok {
			return nil, false
		}
		r = append(r, group{from[:i], to[:j]})
		from, to = from[i:], to[j:]
	}
	return r, true
}

// firstGroup returns the lengths of the shortest runs with equally many elements.
func firstGroup(from, to []int64) (i, j int, ok bool) {
	switch {
	case len(from) > 0 && len(to) > 0 && from[0] == to[0]:
		return 1, 1, true
	case len(from) > 0 && from[0] == 1:
		return 1, 0, true
	case len(to) > 0 && to[0] == 1:
		return 0, 1, true
	}
	for i, j = 1, 1; i <= len(from) && j <= len(to) && from[i-1] > 0 && to[j-1] > 0; {
		switch before, after := ir.NumElements(from[:i]), ir.NumElements(to[:j]); {
		case before == after:
			return i, j, true
		case before < after:
			i++
		default:
			j++
		}
	}
	return 0, 0, false
}

func (r regrouping) shape(old []int64) ([]int64, bool) {
	shape := []int64{}
	for _, g := range r {
		if len(old) < len(g.from) {
			return nil, false
		}
		switch run := old[:len(g.from)]; {
		case slices.Contains(run, ir.Dynamic):
			return nil, false
		case g.isKept():
			shape = append(shape, run...)
		case slices.Equal(run, g.from):
			shape = append(shape, g.to...)
		case ir.NumElements(run) == 1:
			shape = append(shape, ones(len(g.to))...)
		default:
			return nil, false
		}
		old = old[len(g.from):]
	}
	return shape, len(old) == 0
}

func (r regrouping) axis(old int) (int, bool) {
	axis := 0
	for _, g := range r {
		if old < len(g.from) {
			return axis, g.isKept()
		}
		old -= len(g.from)
		axis += len(g.to)
	}
	return 0, false
}

func (r regrouping) on(old []int64) move {
	shape, _ := r.shape(old)
	return move{from: old, to: shape}
}
