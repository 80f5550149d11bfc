package tospirv

import (
	"slices"

	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

var reconcileCasts = &passes.Pass{
	Name:        "reconcile-unrealized-casts",
	Class:       "ReconcileUnrealizedCastsPass",
	Summary:     "Remove the casts between conversions that cancel out",
	Anchor:      passes.OnAny,
	PerFunction: true,
	New:         passes.Plain(reconcile),
}

func reconcile(root *ir.Op, _ *passes.Context) error {
	var casts []*ir.Op
	for op := range root.Nested() {
		if op.Def == builtin.UnrealizedCast {
			casts = append(casts, op)
		}
	}
	for _, cast := range casts {
		if origin := chainStart(cast, len(casts)); origin != nil {
			for i := range cast.NumResults() {
				cast.Result(i).ReplaceUses(origin.Operand(i))
			}
		}
	}
	for len(casts) > 0 {
		last := casts[len(casts)-1]
		casts = casts[:len(casts)-1]
		if last.Block() == nil || last.IsUsed() {
			continue
		}
		last.Erase()
		for _, input := range last.Operands().Values() {
			if feeder, ok := input.DefinedBy(builtin.UnrealizedCast); ok {
				casts = append(casts, feeder)
			}
		}
	}
	return nil
}

// chainStart goes back through casts that each take all results of the one before, and returns the first that
// it meets whose inputs have the types that cast gives, or nil. The limit ends a cycle, which a module can hold.
func chainStart(cast *ir.Op, limit int) *ir.Op {
	wanted := cast.ResultTypes()
	for ; limit > 0 && cast.NumOperands() > 0; limit-- {
		if slices.Equal(cast.Operands().Types(), wanted) {
			return cast
		}
		feeder, ok := cast.Operand(0).DefinedBy(builtin.UnrealizedCast)
		if !ok || !slices.Equal(feeder.Results(), cast.Operands().Values()) {
			break
		}
		cast = feeder
	}
	return nil
}
