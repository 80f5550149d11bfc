package optimize

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// Adding +0 changes only -0, which becomes +0. The addition can go where the specification leaves the sign of a
// zero open, either in its input or in the results of its users.

// mostMoves bounds how many reshapes and transposes a question about zeros looks through.
const mostMoves = 4

// isLongSum reports whether op adds in any order, perhaps from +0. A zero that it gives may have either sign.
func isLongSum(op *ir.Op) bool {
	precision := tosa.NumericsOf(op).Precision
	return precision == tosa.LongSum || precision == tosa.WindowedSum || precision == tosa.Mean
}

// mayHaveEitherZero reports whether a zero in v may have either sign.
func mayHaveEitherZero(v *ir.Value) bool {
	for moves := 0; moves < mostMoves && v.Op() != nil && isRearranging(v.Op()); moves++ {
		v = v.Op().Operand(0)
	}
	return v.Op() != nil && isLongSum(v.Op())
}

// ignoresZeroSigns reports whether an operation may give the same result for either zero. A product does not
// under IEEE 754, but the specification's accuracy check for it accepts a zero of either sign.
func ignoresZeroSigns(user *ir.Op) bool {
	return isLongSum(user) || tosa.Has(user, tosa.Comparing) ||
		slices.Contains(on(tosa.Mul, tosa.Abs, tosa.Exp, tosa.Sigmoid, tosa.Cos), user.Def)
}

// usersIgnoreZeroSigns reports whether ignoresZeroSigns holds for every user of v.
func usersIgnoreZeroSigns(v *ir.Value) bool {
	for moves := 0; moves < mostMoves && v.SoleUser() != nil && isRearranging(v.SoleUser()); moves++ {
		v = v.SoleUser().Result(0)
	}
	for use := range v.Uses() {
		if !ignoresZeroSigns(use.Owner()) {
			return false
		}
	}
	return true
}
