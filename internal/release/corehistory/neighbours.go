package corehistory

import (
	"slices"

	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/dialect/vector"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
	"tosa-opt/internal/syntax"
)

// neighbourChanges holds the history of what TOSA's lowerings never make, but pipelines put around it.
func neighbourChanges() []change.Change {
	return slices.Concat(
		change.In(16, change.AddedTo("tensor", "gather scatter pack unpack")),
		change.In(17, change.Added("ub.poison")),
		change.In(18, change.AttrAdded("punctuation", "vector.print"),
			change.AttrAdded("stringLiteral", "vector.print"), emptyPrintAdded),
		change.In(20, quantCastsGotForms),
		change.In(21,
			change.AddedTo("linalg", "contract elementwise"),
			change.Renamed("tensor.pack", "linalg.pack"), change.Renamed("tensor.unpack", "linalg.unpack"),
		),
		change.In(22, vectorSplatRemoved),
	)
}

// vectorSplatRemoved: a splat was the broadcast of a scalar.
var vectorSplatRemoved = change.Change{
	Ops: []string{vector.Broadcast.Name}, FormerName: vectorSplat, FormerSyntax: splatSyntax,
	Spelled: func(f *change.Form) change.Era {
		return change.EraOf(f.Name == vectorSplat, f.WasReplaced() && f.Target != 0)
	},
	Upgrade: change.Infallible(func(f *change.Form) {
		f.Name = vector.Broadcast.Name
		f.MarkReplaced()
	}),
	Downgrade: change.Infallible(func(f *change.Form) {
		f.Name = vectorSplat
		f.Syntax = splatSyntax
	}),
}

const vectorSplat = "vector.splat"

var splatSyntax = syntax.Form("operands attr-dict `:` type($vector, element($source))", &syntax.Directive{
	Name: "element", Derive: (*ir.Type).Elem,
})

// vectorSplatMoved: the standard dialect had one splat for vectors and tensors.
var vectorSplatMoved = change.Change{
	Ops: []string{vectorSplat, StandardDialect + ".splat"},
	Spelled: func(f *change.Form) change.Era {
		return change.EraOf(f.Name != vectorSplat && f.TypeAt(change.Result).IsVector(), f.Name == vectorSplat)
	},
	Upgrade:   change.Infallible(func(f *change.Form) { f.Name = vectorSplat }),
	Downgrade: change.Infallible(func(f *change.Form) { f.Name = StandardDialect + ".splat" }),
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
