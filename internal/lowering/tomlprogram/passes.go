// Package tomlprogram lowers the variables of TOSA to the globals of ml_program.
package tomlprogram

import (
	"tosa-opt/internal/dialect/mlprogram"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/rewrite"
)

// Passes are the passes of this package.
var Passes = passes.Catalog{{
	Name:    "tosa-to-mlprogram",
	Summary: "Lower TOSA variables to ml_program globals",
	Anchor:  passes.OnModule,
	New:     passes.Plain(passes.Converting(&conversion)),
}}

var conversion = rewrite.Conversion{
	Lowerings: map[*ir.OpDef]rewrite.Lowering{
		tosa.Variable:      lowerVariable,
		tosa.VariableRead:  accessAs(mlprogram.GlobalLoad),
		tosa.VariableWrite: accessAs(mlprogram.GlobalStore),
	},
	Legality: func(op *ir.Op) rewrite.Legality {
		if op.Def == tosa.Variable || op.Def == tosa.VariableRead || op.Def == tosa.VariableWrite {
			return rewrite.Illegal
		}
		return rewrite.Legal
	},
}

func lowerVariable(c *rewrite.Converter, op *ir.Op) error {
	variable := tosa.VariableOp{Op: op}
	c.Create(mlprogram.Global, ir.Parts{Named: []ir.NamedAttr{
		{Name: "sym_name", Value: ir.String(tosa.VariableName(op))},
		{Name: "sym_visibility", Value: ir.String("private")},
		{Name: "type", Value: ir.TypeOf(variable.TensorType())},
		{Name: "is_mutable", Value: ir.Unit},
		{Name: "value", Value: variable.InitialValue()},
	}})
	c.Erase(op)
	return nil
}

// accessAs lowers a read or a write to the operation that has the same operands and results.
func accessAs(def *ir.OpDef) rewrite.Lowering {
	return func(c *rewrite.Converter, op *ir.Op) error {
		global := ir.Symbol(tosa.VariableName(op))
		access := c.Create(def, ir.Parts{Operands: op.Operands().Values(), Types: op.ResultTypes(), Attrs: []*ir.Attr{global}})
		c.Replace(op, access.Results()...)
		return nil
	}
}
