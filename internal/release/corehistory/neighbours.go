package corehistory

import (
	"slices"

	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

// neighbourChanges holds the history of what TOSA's lowerings never make, but pipelines put around it.
func neighbourChanges() []change.Change {
	return slices.Concat(
		change.In(16, change.AddedTo("tensor", "gather scatter pack unpack")),
		change.In(17, change.Added("ub.poison")),
		change.In(18, change.AttrAdded("punctuation", "vector.print"), change.AttrAdded("stringLiteral", "vector.print"), emptyPrintAdded),
		change.In(20, quantCastsGotForms),
		change.In(21,
			change.AddedTo("linalg", "contract elementwise"),
			change.Renamed("tensor.pack", "linalg.pack"), change.Renamed("tensor.unpack", "linalg.unpack"),
		),
	)
}

var emptyPrintAdded = change.Change{
	Ops:       []string{"vector.print"},
	Spelled:   func(f *change.Form) change.Era { return change.EraOf(false, len(f.Operands) == 0) },
	Downgrade: change.Refuse("it had to print a value"),
}

// quantCastsGotForms: the casts had only the generic form.
var quantCastsGotForms = change.Change{
	Ops: []string{quant.QCast.Name, quant.DCast.Name, quant.SCast.Name},
	Spelled: func(f *change.Form) change.Era {
		return change.EraOf(false, f.Target != 0 || f.Spelling&ir.CustomForm != 0)
	},
	Downgrade: change.Infallible(func(f *change.Form) { f.Syntax = change.GenericForm }),
}
