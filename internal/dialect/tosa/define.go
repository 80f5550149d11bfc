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

func output(t *ir.TypeConstraint) []ir.Slot { return ir.Slots(t, "output") }
