package release

import (
	"slices"
	"sync"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// requirement says when the verifier began to hold operations of TOSA to a rule.
type requirement struct {
	rule  string
	since Release
	// applies, if set, limits the row to some operations.
	applies func(*ir.Op) bool
}

// requirements is searched for the first row that applies. A rule with none has always held.
var requirements = []requirement{
	{ir.OperandTypesRule, 21, hasDegenerateTensor},
	{ir.ResultTypesRule, 21, hasDegenerateTensor},

	{tosa.BroadcastRule, 17, isOneOf(tosa.Select)},
	{tosa.BroadcastResultRule, 22, nil},
	{tosa.SameRankRule, 20, nil},
	{ir.SameElementType.Name, 21, isOneOf(tosa.FFT2D, tosa.RFFT2D)},
	{ir.SameElementType.Name, 20, isOneOf(tosa.Clamp, tosa.Sigmoid, tosa.Erf)},
	{ir.SameElementType.Name, 17, nil},
	{ir.SameShape.Name, 22, isOneOf(tosa.Cast)},
	{ir.SameShape.Name, 21, isOneOf(tosa.FFT2D)},
	{ir.SameShape.Name, 20, nil},

	{tosa.AxisRule, 21, hasDegenerateTensor},
	{tosa.AxisRule, 18, isOneOf(tosa.ArgMax, tosa.Reverse)},
	{tosa.AxisRule, 21, nil},
	{tosa.ElementTypesRule, 18, isOneOf(tosa.ArgMax)},
	{tosa.ElementTypesRule, 17, isOneOf(tosa.Equal, tosa.Greater, tosa.GreaterEqual, tosa.Reshape)},
	{tosa.ElementTypesRule, 21, nil},
	{tosa.InferredTypeRule, 17, nil},
	{tosa.PermutationRule, 20, nil},
	{tosa.ClampTypesRule, 21, nil},
	{tosa.ClampRangeRule, 21, nil},
	{tosa.AccumulatorRule, 20, nil},

	{tosa.ExactStrideRule, 21, nil},
	{tosa.OperandLengthRule, 21, nil},
	{tosa.OperandShapesRule, 21, nil},
	{tosa.OutputRankRule, 21, nil},
	{tosa.OutputShapeRule, 21, nil},
	{tosa.PaddingRule, 21, nil},
	{tosa.PowerOfTwoRule, 21, nil},
	{tosa.RegionTypesRule, 21, nil},
	{tosa.SizesRule, 21, nil},
	{tosa.WindowRule, 21, nil},
	{tosa.ZeroPointRule, 21, nil},
	{tosa.ZeroPointTypeRule, 21, nil},
	{tosa.StructureRule, 17, isOneOf(tosa.Const)},
	{tosa.VariableScopeRule, 22, nil},
}

// reliedOn lists the rules without which a pass could index out of range or divide by zero.
var reliedOn = []string{
	ir.OperandTypesRule, ir.ResultTypesRule,
	tosa.AxisRule, tosa.OutputRankRule, tosa.OperandLengthRule, tosa.PermutationRule, tosa.WindowRule, tosa.StructureRule,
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
		if row.rule == rule && tosa.Is(op) && (row.applies == nil || row.applies(op)) {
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
