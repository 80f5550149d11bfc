package corehistory

import (
	"errors"
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/affine"
	"tosa-opt/internal/dialect/memref"
	"tosa-opt/internal/dialect/scf"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

// loopChanges holds the history of buffers and of the loops over them.
func loopChanges() []change.Change {
	return slices.Concat(
		change.In(17, change.Added("scf.forall")),
		change.In(18, reduceEndsParallel),
		change.In(19, bufferExpansionSizesAdded()),
		change.In(20, change.Added("affine.linearize_index"), change.InGenericForm(staticBasisAdded)),
		change.In(22, reductionsRenumbered),
	)
}

// reduceEndsParallel: a parallel loop ended in a yield, and each reduction was an operation in front of that.
// Those are only carried.
var reduceEndsParallel = change.Change{
	Ops: []string{scf.Yield.Name, scf.Reduce.Name},
	Spelled: func(f *change.Form) change.Era {
		if parent := f.Op.Parent(); f.Name == scf.Yield.Name {
			return change.EraOf(parent.Def == scf.Parallel && parent.NumResults() == 0, false)
		}
		return change.EraOf(f.Op.Next() != nil && f.Spelling&ir.GenericForm != 0, f.Target != 0 || f.Spelling != 0)
	},
	Upgrade: func(f *change.Form) error {
		if f.Name == scf.Reduce.Name {
			return errors.New("it does not end its loop")
		}
		f.Name = scf.Reduce.Name
		return nil
	},
	Downgrade: func(f *change.Form) error {
		if len(f.Operands) > 0 {
			return errors.New("its reductions had another form")
		}
		f.Name, f.Syntax = scf.Yield.Name, scf.Yield.Syntax
		return nil
	},
}

var bareBufferExpansion = change.RewordingOf(memref.ExpandShape, bareExpansion.Syntax, bareExpansion.Marks)

// bufferExpansionSizesAdded is expansionSizesAdded for buffers. One with a dynamic size is only carried.
func bufferExpansionSizesAdded() change.Change {
	c := expansionSizesAdded()
	upgrade := c.Upgrade
	c.Ops = []string{memref.ExpandShape.Name}
	c.Upgrade = func(f *change.Form) error {
		if !f.TypeAt(change.Result).IsStatic() {
			return errors.New("it does not name its dynamic sizes")
		}
		return upgrade(f)
	}
	return c
}

// staticBasisAdded: each size of a basis was an operand.
var staticBasisAdded = change.AttrRequired("static_basis", func(f *change.Form) *ir.Attr {
	return ir.Array(ir.I64, slices.Repeat([]int64{ir.Dynamic}, max(len(f.Operands)-1, 0)))
}, affine.DelinearizeIndex.Name)

// formerReductions are affine.Reductions in the order in which they came.
var formerReductions = []string{
	"addf", "addi", "assign", "maximumf", "maxs", "maxu", "minimumf", "mins", "minu",
	"mulf", "muli", "ori", "andi", "maxnumf", "minnumf",
}

// reductionsRenumbered: the numbers in the generic form were put in the order of their names.
var reductionsRenumbered = change.InGenericForm(change.Change{
	Ops: []string{affine.Parallel.Name},
	Spelled: func(f *change.Form) change.Era {
		return change.EraOf(f.Target == 0 && f.Given > change.Oldest && f.Given < change.Default, f.Target != 0)
	},
	Upgrade:   renumbering(formerReductions, affine.Reductions),
	Downgrade: renumbering(affine.Reductions, formerReductions),
})

func renumbering(from, to []string) func(*change.Form) error {
	const name = "reductions"
	return func(f *change.Form) error {
		if !f.Attr(name).Is(ir.ListAttr) {
			return nil // the verifier reports it
		}
		var kinds []*ir.Attr
		for _, kind := range f.Attr(name).Members() {
			if kind.Bits() >= uint64(len(from)) || !slices.Contains(to, from[kind.Bits()]) {
				return fmt.Errorf("there is no reduction %s", kind)
			}
			kinds = append(kinds, ir.Int(ir.I64, int64(slices.Index(to, from[kind.Bits()]))))
		}
		f.Set(name, ir.List(kinds...))
		return nil
	}
}
