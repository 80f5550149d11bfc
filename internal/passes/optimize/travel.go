package optimize

import (
	"cmp"
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// A zone is a connected set of operations that are indifferent to layout. Giving it the layout from the other side
// of a transpose or a reshape on its border removes that one, and all like it, but needs a move wherever the border
// has none. A zone is changed only if that leaves fewer operations.

// mostTrials is how many layouts are tried on one operation in a round, which keeps the time linear.
const mostTrials = 6

type zone struct {
	change relayout
	// ops are in the order of their block.
	ops []*ir.Op
	has map[*ir.Op]bool
}

// travel tries the layout on the other side of each transpose and reshape. It reports whether it changed any.
func (o *optimizer) travel() (changed bool) {
	ops := slices.Collect(o.function.Nested())
	for i, op := range ops {
		op.Mark = int32(i)
	}
	tried := map[*ir.Op][]string{} // the layouts that each operation has been offered
	attempt := func(seed *ir.Op, m move) {
		change, ok := m.relayout()
		if !ok || seed == nil {
			return
		}
		z := growZone(seed, change, tried)
		if o.changeIfShorter(z) || o.changeIfShorter(z.between()) {
			changed = true
		}
	}
	for _, op := range ops {
		if m, ok := moveOf(op); ok && op.Block() != nil {
			attempt(op.Operand(0).Op(), m)
		}
		if m, ok := moveOf(op); ok && op.Block() != nil && op.IsUsed() {
			attempt(someUser(op.Result(0)), m.inverse())
		}
	}
	return changed
}

// someUser returns an indifferent operation that uses v, or nil.
func someUser(v *ir.Value) *ir.Op {
	for use := range v.Uses() {
		if len(laidOutOperands(use.Owner())) > 0 {
			return use.Owner()
		}
	}
	return nil
}

// growZone collects the operations around a seed that accept a change, and have not been offered it yet.
func growZone(seed *ir.Op, change relayout, tried map[*ir.Op][]string) zone {
	z, key := zone{change: change, has: map[*ir.Op]bool{}}, fmt.Sprint(change)
	admit := func(op *ir.Op) {
		if op == nil || op.Block() != seed.Block() || len(tried[op]) == mostTrials || slices.Contains(tried[op], key) ||
			!accepts(op, change) {
			return
		}
		tried[op] = append(tried[op], key)
		z.has[op] = true
		z.ops = append(z.ops, op)
	}
	admit(seed)
	spread := map[*ir.Value]bool{}
	for i := 0; i < len(z.ops); i++ {
		for _, v := range append(laidOutOperands(z.ops[i]).Values(), z.ops[i].Result(0)) {
			admit(v.Op())
			// The users of a move on the border go together, since it is removed only if they all change.
			if !spread[v] && v.Op() != nil && (z.has[v.Op()] || isRearranging(v.Op())) {
				spread[v] = true
				for use := range v.Uses() {
					admit(use.Owner())
				}
			}
		}
	}
	slices.SortFunc(z.ops, func(a, b *ir.Op) int { return cmp.Compare(a.Mark, b.Mark) })
	return z
}

// between returns the part of a zone that lies on a path from one move to another.
func (z zone) between() zone {
	isFed := map[*ir.Op]bool{}
	for _, op := range z.ops {
		isFed[op] = slices.ContainsFunc(laidOutOperands(op).Values(), func(v *ir.Value) bool {
			_, merges := z.entering(v)
			return isFed[v.Op()] || merges && !z.has[v.Op()]
		})
	}
	part := zone{change: z.change, has: map[*ir.Op]bool{}}
	for _, op := range slices.Backward(z.ops) {
		for use := range op.Result(0).Uses() {
			if _, merges := z.leaving(use); isFed[op] && (merges || part.has[use.Owner()]) {
				part.has[op] = true
			}
		}
	}
	part.ops = slices.DeleteFunc(slices.Clone(z.ops), func(op *ir.Op) bool { return !part.has[op] })
	return part
}

// entering returns the move that brings a value into the zone. If that merges with the move that defines the value,
// it starts at the input of that one.
func (z zone) entering(v *ir.Value) (m move, merges bool) {
	m = z.change.on(v.Type().Shape())
	if earlier, ok := moveOf(v.Op()); ok && !m.isIdentity() {
		if both, ok := earlier.then(m); ok {
			return both, true
		}
	}
	return m, false
}

// leaving returns the move that takes a value out of the zone for a use. If the user is a move that merges with
// it, it ends at the result of that one.
func (z zone) leaving(use *ir.Use) (m move, merges bool) {
	m = z.change.on(use.Value().Type().Shape()).inverse()
	if later, ok := moveOf(use.Owner()); ok {
		if both, ok := m.then(later); ok {
			return both, true
		}
	}
	return m, false
}

// inputs returns the values that enter the zone, with the number of their uses in it.
func (z zone) inputs() (values []*ir.Value, uses map[*ir.Value]int) {
	uses = map[*ir.Value]int{}
	for _, op := range z.ops {
		for _, v := range laidOutOperands(op).Values() {
			if z.has[v.Op()] {
				continue
			}
			if uses[v] == 0 {
				values = append(values, v)
			}
			uses[v]++
		}
	}
	return values, uses
}

// isInside reports whether a use takes its value in the layout of the zone.
func (z zone) isInside(use *ir.Use) bool {
	return z.has[use.Owner()] && use.Index() < len(laidOutOperands(use.Owner()))
}

// impossible is a cost that no saving outweighs.
const impossible = 1 << 30

// costOf returns the number of operations that a move takes. TOSA moves neither i48 nor types below a byte, and
// other integers only in the integer profile.
func (o *optimizer) costOf(m move, t *ir.Type) int {
	switch width := t.Scalar().Width; {
	case m.isIdentity():
		return 0
	case width == ir.I48.Width() || width > 1 && width < ir.I8.Width(),
		width > 1 && !t.Scalar().IsFloat() && !o.movesIntegers:
		return impossible
	default:
		return 1
	}
}

// cost returns by how many operations the change would lengthen the function.
func (o *optimizer) cost(z zone) (cost int) {
	inputs, uses := z.inputs()
	for _, v := range inputs {
		if elementsOf(v) != nil {
			continue
		}
		m, merges := z.entering(v)
		if merges && z.has[v.Op().Operand(0).Op()] {
			return impossible // a move within the zone, whose two ends would both change
		}
		cost += o.costOf(m, v.Type())
		if merges && hasAtMostUses(v, uses[v]) {
			cost--
		}
	}
	for _, op := range z.ops {
		back := 0
		for use := range op.Result(0).Uses() {
			switch m, merges := z.leaving(use); {
			case z.isInside(use):
			case merges && m.isIdentity() && padsConvolution(op, use.Owner()):
				cost -= 2 // the move goes, and then the pad
			case merges:
				cost += o.costOf(m, op.Type()) - 1
			default:
				back = o.costOf(m, op.Type())
			}
		}
		cost += back
	}
	return cost
}

// padsConvolution reports whether op is a pad that only a move keeps from becoming part of a convolution.
func padsConvolution(op, mover *ir.Op) bool {
	user := mover.Result(0).SoleUser()
	if op.Def != tosa.Pad || !op.Result(0).HasOneUse() || user == nil ||
		tosa.OperatorOf(user.Def).Level&tosa.ConvolutionWindow == 0 {
		return false
	}
	filler, fillerKnown := tosa.ScalarValue(tosa.PadOp{Op: op}.PadConst())
	zero, zeroKnown := tosa.ScalarValue(tosa.Convolution{Op: user}.InputZP())
	return fillerKnown && zeroKnown && filler == zero && user.Operand(0) == mover.Result(0)
}

func hasAtMostUses(v *ir.Value, uses int) bool {
	for range v.Uses() {
		uses--
		if uses < 0 {
			return false
		}
	}
	return true
}

func (o *optimizer) changeIfShorter(z zone) bool {
	if o.cost(z) >= 0 {
		return false
	}
	constants, ok := o.movedConstants(z)
	if !ok {
		return false
	}
	// The uses outside are listed before any changes, since the moves that are made are such uses too.
	exits := make([][]exit, len(z.ops))
	for i, op := range z.ops {
		exits[i] = z.exitsOf(op)
		o.adaptParameters(op, z.change)
	}
	o.enter(z, constants)
	for i, op := range z.ops {
		shape, _ := z.change.shape(op.Type().Shape())
		op.Result(0).SetType(op.Type().WithShape(shape))
		o.leave(op, exits[i])
	}
	return true
}

// movedConstants returns the constant inputs of a zone in its new layout, unless the weights would grow too much.
func (o *optimizer) movedConstants(z zone) (map[*ir.Value]*ir.Attr, bool) {
	moved := map[*ir.Value]*ir.Attr{}
	var dropped, taken []*ir.Attr
	inputs, uses := z.inputs()
	for _, v := range inputs {
		elements := elementsOf(v)
		if elements == nil {
			continue
		}
		if m := z.change.on(v.Type().Shape()); m.keepsOrder() {
			moved[v] = elements.Reshaped(v.Type().WithShape(m.to))
		} else {
			moved[v] = elements.Transposed(m.perms)
		}
		for range uses[v] {
			dropped = append(dropped, v.Constant())
			taken = append(taken, moved[v])
		}
	}
	return moved, o.weights.exchange(dropped, taken)
}

// enter gives the operations of a zone their inputs in the new layout.
func (o *optimizer) enter(z zone, constants map[*ir.Value]*ir.Attr) {
	entered := map[*ir.Value]*ir.Value{}
	for _, op := range z.ops {
		for i, v := range laidOutOperands(op).Values() {
			if z.has[v.Op()] {
				continue
			}
			o.MoveTo(ir.Before(op))
			o.Loc = v.Loc()
			switch m, merges := z.entering(v); {
			case entered[v] != nil:
			case constants[v] != nil:
				entered[v] = tosa.NewConst(&o.Builder, constants[v])
			case merges:
				entered[v] = o.emit(m, v.Op().Operand(0))
			default:
				entered[v] = o.emit(m, v)
			}
			o.setOperand(op, i, entered[v])
		}
	}
}

// exit is a use outside a zone, with the results of zone.leaving for it.
type exit struct {
	use    *ir.Use
	move   move
	merges bool
}

func (z zone) exitsOf(op *ir.Op) (exits []exit) {
	for use := range op.Result(0).Uses() {
		if !z.isInside(use) {
			m, merges := z.leaving(use)
			exits = append(exits, exit{use, m, merges})
		}
	}
	return exits
}

// leave gives the users outside a zone what they had before op changed its layout.
func (o *optimizer) leave(op *ir.Op, exits []exit) {
	var restored *ir.Value
	for _, e := range exits {
		o.MoveTo(ir.After(op))
		o.Loc = op.Loc
		if e.merges {
			o.Loc = e.use.Owner().Loc
			o.replace(e.use.Owner(), o.emit(e.move, op.Result(0)))
			continue
		}
		if restored == nil {
			restored = o.emit(e.move, op.Result(0))
		}
		e.use.Set(restored)
	}
}
