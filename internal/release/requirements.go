package release

import (
	"slices"
	"sync"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// requirement says which rules a release began to hold operations of TOSA to.
type requirement struct {
	since Release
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
	{18, isOneOf(append([]*ir.OpDef{tosa.Reverse}, tosa.Reductions...)...), []string{tosa.AxisRule}},
	{19, isOneOf(tosa.Reshape), []string{tosa.SizesRule}},
	{20, isOneOf(tosa.Reshape), []string{tosa.OutputShapeRule}},
	{19, isOneOf(tosa.Slice), []string{tosa.OperandLengthRule}},
	{19, isOneOf(tosa.Tile, tosa.Transpose), []string{tosa.OperandLengthRule, tosa.OutputRankRule}},
	{20, isOneOf(tosa.Transpose), []string{tosa.ElementTypesRule, tosa.OutputShapeRule, tosa.PermutationRule}},
	{20, isOneOf(tosa.Pad), []string{tosa.OperandLengthRule}},
	{20, isOneOf(tosa.Const), []string{tosa.StructureRule}},
	{20, isOneOf(tosa.Clamp, tosa.Sigmoid), []string{ir.SameElementType.Name}},
	{20, isOneOf(tosa.Erf), []string{ir.SameElementType.Name, ir.SameShape.Name}},
	{21, isOneOf(tosa.FFT2D, tosa.RFFT2D), []string{ir.SameElementType.Name, ir.SameShape.Name}},
	{21, isOneOf(tosa.ConstShape), []string{tosa.StructureRule}},
	{22, isOneOf(tosa.Cast), []string{ir.SameShape.Name}},

	{17, nil, []string{ir.SameElementType.Name, ir.SameShape.Name, tosa.BroadcastResultRule, tosa.InferredTypeRule}},
	{20, nil, []string{tosa.SameRankRule, tosa.AccumulatorRule}},
	{21, nil, []string{
		tosa.AxisRule, tosa.ClampRangeRule, tosa.ClampTypesRule, tosa.ElementTypesRule, tosa.ExactStrideRule, tosa.OperandLengthRule,
		tosa.OperandShapesRule, tosa.OutputRankRule, tosa.OutputShapeRule, tosa.PaddingRule, tosa.PowerOfTwoRule, tosa.RegionTypesRule,
		tosa.SizesRule, tosa.WindowRule, tosa.ZeroPointRule, tosa.ZeroPointTypeRule, ir.SymbolsRule,
	}},
	{22, nil, []string{tosa.VariableScopeRule}},
}

// reliedOn lists the rules without which a pass could index out of range or divide by zero.
var reliedOn = []string{
	ir.OperandTypesRule, ir.ResultTypesRule,
	tosa.AxisRule, tosa.OutputRankRule, tosa.OperandLengthRule, tosa.PermutationRule, tosa.WindowRule, tosa.StructureRule,
	ir.SymbolsRule,
}

func isOneOf(defs ...*ir.OpDef) func(*ir.Op) bool {
	return func(op *ir.Op) bool { return slices.Contains(defs, op.Def) }
}

// hasDegenerateTensor reports whether op works on a tensor with no axes or no elements, and on tensors and shapes alone.
func hasDegenerateTensor(op *ir.Op) bool {
	types := append(op.Operands().Types(), op.ResultTypes()...)
	return !slices.ContainsFunc(types, func(t *ir.Type) bool { return !t.IsTensor() && !tosa.IsShapeType(t) }) &&
		slices.ContainsFunc(types, func(t *ir.Type) bool { return t.HasRank() && (t.Rank() == 0 || slices.Contains(t.Shape(), 0)) })
}

// requiredSince returns the first release that holds op to a rule.
func requiredSince(op *ir.Op, rule string) Release {
	for _, row := range requirements {
		if slices.Contains(row.rules, rule) && tosa.Is(op) && (row.applies == nil || row.applies(op)) {
			return row.since
		}
	}
	return Oldest
}

// waiver leaves out the rules that came after r.
func (r Release) waiver() ir.Waiver {
	if r == Current {
		return nil
	}
	return func(op *ir.Op, rule string) bool { return requiredSince(op, rule) > r }
}

// Waiver returns what any later verification of the part must be given.
func (o *Origin) Waiver() ir.Waiver { return o.checkedAs.waiver() }

// verify checks a part as its own release would, and hides from the passes what they could not cope with.
func (o *Origin) verify(module *ir.Op) error {
	waives := o.Waiver()
	if waives == nil {
		return ir.Verify(module, nil)
	}
	var illFormed sync.Map
	err := ir.Verify(module, func(op *ir.Op, rule string) bool {
		waived := waives(op, rule)
		if waived && slices.Contains(reliedOn, rule) {
			illFormed.Store(op, op.Def)
		}
		return waived
	})
	if err != nil {
		return err
	}
	o.setAside = map[*ir.OpDef]*ir.OpDef{}
	for key := range illFormed.Range {
		op := key.(*ir.Op)
		def := ir.Describe(inert(op.Def))
		o.setAside[def] = op.Def
		op.Redefine(def)
	}
	return nil
}

// newestAccepting returns the newest release whose rules a part that failed keeps, or zero.
func (o *Origin) newestAccepting(module *ir.Op) Release {
	// The verifier remembers what has passed, so it is asked about a copy.
	module = clone(module)
	for r := o.checkedAs - 1; r >= Oldest; r-- {
		if ir.Verify(module, r.waiver()) == nil {
			return r
		}
	}
	return 0
}

func clone(module *ir.Op) *ir.Op { return new(ir.Builder).Clone(module, ir.Mapping{}) }
