package corehistory

import (
	"errors"
	"slices"

	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
	"tosa-opt/internal/syntax"
)

// padYieldMoved: the body of a padding ended in linalg's terminator. Parents are respelled before what they hold.
var padYieldMoved = change.Change{
	Ops: []string{"linalg.yield", "tensor.yield"},
	Spelled: func(f *change.Form) change.Era {
		parent := f.Op.Parent().Name()
		return change.EraOf(f.Name == "linalg.yield" && parent == "tensor.pad",
			f.Name == "tensor.yield" && parent == "linalg.pad_tensor")
	},
	Upgrade:   change.Infallible(func(f *change.Form) { f.Name = "tensor.yield" }),
	Downgrade: change.Infallible(func(f *change.Form) { f.Name = "linalg.yield" }),
}

// initTensorMoved: `linalg.init_tensor [4, %n] : T` repeated the static sizes of its type.
func initTensorMoved() change.Change {
	c := change.Renamed("linalg.init_tensor", "tensor.empty")
	c.FormerSyntax = &syntax.Irregular{Read: parseInitTensor, Write: printInitTensor}
	c.Upgrade = change.Infallible(func(f *change.Form) {
		f.Name = c.Ops[0]
		f.Take("static_sizes")
	})
	c.Downgrade = change.Infallible(func(f *change.Form) {
		f.Name, f.Syntax = c.FormerName, c.FormerSyntax
		if f.Spelling&ir.GenericForm != 0 {
			f.Set("static_sizes", change.IntList(ir.I64, replaced(f.Op.Type().Shape(), ir.Dynamic, formerDynamic)...))
		}
	})
	return c
}

func parseInitTensor(r ir.Reader, s *ir.ParseState) {
	_, dynamic := syntax.ReadSizes(r)
	r.Resolve(s, ir.Index, dynamic...)
	s.Types = append(s.Types, syntax.ReadAttrsAndType(r, s))
}

func printInitTensor(w ir.Writer, op *ir.Op) {
	w.Text(" ")
	syntax.WriteSizes(w, op.Type().Shape(), op.Operands())
	syntax.WriteAttrsAndType(w, op, op.Type())
}

const outputShape = "static_output_shape"

var bareExpansion = change.RewordingOf(tensor.ExpandShape, tensor.CollapseShape.Syntax,
	change.HasBefore([]string{":"}, []string{"output_shape"}))

// expansionSizesAdded: an expansion did not name its sizes, so that each group could have one dynamic size.
func expansionSizesAdded() change.Change {
	return change.Change{
		Ops: []string{"tensor.expand_shape"},
		Spelled: func(f *change.Form) change.Era {
			return change.EraOf(f.Attr(outputShape) == nil && len(f.Operands) == 1, true)
		},
		Upgrade: func(f *change.Form) error {
			groups, ok := impliedGroups(f)
			if !ok {
				return errors.New("its groups do not imply the sizes of its result")
			}
			f.Operands = append(f.Operands, f.ExpandedSizes(f.Operands[0], f.Op.Type(), groups).Values()...)
			f.Set(outputShape, ir.Array(ir.I64, f.Op.Type().Shape()))
			return nil
		},
		Downgrade: func(f *change.Form) error {
			if _, ok := impliedGroups(f); !ok {
				return errors.New("a group has more than one dynamic size")
			}
			f.Take(outputShape)
			f.Operands, f.Syntax = f.Operands[:1], bareExpansion.Syntax
			return nil
		},
	}
}

// impliedGroups returns the groups of an expansion, if they cover its result with at most one dynamic size each.
func impliedGroups(f *change.Form) (groups tensor.Groups, ok bool) {
	lists, sizes, next := f.Attr("reassociation"), f.TypeAt(change.Result).Shape(), 0
	if !lists.Is(ir.ListAttr) || !f.TypeAt(0).HasRank() || !f.TypeAt(change.Result).HasRank() ||
		len(lists.Members()) != f.TypeAt(0).Rank() {
		return nil, false
	}
	for _, list := range lists.Members() {
		end := next + len(list.Members())
		if end > len(sizes) || !change.Reshapable(sizes[next:end]...) || slices.Contains(sizes[next:end], 0) {
			return nil, false
		}
		groups, next = append(groups, change.AxesFrom(next, end)), end
	}
	return groups, next == len(sizes) || f.TypeAt(change.Result).IsStatic()
}
