// Package tomlprogram lowers the variables of TOSA to the globals of ml_program.
package tomlprogram

import (
	"tosa-opt/internal/dialect/mlprogram"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/rewrite"
)

// Passes are the passes of this package.
var Passes = passes.Catalog{{
	Name:           "tosa-to-mlprogram",
	Class:          "TosaToMLProgram",
	InterpretsTOSA: true,
	Summary:        "Lower TOSA variables to ml_program globals",
	Anchor:         passes.OnModule,
	New:            passes.Plain(run),
}}

// variable names one among those of all nested modules.
type variable struct {
	scope *ir.Op
	name  string
}

func variableOf(op *ir.Op) variable { return variable{op.SymbolScope(), tosa.VariableName(op)} }

// declarations holds the type of each variable.
// TOSA reads and writes it as any compatible type, ml_program only as that one.
type declarations map[variable]*ir.Type

func run(module *ir.Op, _ *passes.Context) error {
	declared := declarations{}
	for op := range module.Nested() {
		if op.Def == tosa.Variable {
			declared[variableOf(op)] = tosa.VariableOp{Op: op}.TensorType()
		}
	}
	conversion := rewrite.Conversion{Legality: legality, Lowerings: map[*ir.OpDef]rewrite.Lowering{}}
	for def, lower := range lowerings {
		conversion.Lowerings[def] = func(c *rewrite.Converter, op *ir.Op) error { return lower(declared, c, op) }
	}
	return conversion.Apply(module)
}

var lowerings = emit.Register(emit.ToMLProgram, map[*ir.OpDef]func(declarations, *rewrite.Converter, *ir.Op) error{
	tosa.Variable:      declarations.lowerVariable,
	tosa.VariableRead:  declarations.lowerRead,
	tosa.VariableWrite: declarations.lowerWrite,
})

func legality(op *ir.Op) rewrite.Legality {
	if emit.StageOf(op.Def) == emit.ToMLProgram {
		return rewrite.Illegal
	}
	return rewrite.Legal
}

func (declarations) lowerVariable(c *rewrite.Converter, op *ir.Op) error {
	declaration := tosa.VariableOp{Op: op}
	c.Create(mlprogram.Global, ir.OperationState{Attrs: []ir.NamedAttr{
		{Name: "sym_name", Value: ir.String(tosa.VariableName(op))},
		{Name: "sym_visibility", Value: ir.String("private")},
		{Name: "type", Value: ir.TypeOf(declaration.TensorType())},
		{Name: "is_mutable", Value: ir.Unit},
		{Name: "value", Value: declaration.InitialValue()},
	}})
	c.Erase(op)
	return nil
}

func (d declarations) lowerRead(c *rewrite.Converter, op *ir.Op) error {
	loaded := c.ValueWith(mlprogram.GlobalLoad, d.typeFor(op, op.Type()), nil, globalOf(op))
	c.Replace(op, tensor.CastTo(&c.Builder, op.Type(), loaded))
	return nil
}

func (d declarations) lowerWrite(c *rewrite.Converter, op *ir.Op) error {
	stored := tensor.CastTo(&c.Builder, d.typeFor(op, op.Operand(0).Type()), op.Operand(0))
	c.Create(mlprogram.GlobalStore, ir.OperationState{
		Operands: []*ir.Value{stored}, Attrs: []ir.NamedAttr{globalOf(op)},
	})
	c.Erase(op)
	return nil
}

// typeFor returns the declared type of the variable that op uses.
// Old releases do not check that there is one that fits.
func (d declarations) typeFor(op *ir.Op, used *ir.Type) *ir.Type {
	if t := d[variableOf(op)]; t != nil && tensor.CanCast(t, used) {
		return t
	}
	return used
}

func globalOf(op *ir.Op) ir.NamedAttr { return ir.With("global", ir.Symbol(tosa.VariableName(op))) }
