package rounding

import (
	"math"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// A program may move a factor into the sum or the product next to it. What overflows on the way then changes,
// although the result does not. So a value on the way may be anything where it overflows in either order.

// Headroom is the greatest factor that may be moved into a sum: 65536 for f32 and bf16, and 4 for f16.
func Headroom(format *scalar.Format) float64 {
	const share = 8
	_, exponent := math.Frexp(largestOf(format))
	return math.Ldexp(1, exponent/share)
}

// leadsTo reports whether the only use of v is by a wanted operation, perhaps after a few that add or rearrange.
func leadsTo(v *ir.Value, wanted func(*ir.Op) bool) bool {
	const farthest = 8
	for range farthest {
		switch user := v.SoleUser(); {
		case user == nil:
			return false
		case wanted(user):
			return true
		case user.Def == tosa.Add, user.Def == tosa.Sub, user.Def == tosa.Negate, user.Def == tosa.Reshape,
			user.Def == tosa.Transpose:
			v = user.Result(0)
		default:
			return false
		}
	}
	return false
}

// isScaled reports whether v is only on the way to a multiplication.
func isScaled(v *ir.Value) bool {
	return leadsTo(v, func(user *ir.Op) bool { return user.Def == tosa.Mul })
}

// isRegrouped reports whether v is only on the way to a multiplication, or to a sum of products.
func isRegrouped(v *ir.Value) bool {
	return leadsTo(v, func(user *ir.Op) bool {
		return user.Def == tosa.Mul || user.Def == tosa.MatMul || tosa.NumericsOf(user).Precision == tosa.WindowedSum
	})
}

// freeOverflows lets each element of a product be anything that is infinite although its factors are not.
func (e *estimate) freeOverflows() {
	lhs, rhs := e.In[0].Broadcast(e.result.Shape), e.In[1].Broadcast(e.result.Shape)
	for i := range e.errors {
		if math.IsInf(e.value(i), 0) &&
			max(magnitudesOf(lhs.Tensor)(lhs.Position(i)),
				magnitudesOf(rhs.Tensor)(rhs.Position(i))) <= math.MaxFloat64 {
			e.errors[i] = Any
		}
	}
}
