package tosahistory

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

// requirement says which rules a release began to hold operations of TOSA to.
type requirement struct {
	since change.Release
	// applies, if set, limits the row to some operations.
	applies func(*ir.Op) bool
	rules   []string
}

// requirements gives a rule that came in steps the release of its last. It is searched
// for the first row that applies. A rule with none has always held.
var requirements = []requirement{
	{21, hasDegenerateTensor, []string{ir.OperandTypesRule, ir.ResultTypesRule, tosa.AxisRule}},

	{17, isOneOf(tosa.Select), []string{tosa.BroadcastRule}},
	{17, isOneOf(tosa.Equal, tosa.Greater, tosa.GreaterEqual, tosa.Reshape), []string{tosa.ElementTypesRule}},
	{18, isOneOf(tosa.ArgMax), []string{tosa.ElementTypesRule, tosa.AxisRule}},
	{18, isOneOf(reductionsAnd(tosa.Reverse)...), []string{tosa.AxisRule, tosa.OutputRankRule}},
	{19, isOneOf(tosa.Reshape), []string{tosa.SizesRule}},
	{19, contradictsItsResult, []string{tosa.OutputShapeRule}},
	{20, isOneOf(tosa.Tile), []string{tosa.SizesRule}},
	{20, isOneOf(tosa.Reshape), []string{tosa.OutputShapeRule}},
	{18, isOneOf(tosa.Slice), []string{tosa.OperandLengthRule}},
	{18, isOneOf(tosa.Tile, tosa.Transpose), []string{tosa.OperandLengthRule, tosa.OutputRankRule}},
	{18, isOneOf(tosa.Transpose), []string{tosa.PermutationRule}},
	{20, isOneOf(tosa.Transpose), []string{tosa.ElementTypesRule, tosa.OutputShapeRule}},
	{20, isOneOf(tosa.Pad), []string{tosa.OperandLengthRule}},
	{17, isTensorConstant, []string{tosa.StructureRule}},
	{20, isOneOf(tosa.Const), []string{tosa.StructureRule}},
	{20, isOneOf(tosa.Clamp, tosa.Sigmoid), []string{ir.SameElementType.Name}},
	{20, isOneOf(tosa.Erf), []string{ir.SameElementType.Name, ir.SameShape.Name}},
	{21, isOneOf(tosa.FFT2D, tosa.RFFT2D), []string{ir.SameElementType.Name, ir.SameShape.Name}},
	{21, isOneOf(tosa.ConstShape), []string{tosa.StructureRule}},
	{22, isOneOf(tosa.Cast), []string{ir.SameShape.Name}},

	{17, nil, []string{ir.SameElementType.Name, ir.SameShape.Name, tosa.BroadcastResultRule, tosa.InferredTypeRule}},
	{20, nil, []string{tosa.SameRankRule, tosa.AccumulatorRule}},
	{21, nil, []string{
		tosa.AxisRule, tosa.ClampRangeRule, tosa.ClampTypesRule, tosa.ElementTypesRule,
		tosa.ExactStrideRule, tosa.OperandLengthRule,
		tosa.OperandShapesRule, tosa.OutputRankRule, tosa.OutputShapeRule, tosa.PaddingRule,
		tosa.PowerOfTwoRule, tosa.RegionTypesRule,
		tosa.SizesRule, tosa.WindowRule, tosa.ZeroPointRule, tosa.ZeroPointTypeRule, ir.SymbolsRule,
		tosa.ConditionsRule,
	}},
	{22, nil, []string{tosa.VariableScopeRule}},
}

func reductionsAnd(others ...*ir.OpDef) []*ir.OpDef {
	return slices.AppendSeq(others, tosa.Operators(tosa.Reducing))
}

func isOneOf(defs ...*ir.OpDef) func(*ir.Op) bool {
	return func(op *ir.Op) bool { return slices.Contains(defs, op.Def) }
}

func isTensorConstant(op *ir.Op) bool { return op.Def == tosa.Const && op.Attr(0).Type().IsTensor() }

// contradictsItsResult finds a reshape whose new shape is not that of its result.
func contradictsItsResult(op *ir.Op) bool {
	if op.Def != tosa.Reshape || !op.Type().HasRank() {
		return false
	}
	sizes, known := tosa.ShapeValues(tosa.ReshapeOp{Op: op}.Shape())
	return known && !slices.EqualFunc(tosa.DynamicSizes(sizes), op.Type().Shape(), ir.CompatibleDims)
}

// hasDegenerateTensor reports whether op works on a tensor with no axes or no elements, and its types are
// otherwise right.
func hasDegenerateTensor(op *ir.Op) bool {
	isDegenerate := func(t *ir.Type) bool { return t.HasRank() && (t.Rank() == 0 || slices.Contains(t.Shape(), 0)) }
	fit := func(slot ir.Slot, types []*ir.Type) bool {
		return slot.Type == nil || !slices.ContainsFunc(types, func(t *ir.Type) bool {
			return !slot.Type.Holds(t) &&
				(!isDegenerate(t) || !slot.Type.Holds(t.WithShape(slices.Repeat([]int64{1}, max(t.Rank(), 1)))))
		})
	}
	for i, slot := range op.Def.Operands {
		if !fit(slot, op.OperandSegment(i).Types()) {
			return false
		}
	}
	for i, t := range op.ResultTypes() {
		if !fit(op.Def.Results[min(i, len(op.Def.Results)-1)], []*ir.Type{t}) {
			return false
		}
	}
	return slices.ContainsFunc(append(op.Operands().Types(), op.ResultTypes()...), isDegenerate)
}

// RequiredSince returns the first release that holds op to a rule.
func RequiredSince(op *ir.Op, rule string) change.Release {
	if rule == tosa.RuleOf23 || rule == tosa.QuestionOf23 {
		return 23
	}
	for _, row := range requirements {
		if slices.Contains(row.rules, rule) && tosa.Is(op) && (row.applies == nil || row.applies(op)) {
			return row.since
		}
	}
	return change.Oldest
}
