package release

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/util"
	"tosa-opt/internal/ir"
)

// editor makes the operations that a change or a repair needs around the one that it
// stands at. It must be moved through each block from the front to the back.
type editor struct {
	ir.Builder
	// target is the release that is being written.
	target    Release
	at        *ir.Op
	constants map[constantKey]*ir.Value
	// dropped holds values that have lost a use, and may be dead.
	dropped []*ir.Value
}

type constantKey struct {
	block *ir.Block
	value *ir.Attr
	typ   *ir.Type
}

func (e *editor) standAt(op *ir.Op) {
	e.at = op
	e.StandAt(op)
}

// constant returns a tosa.const of type t, or a tosa.const_shape. A block gets only
// one of each value, in front of the first operation that asks for it.
func (e *editor) constant(value *ir.Attr, t *ir.Type) *ir.Value {
	key := constantKey{e.Point().Block, value, t}
	if e.constants[key] == nil {
		def := tosa.Const
		if tosa.IsShapeType(t) {
			def = tosa.ConstShape
		}
		if e.constants == nil {
			e.constants = map[constantKey]*ir.Value{}
		}
		defer e.MoveTo(e.MoveTo(ir.Before(e.at)))
		e.constants[key] = e.ValueWith(def, t, nil, value)
	}
	return e.constants[key]
}

// ints returns a constant tensor of the given shape.
func (e *editor) ints(elem *ir.Type, shape []int64, values []int64) *ir.Value {
	t := ir.Tensor(shape, elem)
	return e.constant(ir.DenseInts(t, values), t)
}

// vector returns a constant tensor of rank 1.
func (e *editor) vector(elem *ir.Type, values ...int64) *ir.Value {
	return e.ints(elem, []int64{int64(len(values))}, values)
}

func (e *editor) shape(sizes ...int64) *ir.Value {
	return e.constant(tosa.ShapeAttr(sizes), tosa.ShapeType(len(sizes)))
}

// reshape returns v as type t, which has at most one dynamic size. It undoes a reshape rather than add a second.
func (e *editor) reshape(v *ir.Value, t *ir.Type) *ir.Value {
	if from := v.Op(); from != nil && from.Name() == tosa.Reshape.Name && from.NumOperands() > 0 && from.Operand(0).Type() == t {
		return from.Operand(0)
	}
	return e.Value(tosa.Reshape, t, v, e.shape(t.Shape()...))
}

// withRank returns a tensor of one element with the given rank.
func (e *editor) withRank(v *ir.Value, rank int) *ir.Value {
	t := v.Type().WithShape(slices.Repeat([]int64{1}, rank))
	if value := v.Constant().SplatValue(); value != nil {
		return e.constant(ir.Splat(t.WithElem(value.Type()), value.Bits()), t)
	}
	return e.reshape(v, t)
}

// retypeResult gives the result of op the type t. Its users get what adapt makes of it, behind op.
func (e *editor) retypeResult(op *ir.Op, t *ir.Type, adapt func(*ir.Value) *ir.Value) {
	v, users := op.Result(0), ir.Placeholder(op.Type())
	v.ReplaceUses(users)
	v.SetType(t)
	defer e.MoveTo(e.MoveTo(ir.After(op)))
	users.ReplaceUses(adapt(v))
}

// sweep erases what only fed the operands that were dropped.
func (e *editor) sweep() {
	for i := 0; i < len(e.dropped); i++ {
		if op := e.dropped[i].Op(); op != nil && op.Block() != nil && !op.IsUsed() && (op.IsPure() || op.Def == util.UnfoldableConstant) {
			e.dropped = append(e.dropped, op.Operands().Values()...)
			op.Erase()
		}
	}
	e.dropped, e.constants = nil, nil
}

// longestList bounds the constants that become attributes or shapes, since a splat can be of any size.
const longestList = 1 << 20

// constantInts returns the elements of a constant integer tensor or shape.
func constantInts(v *ir.Value) ([]int64, bool) {
	if tosa.IsShapeType(v.Type()) && tosa.ShapeRank(v.Type()) <= longestList {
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
	if elements == nil || !elements.Type().Storage().IsIntOrIndex() || elements.Len() > longestList {
		return nil, false
	}
	return elements.Ints(), true
}

// reshapable reports whether one tosa.reshape can give a tensor these sizes.
func reshapable(sizes ...int64) bool { return ir.CountDynamic(sizes) <= 1 }

// known returns the first size that is static.
func known(sizes ...int64) int64 {
	if i := slices.IndexFunc(sizes, func(size int64) bool { return size != ir.Dynamic }); i >= 0 {
		return sizes[i]
	}
	return ir.Dynamic
}
