package change

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/util"
	"tosa-opt/internal/ir"
)

// Editor makes the operations that a change or a repair needs around the one that it
// stands at. It must be moved through each block from the front to the back.
type Editor struct {
	ir.Builder
	// Target is the release that is being written.
	Target Release
	// Given is the release that is being read, if that is known beforehand.
	Given     Release
	at        *ir.Op
	constants map[constantKey]*ir.Value
	// Dropped holds values that have lost a use, and may be dead.
	Dropped []*ir.Value
}

type constantKey struct {
	block *ir.Block
	value *ir.Attr
	typ   *ir.Type
}

// Enter moves the editor in front of op.
func (e *Editor) Enter(op *ir.Op) {
	e.at = op
	e.StandAt(op)
}

// Constant returns a tosa.const of type t, or a tosa.const_shape. A block gets only
// one of each value, in front of the first operation that asks for it.
func (e *Editor) Constant(value *ir.Attr, t *ir.Type) *ir.Value {
	key := constantKey{e.Point().Block, value, t}
	if e.constants[key] == nil {
		defer e.MoveTo(e.MoveTo(ir.Before(e.at)))
		made := tosa.NewConstant(&e.Builder, value, t)
		e.remember(key, made)
		e.Dropped = append(e.Dropped, made) // a later change may take it from the form again
	}
	return e.constants[key]
}

// Ints returns a constant tensor of the given shape.
func (e *Editor) Ints(elem *ir.Type, shape []int64, values []int64) *ir.Value {
	t := ir.Tensor(shape, elem)
	return e.Constant(ir.DenseInts(t, values), t)
}

// Vector returns a constant tensor of rank 1.
func (e *Editor) Vector(elem *ir.Type, values ...int64) *ir.Value {
	return e.Ints(elem, []int64{int64(len(values))}, values)
}

// Shape returns a constant shape.
func (e *Editor) Shape(sizes ...int64) *ir.Value {
	return e.Constant(tosa.ShapeAttr(sizes), tosa.ShapeType(len(sizes)))
}

// Reshape returns v as type t, which has at most one dynamic size. It undoes a reshape rather than add a second.
func (e *Editor) Reshape(v *ir.Value, t *ir.Type) *ir.Value {
	if from := v.Op(); from != nil && from.Name() == tosa.Reshape.Name &&
		from.NumOperands() > 0 && from.Operand(0).Type() == t {
		return from.Operand(0)
	}
	return e.Value(tosa.Reshape, t, v, e.Shape(t.Shape()...))
}

// WithRank returns a tensor of one element with the given rank.
func (e *Editor) WithRank(v *ir.Value, rank int) *ir.Value {
	t := v.Type().WithShape(slices.Repeat([]int64{1}, rank))
	if value := v.Constant().SplatValue(); value != nil {
		return e.Constant(ir.Splat(t.WithElem(value.Type()), value.Bits()), t)
	}
	return e.Reshape(v, t)
}

// RetypeResult gives the result of op the type t. Its users get what adapt makes of it, after op.
func (e *Editor) RetypeResult(op *ir.Op, t *ir.Type, adapt func(*ir.Value) *ir.Value) {
	v, users := op.Result(0), ir.Placeholder(op.Type())
	v.ReplaceUses(users)
	v.SetType(t)
	defer e.MoveTo(e.MoveTo(ir.After(op)))
	users.ReplaceUses(adapt(v))
}

// SpareConstants keeps from Sweep the constants of the input that an upgrade has turned into attributes or shapes.
func (e *Editor) SpareConstants() {
	e.Dropped = slices.DeleteFunc(e.Dropped, IsWrittenConstant)
}

// IsWrittenConstant reports whether v is a constant that the input has, and no change or pass made.
func IsWrittenConstant(v *ir.Value) bool {
	return v.Constant().Elements() != nil && v.Op().Spelling != 0
}

