package optimize

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// An operation is indifferent to layout if it can do its work in another one, given other parameters.

// perAxis describes a shape operand that has some numbers for each axis.
type perAxis struct {
	operand, count int
	// idle is the number with which the operation leaves an axis alone.
	idle int64
}

var shapeParameters = map[*ir.OpDef]perAxis{tosa.Pad: {1, 2, 0}, tosa.Slice: {1, 1, 0}, tosa.Tile: {1, 1, 1}}

func hasAxis(op *ir.Op) bool {
	return op.Def == tosa.Concat || op.Def == tosa.Reverse || tosa.Has(op, tosa.Reducing)
}

// laidOutOperands returns the operands that have the layout of the result, if op is indifferent to it.
func laidOutOperands(op *ir.Op) ir.Uses {
	_, hasShape := shapeParameters[op.Def]
	switch {
	case op.NumResults() != 1:
		return nil
	case hasShape:
		return op.Operands()[:1]
	case hasAxis(op), op.Def.Dialect == "math":
		return op.Operands()
	case tosa.Has(op, tosa.Elementwise|tosa.Broadcasting), op.Def == tosa.Cast, op.Def == tosa.Rescale,
		op.Def == tosa.Table:
		return tosa.DataOperands(op)
	default:
		return nil
	}
}

// accepts reports whether op can work in a new layout.
func accepts(op *ir.Op, change relayout) bool {
	operands := laidOutOperands(op)
	if len(operands) == 0 {
		return false
	}
	for _, t := range append(operands.Types(), op.Type()) {
		if _, ok := change.shape(t.Shape()); !ok || !isPlain(t) {
			return false
		}
	}
	shape, _ := change.shape(op.Type().Shape())
	_, hasShape := shapeParameters[op.Def]
	switch {
	case hasAxis(op):
		_, kept := change.axis(tosa.Axis(op))
		return kept && isSound(op)
	case op.Def == tosa.Rescale && tosa.RescaleOp{Op: op}.PerChannel():
		channels, kept := change.axis(op.Type().Rank() - 1)
		return kept && channels == len(shape)-1
	case hasShape:
		return len(shape) > 0 && isSound(op) && movedParameters(op, change) != nil &&
			(op.Def != tosa.Slice || op.Type().IsStatic())
	default:
		return true
	}
}

// movedParameters returns the numbers of the shape operand in a new layout. It returns nil if they are not
// constant, or if op works along an axis that does not stay one.
func movedParameters(op *ir.Op, change relayout) []int64 {
	p := shapeParameters[op.Def]
	old, known := tosa.ShapeValues(op.Operand(p.operand))
	if !known {
		return nil
	}
	shape, _ := change.shape(op.Type().Shape())
	moved := slices.Repeat([]int64{p.idle}, p.count*len(shape))
	for axis, size := range op.Type().Shape() {
		own := old[p.count*axis : p.count*(axis+1)]
		if to, kept := change.axis(axis); kept {
			copy(moved[p.count*to:], own)
		} else if size != op.Operand(0).Type().Dim(axis) {
			return nil
		}
	}
	return moved
}

// adaptParameters gives op the parameters for a new layout. Its operands and result still have the old one.
func (o *optimizer) adaptParameters(op *ir.Op, change relayout) {
	if hasAxis(op) {
		axis, _ := change.axis(tosa.Axis(op))
		op.SetNamed("axis", tosa.AxisAttr(axis))
	}
	o.StandAt(op)
	if p, ok := shapeParameters[op.Def]; ok {
		o.setOperand(op, p.operand, tosa.NewConstShape(&o.Builder, movedParameters(op, change)))
	}
	if op.Def == tosa.Slice {
		sizes, _ := change.shape(op.Type().Shape())
		o.setOperand(op, 2, tosa.NewConstShape(&o.Builder, sizes))
	}
}
