package scalar

import (
	"flag"
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

var arguments = flag.Int("arguments", 150, "how many arguments each function is drawn in each format")

var floatTypes = []Type{{Width: 64, Format: F64}, {Width: 32, Format: F32},
	{Width: 16, Format: F16}, {Width: 16, Format: BF16}}

// landmarks are where functions change their method, cancel, overflow or underflow.
var landmarks = []float64{
	1, 1, 1, 2, 0.5, 0x1p-28, 0x1p40, math.Ln2 / 2, math.Sqrt2, math.Pi / 4, math.Pi / 2,
	math.Pi, 1e6 * math.Pi, 6381956970095103 * 0x1p797,
	6, 19, 27, 37, 88.7, 103, 128, 149, 708.4, 709.78, 710.47, 745, 1024, 1074, math.MaxFloat64, 0x1p-1022,
}

// drawFloat returns a finite number of a type: any at all, a moderate one, or one near a landmark.
func drawFloat(random *rand.Rand, t Type) float64 {
	for {
		x := t.Float(t.Wrap(random.Uint64()))
		switch random.IntN(3) {
		case 0:
			x = math.Ldexp(random.Float64(), random.IntN(16)-10)
		case 1:
			x = landmarks[random.IntN(len(landmarks))] * (1 + math.Ldexp(random.Float64()-0.5,
				-random.IntN(t.Format.FractionBits+3)))
		}
		x = t.Float(t.FromFloat(math.Copysign(x, random.Float64()-0.5)))
		if isFinite(x) && x != 0 {
			return x
		}
	}
}

// ulpsOff returns the distance of a result from the exact one. Infinity stands for all numbers beyond the format.
func ulpsOff(t Type, result uint64, exact number) float64 {
	near, _ := exact.Float64()
	if got := t.Float(result); !isFinite(got) {
		if result == t.FromFloat(near) {
			return 0
		}
		return math.Inf(1)
	}
	if math.Signbit(t.Float(result)) != exact.Signbit() && exact.Sign() != 0 {
		return math.Inf(1)
	}
	_, exponent := math.Frexp(max(min(math.Abs(near), math.MaxFloat64), t.Format.SmallestNormal()))
	off, _ := timesTwoTo(sub(exactly(t.Float(result)), exact), t.Format.FractionBits+1-exponent).Float64()
	return math.Abs(off)
}

// tolerated is below the one ulp that is promised: only a subnormal result is rounded twice.
const tolerated = 0.76

var unaryFunctions = map[string]struct {
	kernel Kernel
	goMath func(float64) float64 // gives the domain, and the results for zeros, infinities and NaN
	exact  func(number) number
}{
	"sqrt": {Sqrt, math.Sqrt, root},
	"rsqrt": {Rsqrt, func(x float64) float64 {
		return 1 / math.Sqrt(x)
	}, func(x number) number { return quo(bigOne, root(x)) }},
	"cbrt": {Cbrt, math.Cbrt, func(x number) number {
		return mul(exactly(float64(x.Sign())), bigPow(new(big.Float).Abs(x), quo(bigOne, exactly(3))))
	}},
	"exp":   {Exp, math.Exp, bigExp},
	"exp2":  {Exp2, math.Exp2, func(x number) number { return bigPow(exactly(2), x) }},
	"expm1": {ExpM1, math.Expm1, func(x number) number { return sub(bigExp(roomy(x)), bigOne) }},
	"log":   {Log, math.Log, bigLog},
	"log2":  {Log2, math.Log2, func(x number) number { return quo(bigLog(x), bigLog(exactly(2))) }},
	"log10": {Log10, math.Log10, func(x number) number { return quo(bigLog(x), bigLog(exactly(10))) }},
	"log1p": {Log1p, math.Log1p, func(x number) number { return bigLog(add(roomy(x), bigOne)) }},
	"erf":   {Erf, math.Erf, bigErf},
	"erfc":  {Erfc, math.Erfc, func(x number) number { return sub(bigOne, bigErf(x)) }},
	"sin":   {Sin, math.Sin, bigSin},
	"cos":   {Cos, math.Cos, bigCos},
	"tan":   {Tan, math.Tan, func(x number) number { return quo(bigSin(x), bigCos(x)) }},
	"asin":  {Asin, math.Asin, bigAsin},
	"acos": {Acos, math.Acos, func(x number) number {
		return timesTwoTo(bigAsin(root(timesTwoTo(sub(bigOne, x), -1))), 1)
	}},
	"atan":  {Atan, math.Atan, bigAtan},
	"sinh":  {Sinh, math.Sinh, bigSinh},
	"cosh":  {Cosh, math.Cosh, bigCosh},
	"tanh":  {Tanh, math.Tanh, func(x number) number { return quo(bigSinh(x), bigCosh(x)) }},
	"asinh": {Asinh, math.Asinh, bigAsinh},
	"acosh": {Acosh, math.Acosh, func(x number) number { return bigLog(add(x, root(sub(mul(x, x), bigOne)))) }},
	"atanh": {Atanh, math.Atanh, func(x number) number {
		return timesTwoTo(bigLog(quo(add(bigOne, roomy(x)), sub(bigOne, roomy(x)))), -1)
	}},
}

var specialFloats = []float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN()}

