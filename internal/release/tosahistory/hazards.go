package tosahistory

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// reliedOn lists the rules without which a pass could index out of range or divide by zero.
var reliedOn = []string{
	ir.OperandTypesRule, ir.ResultTypesRule,
	tosa.AxisRule, tosa.OutputRankRule, tosa.OperandLengthRule, tosa.PermutationRule,
	tosa.WindowRule, tosa.StructureRule,
	ir.SymbolsRule,
}

var elementRules = []string{ir.SameElementType.Name, tosa.ElementTypesRule, tosa.AccumulatorRule}

// mixesFloatsAndIntegers finds an operation to which no arithmetic gives a meaning.
func mixesFloatsAndIntegers(op *ir.Op) bool {
	return slices.ContainsFunc(append(op.Operands().Types(), op.ResultTypes()...), func(t *ir.Type) bool {
		return t.Storage().IsFloat() != op.Type().Storage().IsFloat()
	})
}

// IsScalarIdentity reports whether op works along the axes of a tensor that has none.
func IsScalarIdentity(op *ir.Op) bool {
	alongAxes := tosa.Has(op, tosa.Reducing) ||
		isOneOf(tosa.Pad, tosa.Reverse, tosa.Slice, tosa.Tile, tosa.Transpose)(op)
	return alongAxes && op.Operand(0).Type() == op.Type() && op.Type().HasRank() && op.Type().Rank() == 0
}

// EndangersPasses reports whether an operation that breaks a rule is too ill-formed for passes to see.
func EndangersPasses(op *ir.Op, rule string) bool {
	return slices.Contains(reliedOn, rule) || slices.Contains(elementRules, rule) && mixesFloatsAndIntegers(op)
}
