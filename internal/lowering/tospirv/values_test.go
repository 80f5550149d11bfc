package tospirv

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/interp"
	_ "tosa-opt/internal/interp/dialects"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// TestConversionsKeepValues runs each operation before and after conversion, on the edges of its
// types and on random numbers. The interpreter fills the upper bits of an emulated integer with junk.
func TestConversionsKeepValues(t *testing.T) {
	t.Run("as mlir-opt", func(t *testing.T) { compareConversions(t, false) })
	t.Run("exact edges", func(t *testing.T) { compareConversions(t, true) })
}

func compareConversions(t *testing.T, exact bool) {
	rng := rand.New(rand.NewPCG(6, 3))
	for _, d := range devices {
		for _, s := range slices.DeleteFunc(samples(), d.refuses) {
			hasShortForm := strings.Contains(s.op, "powf") || strings.Contains(s.op, "imumf")
			if !exact && !hasShortForm || isDirected(s) {
				continue
			}
			c := newComparison(t, d, s.function(), exact)
			if !c.holdsOn(argumentLists(rng, c.op), func(args []*interp.Tensor) bool {
				return c.isOutsideDomain(args) || !exact && isKnownInexact(c.op, args, d)
			}) {
				t.Errorf("%s on [%s] was never compared", s.op, d)
			}
		}
	}
}

// isDirected tells the roundings that the interpreter lacks, and TestDirectedRounding has.
func isDirected(s sample) bool { return strings.Contains(s.op, "ward") }

// comparison is a function of one operation, before and after its conversion.
type comparison struct {
	*testing.T
	device        device
	before, after *ir.Op
	op            *ir.Op
}

func newComparison(t *testing.T, d device, function string, exact bool) comparison {
	t.Helper()
	c := comparison{T: t, device: d, before: parse(t, d.module(function)), after: parse(t, d.module(function))}
	if err := convert(t, c.after, exact); err != nil {
		t.Fatalf("%v in %s", err, function)
	}
	c.op = c.before.Body().First().Body().Last().Prev()
	return c
}

// isOutsideDomain tells the operands for which the one instruction that an operation has become is undefined.
func (c comparison) isOutsideDomain(args []*interp.Tensor) bool {
	if !slices.Contains(strings.Fields("log sqrt rsqrt asin acos acosh atanh"),
		strings.TrimPrefix(c.op.Name(), "math.")) {
		return false
	}
	for op := range c.after.Nested() {
		if isOutside := spirv.OutsideDomain[op.Def]; isOutside != nil {
			return isOutside(args[0].Number(0))
		}
	}
	return false
}

// holdsOn reports whether it could compare any input.
func (c comparison) holdsOn(inputs [][]*interp.Tensor, skips func([]*interp.Tensor) bool) (compared bool) {
	for _, args := range inputs {
		want, undefined := run(c.before, args)
		if undefined != nil || skips != nil && skips(args) {
			continue
		}
		compared = true
		isClose := func(want, got *interp.Tensor) bool { return c.isClose(want, got, args) }
		if got, err := run(c.after, args); err != nil || !slices.EqualFunc(want, got, isClose) {
			c.Errorf("%s of %s%s on [%s] gives %s (%v), not %s", c.op.Name(), c.op.Operands().Types(),
				spell(args), c.device, spell(got), err, spell(want))
			break
		}
	}
	return compared
}

// isClose lets the expansions that round several times be a few units in the last place off. The sign of a zero counts.
func (c comparison) isClose(want, got *interp.Tensor, args []*interp.Tensor) bool {
	if !want.Elem.IsFloat() || want.Identical(got) {
		return want.Identical(got)
	}
	a, b, format := want.Number(0), got.Number(0), want.Elem.Format
	if want.Elem.Order(want.At(0), got.At(0)) == scalar.Unordered {
		return math.IsNaN(a) && math.IsNaN(b)
	}
	size, ulps := max(math.Abs(a), format.SmallestNormal()), 0.0
	switch c.op.Name() {
	case "arith.maxnumf", "arith.minnumf": // either zero will do
		return a == b
	case "math.fpowi":
		ulps = 8
		if len(args) > 1 && (format == scalar.F64 || math.Abs(args[1].Number(0)) > 1<<24) {
			ulps += math.Abs(args[1].Number(0))
		}
	case "math.erfc", "math.log2", "math.log10":
		ulps = 4
	case "math.atan2", "math.cbrt", "math.erf", "math.exp2", "math.expm1", "math.log1p":
		ulps = 2
	default: // an emulated f16 of a function that is no basic operation is rounded twice
		ulps = float64(scalar.FromBool(format == scalar.F16 && !c.device.has("Float16") && c.op.Def.Dialect == "math"))
	}
	return math.Signbit(a) == math.Signbit(b) && math.Abs(a-b) <= ulps*format.Epsilon()*size && !math.IsInf(a, 0)
}

