package paths

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/interp/simd"
)

// layer is a convolution with what follows it in a network, which the interpreter fuses.
type layer struct {
	*rand.Rand
	text        strings.Builder
	shape, elem string
	channels    int
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

func (l *layer) constant(name, elem string, count int, draw func() int) string {
	values := make([]string, count)
	for i := range values {
		values[i] = fmt.Sprint(draw())
		if elem == "f32" {
			values[i] += ".0"
		}
	}
	t := fmt.Sprintf("tensor<%dx%s>", count, elem)
	fmt.Fprintf(&l.text, "%s = \"tosa.const\"() <{values = dense<[%s]> : %s}> : () -> %[3]s\n",
		name, strings.Join(values, ", "), t)
	return t
}

func (l *layer) between(least, greatest int) func() int {
	return func() int { return least + l.IntN(greatest-least+1) }
}

// convolve returns the arguments of the function.
func (l *layer) convolve(elem, sum string) string {
	size, kernel, in := pick(l.Rand, 1, 5, 26), pick(l.Rand, 1, 3), pick(l.Rand, 1, 3, 16, 40, 70)
	name := "conv2d"
	l.channels = pick(l.Rand, 2, 8, 16, 24, 32, 37)
	weights := fmt.Sprintf("tensor<%dx%dx%[2]dx%dx%s>", l.channels, kernel, in, elem)
	if l.IntN(2) == 0 {
		multiple := pick(l.Rand, 1, 1, 2)
		name, l.channels = "depthwise_conv2d", in*multiple
		weights = fmt.Sprintf("tensor<%dx%[1]dx%dx%dx%s>", kernel, in, multiple, elem)
	}
	zeroPoint := l.between(-128, 127)
	if elem == "f32" {
		zeroPoint = l.between(0, 0)
	}
	input := fmt.Sprintf("tensor<1x%dx%[1]dx%dx%s>", size, in, elem)
	bias := l.constant("%bias", sum, pick(l.Rand, 1, l.channels, l.channels), l.between(-500, 500))
	zero := l.constant("%zero", elem, 1, zeroPoint)
	l.shape, l.elem = fmt.Sprintf("1x%dx%[1]dx%d", size, l.channels), sum
	fmt.Fprintf(&l.text,
		"%%sum = tosa.%s %%x, %%w, %%bias, %%zero, %%zero {acc_type = %s, dilation = array<i64: 1, 1>, "+
			"pad = array<i64: %d, %[3]d, %[3]d, %[3]d>, stride = array<i64: 1, 1>} : (%s, %s, %s, %s, %[7]s) -> %s\n",
		name, sum, kernel/2, input, weights, bias, zero, l.result())
	return fmt.Sprintf("%%x: %s, %%w: %s", input, weights)
}

func (l *layer) result() string { return fmt.Sprintf("tensor<%sx%s>", l.shape, l.elem) }

func (l *layer) rescale() {
	perChannel, count := l.IntN(3) > 0, 1
	if perChannel {
		count = l.channels
	}
	// Low shifts leave some sums too large to scale, and small multipliers keep others from saturating.
	shift := pick(l.Rand, l.between(30, 44), l.between(31, 32), l.between(18, 24), l.between(2, 62))
	multiplier := pick(l.Rand, l.between(1<<30, 1<<31-1), l.between(0, 1<<22), l.between(0, 1<<12))
	types := []string{
		l.result(), l.constant("%m", "i32", count, multiplier), l.constant("%s", "i8", count, shift),
		l.constant("%none", "i32", 1, l.between(0, 0)), l.constant("%offset", "i8", 1, l.between(-128, 127)),
	}
	l.elem = "i8"
	fmt.Fprintf(&l.text, "%%scaled = tosa.rescale %%sum, %%m, %%s, %%none, %%offset {input_unsigned = false, "+
		"output_unsigned = false, per_channel = %t, rounding_mode = %s, scale32 = true} : (%s) -> %s\n",
		perChannel, pick(l.Rand, "SINGLE_ROUND", "DOUBLE_ROUND"), strings.Join(types, ", "), l.result())
}

func drawLayer(seed uint64) string {
	l := &layer{Rand: rand.New(rand.NewPCG(seed, 0))}
	args, last := "", "%sum"
	bounds := pick(l.Rand, [2]string{"0.0", "6.0"}, [2]string{"-0.0", "1.0"},
		[2]string{"-1.0", "0.0"}, [2]string{"2.0", "2.0"})
	if seed%3 == 0 {
		args = l.convolve("f32", "f32")
	} else {
		args, last = l.convolve("i8", "i32"), "%scaled"
		bounds = pick(l.Rand, [2]string{"-128", "5"}, [2]string{"-3", "100"})
		l.rescale()
	}
	if l.IntN(3) > 0 {
		fmt.Fprintf(&l.text, "%%r = tosa.clamp %s {min_val = %s : %s, max_val = %s : %[3]s} : (%[5]s) -> %[5]s\n",
			last, bounds[0], l.elem, bounds[1], l.result())
		last = "%r"
	}
	return fmt.Sprintf("func.func @layer(%s) -> %s {\n%sreturn %s : %[2]s\n}", args, l.result(), &l.text, last)
}

func TestLayers(t *testing.T) {
	const layers = 120
	defined, undefined := 0, 0
	for seed := range uint64(layers) {
		text := drawLayer(seed)
		lowered, err := lower(t, text)
		if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		styles := []inputs.Style{inputs.Small, pick(rand.New(rand.NewPCG(seed, 1)), everyStyle...)}
		count := agree(t, text, styles...)
		agree(t, lowered, styles...)
		defined, undefined = defined+count, undefined+len(styles)-count
	}
	if defined < layers || undefined == 0 {
		t.Errorf("%d runs have a result, and %d have none", defined, undefined)
	}
}

const quantizedLayer = `
func.func @f(%x: tensor<1x16x16x32xi8>, %w: tensor<3x3x32x1xi8>, %b: tensor<32xi32>) -> tensor<1x16x16x32xi8> {
  %zero = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %0 = tosa.depthwise_conv2d %x, %w, %b, %zero, %zero
    {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}
    : (tensor<1x16x16x32xi8>, tensor<3x3x32x1xi8>, tensor<32xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x16x16x32xi32>
  %none = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %m = "tosa.const"() <{values = dense<1500000001> : tensor<1xi32>}> : () -> tensor<1xi32>
  %s = "tosa.const"() <{values = dense<36> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.rescale %0, %m, %s, %none, %zero
    {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true}
    : (tensor<1x16x16x32xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x16x16x32xi8>
  %2 = tosa.clamp %1 {max_val = 100 : i8, min_val = 0 : i8} : (tensor<1x16x16x32xi8>) -> tensor<1x16x16x32xi8>
  return %2 : tensor<1x16x16x32xi8>
}`

// byChannel gives each channel a scale of its own.
func byChannel(layer string) string {
	return strings.NewReplacer("per_channel = false", "per_channel = true",
		"dense<36> : tensor<1xi8>}> : () -> tensor<1xi8>",
		"dense<["+strings.Repeat("31, 36, ", 15)+"31, 36]> : tensor<32xi8>}> : () -> tensor<32xi8>",
		"001> : tensor<1xi32>}> : () -> tensor<1xi32>", "001> : tensor<32xi32>}> : () -> tensor<32xi32>",
		"xi32>, tensor<1xi32>, tensor<1xi8>", "xi32>, tensor<32xi32>, tensor<32xi8>").Replace(layer)
}

// workOf returns what a run on zeros is charged, with fusions or without.
func workOf(t *testing.T, text string, fused bool) float64 {
	t.Helper()
	f, err := read(text)
	if err != nil {
		t.Fatal(err)
	}
	var args []*interp.Tensor
	for _, input := range f.Signature().Inputs() {
		args = append(args, interp.NewTensor(input.Scalar(), interp.Convert[int](input.Shape())...))
	}
	machine := interp.NewMachine(f.Module, interp.DefaultLimits)
	if !fused {
		machine.Intercept = func(*interp.Step, []*interp.Tensor) {}
	}
	if _, err := machine.Call(f.Op, args); err != nil {
		t.Fatal(err)
	}
	return machine.Work()
}

// The charges show that a layer is fused. They must not show which processor has run it.
func TestLayersAreFused(t *testing.T) {
	for _, layer := range []string{quantizedLayer, byChannel(quantizedLayer)} {
		lowered, err := lower(t, layer)
		if err != nil {
			t.Fatal(err)
		}
		for _, text := range []string{layer, lowered} {
			apart, charges := workOf(t, text, false), map[float64]bool{}
			for range simd.Levels {
				charges[workOf(t, text, true)] = true
			}
			if len(charges) != 1 || workOf(t, text, true) > 0.6*apart {
				t.Errorf("fused, it is charged %v, and %v apart:\n%s", charges, apart, text)
			}
		}
	}
}

// Arithmetic that is nearly a rescale must not be taken for one.
func TestNearlyLayers(t *testing.T) {
	changes := [][2]string{
		{"cmpi sge", "cmpi slt"}, {"cmpi sgt", "cmpi sge"}, {"constant 31 :", "constant 36 :"},
		{"constant 1073741824 :", "constant 107374182400 :"}, {"constant -1073741824 :", "constant -107374182400 :"},
		{"constant 34359738368 :", "constant 0 :"}, {"constant 1 : i64", "constant 2 : i64"}, {"shrsi", "shrui"},
		{"extsi %in :", "extui %in :"}, {"constant 127 :", "constant 128 :"}, {"constant -128 :", "constant -129 :"},
		{"maxsi", "maxui"}, {"minsi", "maxsi"}, {"constant 1500000001 : i64", "constant 2147483648 : i64"},
		{"constant 100 : i8", "constant -5 : i8"}, {"arith.addi %in,", "arith.subi %in,"},
		{"(d0, d1, d2, d3) -> (d3)", "(d0, d1, d2, d3) -> (d1)"},
		{" : i32 to i8", " overflow<nuw> : i32 to i8"},
	}
	var texts []string
	for _, layer := range []string{quantizedLayer, byChannel(quantizedLayer)} {
		lowered, err := lower(t, strings.ReplaceAll(layer, "1x16x16x", "1x32x3x"))
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, lowered)
	}
	for _, change := range changes {
		applies := false
		for _, text := range texts {
			if strings.Contains(text, change[0]) {
				applies = true
				agree(t, strings.ReplaceAll(text, change[0], change[1]), inputs.Small, inputs.Ordinary)
			}
		}
		if !applies {
			t.Errorf("no lowered layer has %q", change[0])
		}
	}
}
