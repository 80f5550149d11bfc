package vulkan

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/scalar"
)

func elementwise(operator string, count int, to string, from ...string) string {
	var args, names, types []string
	for i, elem := range from {
		names, types = append(names, fmt.Sprintf("%%x%d", i)), append(types, fmt.Sprintf("tensor<%dx%s>", count, elem))
		args = append(args, names[i]+": "+types[i])
	}
	return fmt.Sprintf("func.func @main(%s) -> %s { %%0 = tosa.%s %s : (%s) -> %[2]s return %%0 : %[2]s }",
		strings.Join(args, ", "), fmt.Sprintf("tensor<%dx%s>", count, to), operator,
		strings.Join(names, ", "), strings.Join(types, ", "))
}

func bytesOf[T float32 | uint16 | int32](values []T) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, values)
	return data
}

func floatAt(data []byte, i int) float64 {
	return scalar.F32.Decode(uint64(binary.LittleEndian.Uint32(data[4*i:])))
}

// operands has the edges of f32, and numbers of all sizes. A device may flush subnormal ones, so there are none.
func operands() []float32 {
	values := []float32{float32(math.NaN())}
	rng := rand.New(rand.NewPCG(2, 7))
	magnitudes := []float64{0, 1, 2, 0.5, 3, 88.7, 88.8, 104, 0x1p-126, math.MaxFloat32, math.Inf(1)}
	for range 2000 {
		magnitudes = append(magnitudes, math.Exp2(rng.Float64()*250-125),
			math.Exp2(rng.Float64()*14-7), 1+rng.NormFloat64()/100)
	}
	for _, x := range magnitudes {
		values = append(values, float32(x), float32(-x))
	}
	return values
}

// Each bound is in units of the last place of the exact result, and is TOSA's or a tighter one.
func TestFunctionsArePrecise(t *testing.T) {
	system := open(t)
	within := func(ulps float64) func(x, y, exact float64) float64 {
		return func(_, _, _ float64) float64 { return ulps }
	}
	circular := func(x, _, exact float64) float64 { return 3 + math.Abs(x/exact)*4 }
	unary := func(f func(float64) float64) func(x, _ float64) float64 {
		return func(x, _ float64) float64 { return f(x) }
	}
	xs := operands()
	ys := slices.Clone(xs)
	for i := range ys {
		ys[i] = []float32{0, 1, 2, 3, -1, 0.5, -2.25, 17, float32(math.Inf(1))}[i%9]
	}
	for _, c := range []struct {
		operator string
		exact    func(x, y float64) float64
		ulps     func(x, y, exact float64) float64
	}{
		{"exp", unary(math.Exp), within(2)},
		{"log", unary(math.Log), within(2)},
		{"tanh", unary(math.Tanh), within(4)},
		{"erf", unary(math.Erf), within(5)},
		{"sin", unary(math.Sin), circular},
		{"cos", unary(math.Cos), circular},
		{"reciprocal", unary(func(x float64) float64 { return 1 / x }), within(1)},
		{"rsqrt", unary(func(x float64) float64 { return 1 / math.Sqrt(x) }), within(2)},
		{"sigmoid", unary(func(x float64) float64 { return 1 / (1 + math.Exp(-x)) }), within(4)},
		{"pow", math.Pow, func(_, _, exact float64) float64 { return 3 + 4*math.Abs(math.Log(math.Abs(exact))) }},
	} {
		args := [][]byte{bytesOf(xs)}
		if c.operator == "pow" {
			args = append(args, bytesOf(ys))
		}
		results := apply(t, system,
			elementwise(c.operator, len(xs), "f32", []string{"f32", "f32"}[:len(args)]...), args...)
		for i := range xs {
			x, y := float64(xs[i]), float64(ys[i])
			got, exact := floatAt(results, i), c.exact(x, y)
			_, exponent := math.Frexp(exact)
			isFlushed := math.Abs(exact) < 0x1p-125 && math.Abs(got) < 0x1p-125
			if got == float64(float32(exact)) || math.IsNaN(got) && math.IsNaN(exact) || isFlushed {
				continue
			}
			if ulps := math.Abs(got-exact) / math.Ldexp(1, exponent-24); !(ulps <= c.ulps(x, y, exact)) {
				t.Errorf("%s(%g, %g) is %g, not %g: off by %.1f ulp", c.operator, x, y, got, exact, ulps)
				break
			}
		}
	}
}

// Every float of 16 bits widens exactly, and what lies at and beside each tie rounds to the right one.
func TestHalvesConvertExactly(t *testing.T) {
	system := open(t)
	for name, format := range map[string]*scalar.Format{"f16": scalar.F16, "bf16": scalar.BF16} {
		var (
			all  []uint16
			near []float32
		)
		for bits := range uint64(1 << 16) {
			all = append(all, uint16(bits))
			tie := float32((format.Decode(bits) + format.Decode((bits+1)&0xFFFF)) / 2)
			near = append(near, float32(format.Decode(bits)), tie,
				math.Nextafter32(tie, 0), math.Nextafter32(tie, 2*tie))
		}
		near = append(near, 65519.996, 65520, math.MaxFloat32)
		wide := apply(t, system, elementwise("cast", len(all), "f32", name), bytesOf(all))
		for i, bits := range all {
			if !same(floatAt(wide, i), format.Decode(uint64(bits))) {
				t.Fatalf("the %s %#x widens to %g", name, bits, floatAt(wide, i))
			}
		}
		narrow := apply(t, system, elementwise("cast", len(near), name, "f32"), bytesOf(near))
		for i, x := range near {
			got := format.Decode(uint64(binary.LittleEndian.Uint16(narrow[2*i:])))
			if want := format.Decode(format.Encode(float64(x))); !same(got, want) {
				t.Fatalf("%g narrows to the %s %g, not %g", x, name, got, want)
			}
		}
	}
}

func TestLongIntegersRoundOnce(t *testing.T) {
	const tie = 1<<30 + 1<<22
	values := []int32{tie - 1, tie, tie + 1, -tie - 1, math.MaxInt32, math.MinInt32, 257}
	results := apply(t, open(t), elementwise("cast", len(values), "bf16", "i32"), bytesOf(values))
	for i, n := range values {
		if got := uint64(binary.LittleEndian.Uint16(results[2*i:])); got != scalar.BF16.Encode(float64(n)) {
			t.Errorf("%d becomes %g", n, scalar.BF16.Decode(got))
		}
	}
}

// A driver that may ignore NaN, infinities and the sign of zero simplifies each of these to 0 or to x.
func TestSpecialFloatsSurvive(t *testing.T) {
	system := open(t)
	xs := []float32{float32(math.NaN()), float32(math.Inf(1)), float32(math.Copysign(0, -1)), -1.5}
	for operation, exact := range map[string]func(x float64) float64{
		"mulf %x, %zero": func(x float64) float64 { return x * 0 },
		"addf %x, %zero": func(x float64) float64 { return x + 0 },
		"mulf %zero, %x": func(x float64) float64 { return 0 * x },
		"addf %zero, %x": func(x float64) float64 { return 0 + x },
		"subf %x, %x":    func(x float64) float64 { return x + -x },
	} {
		results := apply(t, system, `func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
		  %zero = arith.constant dense<0.0> : tensor<4xf32>
		  %0 = arith.`+operation+` : tensor<4xf32>
		  return %0 : tensor<4xf32>
		}`, bytesOf(xs))
		for i, x := range xs {
			if got, want := floatAt(results, i), exact(float64(x)); !same(got, want) {
				t.Errorf("%s of %g is %g, not %g", operation, x, got, want)
			}
		}
	}
}

func same(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}
