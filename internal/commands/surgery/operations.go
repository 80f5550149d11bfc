package surgery

import (
	"iter"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// Written yields the operations inside op that its text shows, each before those inside it.
func Written(op *ir.Op) iter.Seq[*ir.Op] {
	return func(yield func(*ir.Op) bool) {
		for inner := range op.Nested() {
			if !inner.Parent().Has(ir.ImpliedRegions) && !yield(inner) {
				return
			}
		}
	}
}

// EndsBlock reports whether op is a terminator, or an unknown operation where one must stand.
func EndsBlock(op *ir.Op) bool {
	return op.Has(ir.Terminator) ||
		op.Has(ir.Unregistered) && op.Next() == nil && op.NumResults() == 0 &&
			!op.Parent().Has(ir.NoTerminator) && SymbolOf(op) == ""
}

// Computes reports whether op is a step of a program: not a module, a function, a declaration or a terminator.
func Computes(op *ir.Op) bool { return !op.Has(ir.HasSymbols) && SymbolOf(op) == "" && !EndsBlock(op) }

// IsSetting reports whether an operand is one that TOSA wants to be a constant, such as a zero point or a shift.
func IsSetting(use *ir.Use) bool {
	return use.Index() >= use.Owner().NumOperands()-tosa.OperatorOf(use.Owner().Def).Parameters
}
