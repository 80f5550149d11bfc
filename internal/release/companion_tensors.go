package release

import (
	"errors"
	"slices"
	"strings"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
)

// padYieldMoved: the body of a padding ended in linalg's terminator. Parents are respelled before what they hold.
var padYieldMoved = change{
	ops: []string{"linalg.yield", "tensor.yield"},
	spelled: func(f *form) era {
		parent := f.op.Parent().Name()
		return eraOf(f.name == "linalg.yield" && parent == "tensor.pad", f.name == "tensor.yield" && parent == "linalg.pad_tensor")
	},
	upgrade:   infallible(func(f *form) { f.name = "tensor.yield" }),
	downgrade: infallible(func(f *form) { f.name = "linalg.yield" }),
}

// initTensorMoved: `linalg.init_tensor [4, %n] : T` repeated the static sizes of its type.
func initTensorMoved() change {
	c := renamed("linalg.init_tensor", "tensor.empty")
	c.formerSyntax = &ir.Syntax{Parse: parseInitTensor, Print: printInitTensor}
	c.upgrade = infallible(func(f *form) {
		f.name = c.ops[0]
		f.take("static_sizes")
	})
	c.downgrade = infallible(func(f *form) {
		f.name, f.syntax = c.formerName, c.formerSyntax
		if f.spelling&ir.GenericForm != 0 {
			f.set("static_sizes", intList(ir.I64, replaced(f.op.Type().Shape(), ir.Dynamic, formerDynamic)...))
		}
	})
	return c
}

func parseInitTensor(r ir.Reader, s *ir.OpState) {
	r.List("[", "]", func() {
		if r.At("%") {
			r.Resolve(s, ir.Index, r.Operand())
		} else {
			r.Int()
		}
	})
	s.Types = append(s.Types, ir.ReadAttrsAndType(r, s))
}

func printInitTensor(w ir.Writer, op *ir.Op) {
	w.Text(" ")
	tensor.WriteSizes(w, op.Type().Shape(), op.Operands())
	ir.WriteAttrsAndType(w, op, op.Type())
}

const outputShape = "static_output_shape"

var bareExpansion = rewording{tensor.ExpandShape, ir.Syntax{Parse: parseBareExpansion, Print: printBareExpansion}, func(ahead string) bool {
	operands, _, _ := strings.Cut(ahead, ":")
	return !strings.Contains(operands, "output_shape")
}}

// expansionSizesAdded: an expansion did not name its sizes, so that each group could have one dynamic size.
func expansionSizesAdded() change {
	return change{
		ops:     []string{"tensor.expand_shape"},
		spelled: func(f *form) era { return eraOf(f.attr(outputShape) == nil && len(f.operands) == 1, true) },
		upgrade: func(f *form) error {
			groups, ok := impliedGroups(f)
			if !ok {
				return errors.New("its groups do not imply the sizes of its result")
			}
			f.operands = append(f.operands, f.expandedSizes(f.operands[0], f.op.Type(), groups).Values()...)
			f.set(outputShape, ir.Array(ir.I64, f.op.Type().Shape()))
			return nil
		},
		downgrade: func(f *form) error {
			if _, ok := impliedGroups(f); !ok {
				return errors.New("a group has more than one dynamic size")
			}
			f.take(outputShape)
			f.operands, f.syntax = f.operands[:1], &bareExpansion.syntax
			return nil
		},
	}
}

// impliedGroups returns the groups of an expansion, if they cover its result with at most one dynamic size each.
func impliedGroups(f *form) (groups tensor.Groups, ok bool) {
	lists, sizes, next := f.attr("reassociation"), f.typeAt(result).Shape(), 0
	if !lists.Is(ir.ListAttr) || !f.typeAt(0).HasRank() || !f.typeAt(result).HasRank() || len(lists.Members()) != f.typeAt(0).Rank() {
		return nil, false
	}
	for _, list := range lists.Members() {
		end := next + len(list.Members())
		if end > len(sizes) || !reshapable(sizes[next:end]...) || slices.Contains(sizes[next:end], 0) {
			return nil, false
		}
		groups, next = append(groups, axesFrom(next, end)), end
	}
	return groups, next == len(sizes) || f.typeAt(result).IsStatic()
}

func axesFrom(first, end int) (axes []int) {
	for axis := first; axis < end; axis++ {
		axes = append(axes, axis)
	}
	return axes
}

// expandedSizes computes the sizes of t, of which each group has at most one that is dynamic, from those of v.
func (e *editor) expandedSizes(v *ir.Value, t *ir.Type, groups tensor.Groups) tensor.Sizes {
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

// expand puts axes of size 1 in front of v, where a tosa.reshape could not infer the others.
func (e *editor) expand(v *ir.Value, t *ir.Type) *ir.Value {
	extra := t.Rank() - v.Type().Rank()
	groups := tensor.Groups{axesFrom(0, extra+1)}
	for axis := extra + 1; axis < t.Rank(); axis++ {
		groups = append(groups, []int{axis})
	}
	return tensor.NewExpandShape(&e.Builder, t, v, groups, e.expandedSizes(v, t, groups))
}

func parseBareExpansion(r ir.Reader, s *ir.OpState) {
	source := r.Operand()
	s.Attrs = append(s.Attrs, r.Attr())
	r.Resolve(s, ir.ReadAttrsAndType(r, s), source)
	r.Expect("into")
	s.Types = append(s.Types, r.Type())
}

func printBareExpansion(w ir.Writer, op *ir.Op) {
	ir.WriteOperands(w, op.Operands())
	w.Text(" ")
	w.Attr(op.Attr(0))
	ir.WriteAttrsAndType(w, op, op.Operand(0).Type())
	w.Text(" into ")
	w.Type(op.Type())
}
