package tospirv

import "tosa-opt/internal/ir"

// The polynomials of this file interpolate their functions at Chebyshev's nodes, to below an ulp of their type.

// erfNearZero is erf(x) / x in powers of x², for x up to 1.
var erfNearZero = []float64{7.87587506e-5, -8.01686429e-4, 5.18908742e-3,
	-2.6854212e-2, 1.12835947e-1, -3.76126267e-1, 1.12837917}

// erfcVanishes is where erfc has become 0 in an f64.
const erfcVanishes = 28

// erfcEnvelope is (1 + 2x) exp(x²) erfc(x) in powers of (x - 4) / (x + 4), from 0 to erfcVanishes.
// It stays between 1 and 1.3.
var erfcEnvelope = map[*ir.Type][]float64{
	ir.F32: {
		-4.27557974e-4, -5.76474156e-4, 5.36928336e-3, -1.62682983e-2, 3.69715744e-2, -6.63240226e-2,
		9.37841929e-2, -1.01037839e-1, 6.80914375e-2, 1.53794916e-2, -1.39620942e-1, 1.23299512,
	},
	ir.F64: {
		-8.9062086639346223e-9, -9.4562715249156916e-9, 1.0181247475149971e-7, 5.883230632914435e-8,
		-8.1876625629157856e-7, 3.0994402010831545e-7, 5.7068274750682637e-6, -1.1232086023404734e-5,
		-2.4398609353512904e-5, 1.5062567141369432e-4, -1.9925669640425624e-4, -7.5777430616933707e-4,
		5.0319699523291529e-3, -1.6197733895959855e-2, 3.7167515542420758e-2, -6.633036582729279e-2,
		9.3732834997984629e-2, -1.0103906603558063e-1, 6.8097054254702127e-2, 1.5379652102606133e-2,
		-1.3962111684056255e-1, 1.2329951186255526,
	},
}

// erf is only as precise as an f32, which is all that GLSL has an Exp for.
func (e emitter) erf(x *ir.Value) *ir.Value {
	one, magnitude := e.float(x.Type(), 1), e.abs(x)
	near := e.mul(x, e.polynomial(e.mul(x, x), erfNearZero))
	far := e.copySign(e.sub(one, e.erfcTail(magnitude)), x)
	return e.pick(e.less(magnitude, one), near, far)
}

// erfc is not 1 - erf, which has no digit left where erf is near 1.
func (e emitter) erfc(x *ir.Value) *ir.Value {
	tail := e.erfcTail(e.abs(x))
	return e.pick(e.less(x, e.float(x.Type(), 0)), e.sub(e.float(x.Type(), 2), tail), tail)
}

// erfcTail is erfc of a number that is not negative.
func (e emitter) erfcTail(x *ir.Value) *ir.Value {
	t := x.Type()
	x = e.atMost(x, e.float(t, erfcVanishes))
	four := e.float(t, 4)
	envelope := e.polynomial(e.div(e.sub(x, four), e.add(x, four)), erfcEnvelope[t.Elem()])
	scaled := e.div(envelope, e.add(e.float(t, 1), e.add(x, x)))

	// Exp would magnify the rounding of x². The leading bits of x have an exact square, and the rest is small.
	const grid = 64
	head := e.mul(e.floor(e.mul(x, e.float(t, grid))), e.float(t, 1.0/grid))
	rest := e.exp(e.mul(e.sub(head, x), e.add(head, x)))
	return e.mul(e.mul(scaled, rest), e.exp(e.negate(e.mul(head, head))))
}