// isKnownInexact holds the inputs for which mlir-opt's expansions are wrong, and so ours with exact-edges=false.
func isKnownInexact(op *ir.Op, args []*interp.Tensor, d device) bool {
	switch op.Name() {
	case "arith.maximumf", "arith.minimumf":
		return args[0].Number(0) == 0 && args[1].Number(0) == 0
	case "math.powf":
		base, exponent := args[0].Number(0), args[1].Number(0)
		return d.has("Shader") && (base == 0 && exponent <= 0 || math.IsNaN(exponent*math.Log2(math.Abs(base))) ||
			math.Signbit(base) &&
				(base == 0 || math.IsInf(base, 0) || exponent > math.MaxInt32 || math.IsNaN(exponent)))
	default:
		return false
	}
}

// TestExpansionsArePrecise goes through the range in which each function moves.
func TestExpansionsArePrecise(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 7))
	for _, d := range []device{devices[1], devices[4]} {
		for _, s := range slices.DeleteFunc(samples(), d.refuses) {
			name, _, _ := strings.Cut(s.op, " ")
			if !slices.Contains([]string{"math.atan2", "math.cbrt", "math.erf", "math.erfc", "math.exp2",
				"math.expm1", "math.log1p", "math.log2", "math.log10"}, name) {
				continue
			}
			c, inputs := newComparison(t, d, s.function(), true), make([][]*interp.Tensor, 1500)
			for i := range inputs {
				for _, elem := range c.op.Operands().Types() {
					choices := []uint64{rng.Uint64(), elem.Scalar().FromFloat(rng.NormFloat64()),
						elem.Scalar().FromFloat(rng.Float64()*36 - 6)}
					inputs[i] = append(inputs[i], interp.Scalar(elem.Scalar(), choices[i%len(choices)]))
				}
			}
			if !c.holdsOn(inputs, nil) {
				t.Errorf("%s was never compared", s.op)
			}
		}
	}
}

func TestConstantExponents(t *testing.T) {
	for _, n := range []int{-2, -1, 0, 1, 2, 3, 6, 8, 9, 127} {
		for base, op := range map[string]string{"i8": "ipowi %a, %n : i8", "f32": "fpowi %a, %n : f32, i8"} {
			function := fmt.Sprintf("func.func @f(%%a: %s) -> %[1]s { %%n = arith.constant %d : i8  %%r = math.%s  return %%r : %[1]s }", base, n, op)
			c, inputs := newComparison(t, devices[0], function, false), [][]*interp.Tensor{}
			for _, bits := range edges(c.op.Type()) {
				inputs = append(inputs, []*interp.Tensor{interp.Scalar(c.op.Type().Scalar(), bits)})
			}
			if !c.holdsOn(inputs, nil) {
				t.Errorf("%s was never compared", function)
			}
		}
	}
}

// TestDirectedRounding tries the numbers of the narrow type at which its steps change, and their neighbours
// in the wide one.
func TestDirectedRounding(t *testing.T) {
	d := devices[2]
	for _, s := range samples() {
		if !isDirected(s) {
			continue
		}
		c := newComparison(t, d, s.function(), false)
		wide, narrow := c.op.Operand(0).Type().Scalar(), c.op.Type().Scalar()
		pool := edges(c.op.Operand(0).Type())
		for _, edge := range edges(c.op.Type()) {
			bits := wide.FromFloat(narrow.Float(edge))
			pool = append(pool, bits-1, bits, bits+1)
		}
		for _, bits := range pool {
			arg := interp.Scalar(wide, bits)
			x := arg.Number(0)
			goesUp := strings.Contains(s.op, "upward") || strings.Contains(s.op, "toward_zero") && x < 0
			want := narrow.FromFloat(x)
			if nearest := narrow.Float(want); goesUp && nearest < x || !goesUp && nearest > x {
				want += 2*scalar.FromBool(goesUp == (x > 0)) - 1 // patterns are in the order of their magnitudes
			}
			if got, err := run(c.after, []*interp.Tensor{arg}); err != nil ||
				got[0].At(0) != want && !(math.IsNaN(x) && math.IsNaN(got[0].Number(0))) {
				t.Errorf("%s of %g gives %s (%v), not %g", s.op, x, spell(got), err, narrow.Float(want))
			}
		}
	}
}

