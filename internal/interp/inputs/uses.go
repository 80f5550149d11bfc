package inputs

import (
	"iter"
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// carriers pass the numbers of their operands on, perhaps in another order or type, as TOSA's moves do.
var carriers = []*ir.OpDef{
	tosa.Cast, tensor.Cast, tensor.CollapseShape, tensor.ExpandShape, tensor.ExtractSlice, tensor.Concat,
	arith.IndexCast, arith.ExtSI, arith.ExtUI, arith.TruncI, builtin.UnrealizedCast,
}

// finalUses yields the operands at which the numbers of a value arrive unchanged, in its function or in a callee.
func finalUses(v *ir.Value) iter.Seq[*ir.Use] { return usesAfter(v, carriedTo) }

// usesAfter follows a value through each use for which carry gives another value, and yields the rest.
func usesAfter(v *ir.Value, carry func(*ir.Use) *ir.Value) iter.Seq[*ir.Use] {
	return func(yield func(*ir.Use) bool) {
		pending, seen := []*ir.Value{v}, map[*ir.Value]bool{v: true}
		for i := 0; i < len(pending); i++ {
			for use := range pending[i].Uses() {
				switch next := carry(use); {
				case next == nil && !yield(use):
					return
				case next != nil && !seen[next]:
					seen[next] = true
					pending = append(pending, next)
				}
			}
		}
	}
}

// carriedTo returns the value that holds the numbers of an operand next, or nil.
func carriedTo(use *ir.Use) *ir.Value {
	switch op := use.Owner(); {
	case slices.Contains(carriers, op.Def) && op.NumResults() == 1,
		slices.Contains(tosa.MovedOperands(op), use.Value()),
		op.Def == tensor.Extract && use.Index() == 0:
		return op.Result(0)
	case linalg.IsStructured(op) && use.Index() < len(op.Body().Args()):
		return op.Body().Arg(use.Index())
	case op.Def == linalg.Yield && use.Index() < op.Parent().NumResults():
		return op.Parent().Result(use.Index())
	case op.Def == fn.Call && op.SymbolScope() != nil:
		if callee := ir.Symbols(op.SymbolScope()).Lookup(fn.Callee(op)); callee != nil && callee.Body() != nil {
			return callee.Body().Arg(use.Index())
		}
	}
	return nil
}
