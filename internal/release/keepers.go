package release

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

// An upgrade turns constant operands into attributes and shapes, and a downgrade makes new constants for those.
// A module that is only written back is to keep its own constants. A keeper is a stand-in user in front
// of the upgraded operation, which keeps them alive until the downgrade can use them again.

const keeperName = "tosa_opt.keeper"

// keepConstants is given a form that has been upgraded, and not committed yet.
func (o *Origin) keepConstants(f *change.Form) {
	if o.keeper == nil {
		return
	}
	var dropped []*ir.Value
	for i := range f.Op.NumOperands() {
		if v := f.Op.Operand(i); !slices.Contains(f.Operands, v) && v.Constant().Elements() != nil {
			dropped = append(dropped, v)
		}
	}
	if dropped != nil {
		f.Create(o.keeper, ir.Parts{Operands: dropped})
	}
}

// restoreConstants takes the keepers out again.
func (w *writer) restoreConstants() {
	for _, keeper := range w.keepers {
		kept := keeper.Operands().Values()
		for op := keeper.Next(); op != nil && op.Loc.Pos == keeper.Loc.Pos; op = op.Next() {
			for i, v := range op.Operands().Values() {
				if own := slices.IndexFunc(kept, func(own *ir.Value) bool { return standsFor(v, own) }); own >= 0 {
					w.SetOperand(op, i, kept[own])
				}
			}
		}
		w.Dropped = append(w.Dropped, kept...)
		keeper.Erase()
	}
}

// standsFor reports whether a downgrade made v in place of a constant of the input. Their integers may differ in width.
func standsFor(v, own *ir.Value) bool {
	made, given := v.Constant().Elements(), own.Constant().Elements()
	if made == nil || !v.Type().IsTensor() || v.Op().Spelling != 0 || !slices.Equal(v.Type().Shape(), own.Type().Shape()) {
		return false
	}
	areIntegers := v.Type().Elem().IsIntOrIndex() && own.Type().Elem().IsIntOrIndex()
	return v.Constant() == own.Constant() && v.Type() == own.Type() || areIntegers && slices.Equal(made.Ints(), given.Ints())
}