func run(module *ir.Op, args []*interp.Tensor) ([]*interp.Tensor, error) {
	function := module.Body().First()
	results, err := interp.NewMachine(module, interp.DefaultLimits).Call(function, args)
	for i, t := range fn.Type(function).Results()[:len(results)] {
		if t == ir.Index { // it has 32 bits on the target
			results[i] = interp.Scalar(ir.I32.Scalar(), results[i].At(0))
		}
	}
	return results, err
}

// argumentLists pairs every edge of the first operand with every edge of the second, and draws the third.
func argumentLists(rng *rand.Rand, op *ir.Op) [][]*interp.Tensor {
	lists := [][]*interp.Tensor{nil}
	for i, t := range op.Operands().Types() {
		pool := append(edges(t), rng.Uint64(), rng.Uint64())
		if t == ir.Index {
			pool = []uint64{0, 1, 2, 3, 255, 256, math.MaxInt32}
		}
		var longer [][]*interp.Tensor
		for _, list := range lists {
			choices := pool
			if i == 2 {
				choices = []uint64{pool[rng.IntN(len(pool))]}
			}
			for _, bits := range choices {
				longer = append(longer, append(slices.Clip(list), interp.Scalar(t.Scalar(), bits)))
			}
		}
		lists = longer
	}
	return lists
}

func edges(t *ir.Type) (bits []uint64) {
	s := t.Scalar()
	if !t.IsFloat() {
		least, half := uint64(s.MinSigned()), uint64(1)<<(s.Width/2)
		return []uint64{0, 1, 2, 3, ^uint64(0), ^uint64(1), ^uint64(2), least, least + 1,
			least - 1, half, half - 1, uint64(s.Width - 1)}
	}
	for _, x := range []float64{0, 0.5, 1, 2.5, 3, 200, s.Format.SmallestNormal(),
		s.Float(s.Format.Largest()), math.Inf(1)} {
		bits = append(bits, s.FromFloat(x), s.FromFloat(-x))
	}
	return append(bits, 1, s.Format.NaN(), s.FromFloat(0.5)-1, s.FromFloat(s.Format.SmallestNormal())-1)
}

func spell(values []*interp.Tensor) string {
	words := make([]string, len(values))
	for i, v := range values {
		words[i] = v.Text(0)
	}
	return "(" + strings.Join(words, ", ") + ")"
}

func TestLogarithmsOfPowersAreWhole(t *testing.T) {
	for _, d := range []device{devices[0], devices[4]} {
		for _, base := range []float64{2, 10} {
			function := fmt.Sprintf("func.func @f(%%a: f32) -> f32 { %%r = math.log%g %%a : f32  return %%r : f32 }",
				base)
			c := newComparison(t, d, function, true)
			for n := -37.0; n <= 38; n++ {
				power := interp.Scalar(ir.F32.Scalar(), ir.F32.Scalar().FromFloat(math.Pow(base, n)))
				if got, err := run(c.after, []*interp.Tensor{power}); err != nil || got[0].Number(0) != n {
					t.Errorf("log%g of %s on [%s] gives %s (%v)", base, power.Text(0), d, spell(got), err)
				}
			}
		}
	}
}

// TestEmulatedFloatsRoundOnce tries integers next to a tie of bf16, which an f32 would round onto it.
func TestEmulatedFloatsRoundOnce(t *testing.T) {
	c := newComparison(t, devices[0],
		"func.func @f(%a: i32) -> bf16 { %r = arith.sitofp %a : i32 to bf16  return %r : bf16 }", true)
	var inputs [][]*interp.Tensor
	for _, n := range []int64{257<<22 - 1, 257 << 22, 257<<22 + 1, -257<<22 - 1, 259<<17 - 1, 257<<8 + 1} {
		inputs = append(inputs, []*interp.Tensor{interp.Scalar(ir.I32.Scalar(), ir.I32.Scalar().FromInt(n))})
	}
	if !c.holdsOn(inputs, nil) {
		t.Error("nothing was compared")
	}
}