// hasPoleOrNoValue tells where Go's math is no number, and not merely because it has overflowed.
func hasPoleOrNoValue(x, result float64) bool {
	return math.IsNaN(result) || math.Abs(x) == 1 && !isFinite(result)
}

func TestUnaryFunctionsAreWithinAnUlp(t *testing.T) {
	for name, f := range unaryFunctions {
		for _, elem := range floatTypes {
			random := rand.New(rand.NewPCG(1, 2))
			for i := range *arguments {
				x := drawFloat(random, elem)
				if i < 2 {
					x = float64(2*i - 1)
				}
				got, _ := f.kernel(Same(elem), elem.FromFloat(x), 0, 0)
				if hasPoleOrNoValue(x, f.goMath(x)) {
					if got != elem.result(f.goMath(x)) {
						t.Errorf("%s(%v) in %s is %v, want %v", name, x, elem.Format.Name, elem.Float(got), f.goMath(x))
					}
				} else if off := ulpsOff(elem, got, f.exact(exactly(x))); off > tolerated {
					t.Errorf("%s(%v) in %s is %v, which is %.3g ulps off", name, x,
						elem.Format.Name, elem.Float(got), off)
				}
			}
			for _, x := range specialFloats {
				if got, _ := f.kernel(Same(elem), elem.FromFloat(x), 0, 0); got != elem.result(f.goMath(x)) {
					t.Errorf("%s(%v) in %s is %v, want %v", name, x, elem.Format.Name, elem.Float(got), f.goMath(x))
				}
			}
		}
	}
}

func TestBinaryFunctionsAreWithinAnUlp(t *testing.T) {
	i64 := Type{Width: 64}
	for _, elem := range floatTypes {
		check := func(name string, kernel Kernel, x float64, y uint64, exact number) {
			got, _ := kernel(Same(elem), elem.FromFloat(x), y, 0)
			if off := ulpsOff(elem, got, exact); off > tolerated {
				t.Errorf("%s(%v, %#x) in %s is %v, which is %.3g ulps off", name, x,
					y, elem.Format.Name, elem.Float(got), off)
			}
		}
		random := rand.New(rand.NewPCG(3, 4))
		for i := range 4 * *arguments {
			x, y := drawFloat(random, elem), drawFloat(random, elem)
			check("atan2", Atan2, x, elem.FromFloat(y), bigAtan2(exactly(x), exactly(y)))
			// Most pairs overflow or underflow, so half the exponents aim at a result in range.
			if aimed := elem.Float(elem.FromFloat(math.Log2(math.Abs(y)) / math.Log2(math.Abs(x)))); i%2 == 0 &&
				isFinite(aimed) {
				y = aimed
			}
			n := int64(max(-0x1p62, min(y, 0x1p62))) + random.Int64N(2)
			check("fpowi", FPowI(i64), x, i64.FromInt(n), bigPow(exactly(x), exactly(0).SetInt64(n)))
			if x < 0 {
				y = math.Round(y)
			}
			check("powf", PowF, x, elem.FromFloat(y), bigPow(exactly(x), exactly(y)))
		}
	}
}

func TestBinaryFunctionsOfSpecialNumbers(t *testing.T) {
	f64, i64, ordinary := floatTypes[0], Type{Width: 64}, []float64{1, -1, 0.5, -0.5, 2, -2, 3, -3}
	for _, special := range specialFloats {
		for _, other := range append(ordinary, specialFloats...) {
			for _, pair := range [][2]float64{{special, other}, {other, special}} {
				a, b := f64.FromFloat(pair[0]), f64.FromFloat(pair[1])
				if got, _ := PowF(Same(f64), a, b, 0); got != f64.result(math.Pow(pair[0], pair[1])) {
					t.Errorf("powf%v is %v", pair, f64.Float(got))
				}
				if got, _ := Atan2(Same(f64), a, b, 0); got != f64.result(math.Atan2(pair[0], pair[1])) {
					t.Errorf("atan2%v is %v", pair, f64.Float(got))
				}
			}
		}
		for n, like := range map[int64]float64{0: 0, 3: 3, 4: 4, -3: -3, -4: -4, math.MaxInt64: 3, math.MinInt64: -4} {
			if got, _ := FPowI(i64)(Same(f64), f64.FromFloat(special), i64.FromInt(n),
				0); got != f64.result(math.Pow(special, like)) {
				t.Errorf("fpowi(%v, %d) is %v", special, n, f64.Float(got))
			}
		}
	}
	if got, _ := PowF(Same(f64), f64.FromFloat(-2), f64.FromFloat(0.5), 0); got != F64.NaN() {
		t.Errorf("the root of -2 is %v", f64.Float(got))
	}
}