// Offer makes Constant return a constant that exists, also for the same integers in another width.
func (e *Editor) Offer(constant *ir.Value) {
	block, t := constant.Op().Block(), constant.Type()
	e.remember(constantKey{block, constant.Constant(), t}, constant)
	values, areIntegers := ConstantInts(constant)
	if !areIntegers || !t.IsTensor() || !t.IsStatic() {
		return
	}
	for _, elem := range []*ir.Type{ir.I32, ir.I64} {
		if Fits(elem, values...) {
			e.remember(constantKey{block, ir.DenseInts(t.WithElem(elem), values), t.WithElem(elem)}, constant)
		}
	}
}

func (e *Editor) remember(key constantKey, constant *ir.Value) {
	if e.constants == nil {
		e.constants = map[constantKey]*ir.Value{}
	}
	e.constants[key] = constant
}

// Sweep erases what only fed the operands that were dropped.
func (e *Editor) Sweep() {
	for i := 0; i < len(e.Dropped); i++ {
		if op := e.Dropped[i].Op(); op != nil && op.Block() != nil && !op.IsUsed() &&
			(op.IsPure() || op.Def == util.UnfoldableConstant) {
			e.Dropped = append(e.Dropped, op.Operands().Values()...)
			op.Erase()
		}
	}
	e.Dropped, e.constants = nil, nil
}

// LongestList bounds the constants that become attributes or shapes, since a splat can be of any size.
const LongestList = 1 << 20

// ConstantInts returns the elements of a constant integer tensor or shape.
func ConstantInts(v *ir.Value) ([]int64, bool) {
	if tosa.IsShapeType(v.Type()) && tosa.ShapeRank(v.Type()) <= LongestList {
		return tosa.ShapeValues(v)
	}
	if op, ok := v.DefinedBy(tosa.Reshape); ok && op.NumOperands() > 0 {
		v = op.Operand(0)
	}
	value := v.Constant()
	if op, ok := v.DefinedBy(util.UnfoldableConstant); ok {
		value = op.Attr(0)
	}
	elements := value.Elements()
	if elements == nil || !elements.Type().Storage().IsIntOrIndex() || elements.Len() > LongestList {
		return nil, false
	}
	return elements.Ints(), true
}

// Reshapable reports whether one tosa.reshape can give a tensor these sizes.
func Reshapable(sizes ...int64) bool { return ir.CountDynamic(sizes) <= 1 }

// AxesFrom lists the axes from first up to end.
func AxesFrom(first, end int) (axes []int) {
	for axis := first; axis < end; axis++ {
		axes = append(axes, axis)
	}
	return axes
}

// ExpandedSizes computes the sizes of t, of which each group has at most one that is dynamic, from those of v.
func (e *Editor) ExpandedSizes(v *ir.Value, t *ir.Type, groups tensor.Groups) tensor.Sizes {
	sizes := make(tensor.Sizes, t.Rank())
	for axis, size := range t.Shape() {
		sizes[axis] = tensor.Static(size)
	}
	for from, group := range groups {
		dynamic, others := -1, int64(1)
		for _, axis := range group {
			if t.Dim(axis) == ir.Dynamic {
				dynamic = axis
			} else {
				others *= t.Dim(axis)
			}
		}
		if dynamic < 0 {
			continue
		}
		size := e.Value(tensor.Dim, ir.Index, v, arith.NewIndex(&e.Builder, int64(from)))
		if others != 1 {
			size = arith.New(&e.Builder, arith.DivUI, size, arith.NewIndex(&e.Builder, others))
		}
		sizes[dynamic] = tensor.Dynamic(size)
	}
	return sizes
}

// Expand puts axes of size 1 in front of v, where a tosa.reshape could not infer the others.
func (e *Editor) Expand(v *ir.Value, t *ir.Type) *ir.Value {
	extra := t.Rank() - v.Type().Rank()
	groups := tensor.Groups{AxesFrom(0, extra+1)}
	for axis := extra + 1; axis < t.Rank(); axis++ {
		groups = append(groups, []int{axis})
	}
	return tensor.NewExpandShape(&e.Builder, t, v, groups, e.ExpandedSizes(v, t, groups))
}

// SetOperand changes an operand, and leaves the old one for Sweep.
func (e *Editor) SetOperand(op *ir.Op, i int, v *ir.Value) {
	e.Dropped = append(e.Dropped, op.Operand(i))
	op.SetOperand(i, v)
}
