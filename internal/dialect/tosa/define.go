package tosa

import "tosa-opt/internal/ir"

const dialectName = "tosa"

// Is reports whether op belongs to TOSA.
func Is(op *ir.Op) bool { return op.Def.Dialect == dialectName }

// define registers an operation in the usual custom form, unless it has one of its own.
func define(name string, def ir.OpDef) *ir.OpDef {
	def.Name = dialectName + "." + name
	if def.Syntax.Parse == nil {
		def.Syntax = functionalSyntax
	}
	return ir.Define(def)
}

// pure is define for an operation without effects.
func pure(name string, def ir.OpDef) *ir.OpDef {
	def.Traits |= ir.Pure
	return define(name, def)
}

// slots returns slots that share one constraint.
func slots(t *ir.TypeConstraint, names ...string) []ir.Slot {
	list := make([]ir.Slot, len(names))
	for i, name := range names {
		list[i] = ir.Slot{Name: name, Type: t}
	}
	return list[:len(list):len(list)]
}

func variadic(t *ir.TypeConstraint, name string) ir.Slot {
	return ir.Slot{Name: name, Type: t, Arity: ir.Variadic}
}

func output(t *ir.TypeConstraint) []ir.Slot { return slots(t, "output") }

// slotName names a result after its slot.
func slotName(v *ir.Value) string { return v.Op().Def.Results[v.Index()].Name }
