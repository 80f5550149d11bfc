package corehistory

import (
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

// RecentChanges returns the changes after the default release.
func RecentChanges() []change.Change {
	return slices.Concat(
		change.In(23,
			roundingModesAdded(), nonNegativeFlagAdded(), conversionAdded(),
			change.AddedTo("arith", "flush_denormals subui_extended"),
		),
		change.In(24, change.Change{
			Ops:     []string{linalg.Elementwise.Name},
			Spelled: func(f *change.Form) change.Era { return change.EraOf(false, f.Spelling&ir.InlineAttrs != 0) },
			Adopt:   func(f *change.Form) { f.Syntax = linalg.ShortElementwise },
		}),
	)
}

// roundingModesAdded leaves out the mode that earlier releases always had.
func roundingModesAdded() change.Change {
	const name = "roundingmode"
	c := change.AttrAdded(name, "arith.addf", "arith.subf", "arith.mulf", "arith.divf")
	c.Downgrade = func(f *change.Form) error {
		if !arith.RoundsToNearestEven(f.Op) {
			return fmt.Errorf("there is no way to round it %s", arith.RoundingMode(f.Op))
		}
		f.Take(name)
		return nil
	}
	return c
}

// nonNegativeFlagAdded leaves the flag out for earlier releases. It is a promise, and changes no defined value.
func nonNegativeFlagAdded() change.Change {
	const name = "nonNeg"
	c := change.AttrAdded(name, "arith.extui", "arith.uitofp", "arith.index_castui")
	c.Downgrade = change.Infallible(func(f *change.Form) { f.Take(name) })
	return c
}

// conversionAdded writes a convertf as an exact extension and a truncation.
// Only formats of up to 16 bits share a width.
func conversionAdded() change.Change {
	c := change.Added(arith.ConvertF.Name)
	c.Downgrade = change.Infallible(func(f *change.Form) {
		f.Operands[0] = arith.NewCast(&f.Builder, arith.ExtF, f.Operands[0], ir.F32)
		f.Name = arith.TruncF.Name
	})
	return c
}
