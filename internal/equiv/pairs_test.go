package equiv_test

import (
	"fmt"
	"strings"
	"testing"

	"tosa-opt/internal/equiv"
	"tosa-opt/internal/interp/trace"
)

// pair is two programs in the shorthand of func program.
type pair struct{ arguments, original, changed string }

func (p pair) verdict(t *testing.T, options equiv.Options) equiv.Verdict {
	t.Helper()
	return verdictOn(t, program(p.arguments, p.original), program(p.arguments, p.changed), options)
}

const (
	axis0, axis1 = " {axis = 0 : i32}", " {axis = 1 : i32}"
	plainWindow  = "stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32"
	// paddedConvolution goes on from m, which is 1x4x4x1.
	paddedConvolution = "; r = conv2d m 0.5:1x2x2x1xf32 0.0:1xf32 0.0:1xf32 0.0:1xf32 {pad = array<i64: 0, 1, 0, 1>, " +
		plainWindow + "}"
)

func rescaled(rounding string, shift int) string {
	return fmt.Sprintf("r = !rescale a 1234567891:1xi32 %d:1xi8 0:1xi32 0:1xi16 {scale32 = true, rounding_mode = %s, "+
		"per_channel = false, input_unsigned = false, output_unsigned = false} -> 2xi16", shift, rounding)
}

// softmax takes the greatest or the least element off the rows of a, which are 1x1000.
func softmax(elem, extreme string) string {
	return "m = " + extreme + " a" + axis1 + " -> 1x1x" + elem +
		"; d = sub a m; e = exp d; s = reduce_sum e" + axis1 + " -> 1x1x" + elem +
		"; i = reciprocal s; p = mul e i"
}

// lookup is a table of 8 bits that gives each index, but 0 for one of them.
func lookup(spoiled int) string {
	entries := make([]string, 256)
	for i := range entries {
		entries[i] = fmt.Sprint(i - 128)
	}
	entries[spoiled] = "0"
	return "r = table a [" + strings.Join(entries, ",") + "]:256xi8"
}

// deep is a chain of residual layers of a:1x2x32 and w:1x32x32. One of them may have another activation.
func deep(elem string, faulty int, failure string) string {
	const layers = 30
	body := "v0 = identity a; u = mul w 0.125"
	for i := 1; i <= layers; i++ {
		activation := "tanh"
		if i == faulty {
			activation = failure
		}
		body += fmt.Sprintf("; m%[1]d = matmul v%[2]d u 0.0:1x%[3]s 0.0:1x%[3]s; y%[1]d = add m%[1]d v%[2]d; v%[1]d = %[4]s y%[1]d", i, i-1, elem, activation)
	}
	return body
}

// Each is a rewrite that a compiler might make. A `!` marks the operation that is to be blamed.
var wrongPairs = map[string]pair{
	"a zero is not added":         {"a:4xf32", "s = add a 0.0; r = reciprocal s", "r = reciprocal a"},
	"x * 0 is not 0 for NaN":      {"a:4xf32", "r = mul a 0.0", "n = greater a a -> 4xi1; r = cast n -> 4xf32"},
	"x - x is not 0 for infinity": {"a:4xf32", "r = sub a a", "return 0.0:4xf32"},
	"a + b - b is not a":          {"a:4xf32 b:4xf32", "s = add a b; r = sub s b", "r = identity a"},
	"the NaN mode matters":        {"a:4xf16 b:4xf16", "r = maximum a b", "r = !maximum a b {nan_mode = IGNORE}"},
	"a finite clamp changes infinity": {"a:4xf32", "r = identity a",
		"r = !clamp a {min_val = -3.40282347E+38 : f32, max_val = 3.40282347E+38 : f32}"},
	"a factor is off by 1e-5":    {"a:4xf32", "r = mul a 0.333333", "r = mul a 0.33333"},
	"a bf16 factor is off by 3%": {"a:4xbf16", "r = mul a 3.0", "r = mul a 3.09"},
	"an epsilon is dropped": {"a:4xf32", "m = abs a; s = add m 1.0e-12; r = rsqrt s",
		"m = abs a; r = !rsqrt m"},
	"tiny results":                  {"a:4xf32", "t = tanh a; r = mul t 1.0e-30", "t = !erf a; r = mul t 1.0e-30"},
	"a detour through f16":          {"a:4xf32", "r = exp a", "e = exp a; h = cast e -> 4xf16; r = !cast h -> 4xf32"},
	"a rounding to bf16 is dropped": {"a:4xf32", "h = cast a -> 4xbf16; r = cast h -> 4xf32", "r = identity a"},
	"one small result among large":  {"a:2xf32", "r = mul a [1.0e6,1.0e-6]:2xf32", "r = mul a [1.0e6,2.0e-6]:2xf32"},
	"an f16 softmax is 3% too large": {"a:1x1000xf16", softmax("f16", "reduce_max"),
		softmax("f16", "reduce_max") + "; r = !mul p 1.03"},
	"a softmax may overflow": {"a:1x1000xf32", softmax("f32", "reduce_max"), softmax("f32", "!reduce_min")},
	"a long sum loses its last term": {
		"a:4096xf32", "r = reduce_sum a" + axis0 + " -> 1xf32",
		"s = slice a (0) (4095) -> 4095xf32; r = reduce_sum s" + axis0 + " -> 1xf32",
	},
	"a cast behind a reordered sum truncates": {
		"a:8xf32", "s = reduce_sum a" + axis0 + " -> 1xf32; r = cast s -> 1xi32",
		"v = reverse a" + axis0 + "; s = reduce_sum v" + axis0 + " -> 1xf32; f = floor s; r = cast f -> 1xi32",
	},
	"the padding is on the other side": {
		"a:1x6x6x2xf16 w:2x2x2x2xf16",
		"r = conv2d a w 0.0:1xf16 0.0:1xf16 0.0:1xf16 {pad = array<i64: 0, 1, 0, 1>, " +
			plainWindow + "}; s = sigmoid r",
		"r = !conv2d a w 0.0:1xf16 0.0:1xf16 0.0:1xf16 {pad = array<i64: 1, 0, 0, 1>, " +
			plainWindow + "}; s = sigmoid r",
	},
	"the NaN mode before a convolution": {
		"a:1x4x4x1xf32", "m = maximum a 0.5:1x1x1x1xf32" + paddedConvolution,
		"m = !maximum a 0.5:1x1x1x1xf32 {nan_mode = IGNORE}" + paddedConvolution,
	},
	"a fault early in a deep f32 network": {"a:1x2x32xf32 w:1x32x32xf32", deep("f32", 0, ""), deep("f32", 2, "!erf")},
	"a fault late in a deep bf16 network": {"a:1x2x32xbf16 w:1x32x32xbf16",
		deep("bf16", 0, ""), deep("bf16", 29, "!erf")},

	"ties round up": {"a:1xf32", "s = mul a 0.37; r = cast s -> 1xi32",
		"s = mul a 0.37; h = add s 0.5; f = floor h; r = cast f -> 1xi32"},
	"a float threshold is met": {"a:1xf32", "r = greater a 0.7312 -> 1xi1", "r = !greater_equal a 0.7312 -> 1xi1"},
	"a threshold behind two sums": {"a:1xi32", "s = add a 77; u = sub s 1234; r = greater u 50001 -> 1xi1",
		"s = add a 77; u = sub s 1234; r = !greater_equal u 50001 -> 1xi1"},
	"one number is special": {"a:2xi32", "r = identity a",
		"e = equal a 123456789 -> 2xi1; r = select e 0:1xi32 a -> 2xi32"},
	"a clamp is off by one": {"a:1xi16", "r = clamp a {min_val = -20000 : i16, max_val = 20000 : i16}",
		"r = !clamp a {min_val = -20000 : i16, max_val = 20001 : i16}"},
	"only the least is clamped": {"a:4xi16", "r = clamp a {min_val = -32767 : i16, max_val = 32767 : i16}",
		"r = identity a"},
	"one entry of a table":        {"a:1xi8", lookup(128), lookup(201)},
	"rounding twice, at shift 44": {"a:2xi32", rescaled("SINGLE_ROUND", 44), rescaled("DOUBLE_ROUND", 44)},
	"an integer through f32":      {"a:1xi32", "r = identity a", "f = cast a -> 1xf32; r = !cast f -> 1xi32"},
	"division is no shift":        {"a:4xi32", "r = intdiv a 4", "r = !arithmetic_right_shift a 2 {round = false}"},
	"operands do not commute": {"a:4xi32 b:4xi32", "s = sub a b; r = abs s; q = add r s",
		"s = !sub b a; r = abs s; q = add r s"},
	"an overflow is new": {"a:4xi32 b:4xi32", "r = identity a", "s = add a b; r = sub s b"},
	"the last of equal maxima": {"a:5xf32", "r = argmax a" + axis0 + " -> i32",
		"v = reverse a" + axis0 + "; i = argmax v" + axis0 + " -> i32; r = sub 4:i32 i"},
	"a result is wider":          {"a:4xi16", "r = add a 0; n = cast r -> 4xi8", "r = identity a"},
	"a reversal of dynamic size": {"a:?x4xi8", "r = reverse a" + axis0, "r = !identity a"},
	"one row of a gather": {
		"v:1x300x1xi8 i:1x2xi32", "r = gather v i -> 1x2x1xi8", "c = !minimum i 298; r = gather v c -> 1x2x1xi8",
	},
	"a layer is skipped": {"a:8xf32", "e = exp a; c = clamp e {min_val = 0.0 : f32, max_val = 6.0 : f32}; r = log c",
		"e = exp a; r = !log e"},
}

func TestWrongRewritesAreCaughtWhereTheyAre(t *testing.T) {
	for name, p := range wrongPairs {
		t.Run(name, func(t *testing.T) {
			v := p.verdict(t, equiv.DefaultOptions)
			if v.Outcome != equiv.Different {
				t.Fatalf("not caught in %d inputs: %s", v.Compared, v.Reason)
			}
			if strings.Contains(p.changed, "!") &&
				(v.Divergence == nil || trace.LayerName(v.Divergence.Changed) != "culprit") {
				t.Errorf("the blame is not on the culprit: %v", v.Blame(v.Divergence.Changed))
			}
			options := equiv.DefaultOptions
			options.Trials = 12
			if v := (pair{p.arguments, p.original, p.original}).verdict(t, options); v.Outcome != equiv.Same {
				t.Errorf("the original is unlike itself: %s", v.Reason)
			}
		})
	}
}

// reordered sums the axis 0 of a, forwards in the original and backwards in the changed program, and goes on from s.
func reordered(argument, sum, rest string) pair {
	tail := axis0 + " -> " + sum + rest
	return pair{"a:" + argument, "s = reduce_sum a" + tail, "v = reverse a" + axis0 + "; s = reduce_sum v" + tail}
}

var rightPairs = map[string]pair{
	"a sum of f32":             reordered("300x2xf32", "1x2xf32", ""),
	"a sum of f16":             reordered("64x3xf16", "1x3xf16", ""),
	"a sum of bf16":            reordered("5xbf16", "1xbf16", ""),
	"a sum, cast to f16":       reordered("16x8xf32", "1x8xf32", "; r = cast s -> 1x8xf16"),
	"a sum, cast to fp8":       reordered("16xf32", "1xf32", "; r = cast s -> 1xf8E4M3FN"),
	"a sum, cast to i32":       reordered("16xf32", "1xf32", "; r = cast s -> 1xi32"),
	"many sums, cast to i8":    reordered("8x200xf16", "1x200xf16", "; r = cast s -> 1x200xi8"),
	"a sum, and its floor":     reordered("8xf32", "1xf32", "; r = floor s"),
	"a sum, and its inverse":   reordered("8xf32", "1xf32", "; r = reciprocal s"),
	"a sum, and its logarithm": reordered("8xf32", "1xf32", "; r = log s"),
	"a sum decides": reordered("8x2xf32", "1x2xf32",
		"; c = greater s 0.0 -> 1x2xi1; e = exp s; r = select c e s -> 1x2xf32"),
	"the greatest of sums": reordered("8x6xf16", "1x6xf16", "; r = argmax s"+axis1+" -> 1xi32"),
	"a sum in two halves": {
		"a:64xf32", "r = reduce_sum a" + axis0 + " -> 1xf32",
		"m = reshape a (2,32) -> 2x32xf32; h = reduce_sum m" + axis1 + " -> 2x1xf32; s = reduce_sum h" +
			axis0 + " -> 1x1xf32; r = reshape s (1) -> 1xf32",
	},
	"an f16 sum kept in f32": {
		"a:3000xf16", "r = reduce_sum a" + axis0 + " -> 1xf16",
		"w = cast a -> 3000xf32; s = reduce_sum w" + axis0 + " -> 1xf32; r = cast s -> 1xf16",
	},
	"a product backwards": {
		"a:6xf32", "r = reduce_product a" + axis0 + " -> 1xf32",
		"v = reverse a" + axis0 + "; r = reduce_product v" + axis0 + " -> 1xf32",
	},
	"three terms regrouped": {"a:4xf32 b:4xf32 c:4xf32", "s = add a b; r = add s c", "s = add b c; r = add a s"},
	"three bf16 scalars":    {"a:bf16 b:bf16 c:bf16", "s = add a b; r = sub s c", "s = sub b c; r = add a s"},
	"factors merged":        {"a:4xf32", "s = mul a 0.3; r = mul s 0.7", "r = mul a 0.21"},
	"a matmul backwards": {
		"a:1x3x40xf32 b:1x40x5xf32", "m = matmul a b 0.0:1xf32 0.0:1xf32 -> 1x3x5xf32; r = tanh m",
		"x = reverse a {axis = 2 : i32}; y = reverse b" + axis1 +
			"; m = matmul x y 0.0:1xf32 0.0:1xf32 -> 1x3x5xf32; r = tanh m",
	},
	"a matmul transposed": {
		"a:1x3x9xf16 b:1x9x5xf16", "m = matmul a b 0.0:1xf16 0.0:1xf16 -> 1x3x5xf16; r = sigmoid m",
		"p = reverse a {axis = 2 : i32}; q = reverse b" + axis1 +
			"; x = transpose p {perms = array<i32: 0, 2, 1>} -> 1x9x3xf16; " +
			"y = transpose q {perms = array<i32: 0, 2, 1>} -> 1x5x9xf16; m = matmul y x 0.0:1xf16 0.0:1xf16 -> 1x5x3xf16; s = sigmoid m; " +
			"r = transpose s {perms = array<i32: 0, 2, 1>} -> 1x3x5xf16",
	},
	"sigmoid spelled out": {"a:8xf32", "r = sigmoid a",
		"n = sub 0.0:1xf32 a -> 8xf32; e = exp n; s = add e 1.0; r = reciprocal s"},
	"a formula with two sides": {
		"a:f32", "r = tanh a",
		"t = tanh a; u = mul t 1.0000001; far = greater a 100.0 -> i1; r = select far u t -> f32",
	},
	"a square as a product": {"a:8xf32", "m = abs a; r = pow m 2.0", "r = mul a a"},
	"f16 computed in f32": {"a:8xf16", "e = tanh a; r = mul e e",
		"w = cast a -> 8xf32; e = tanh w; m = mul e e; r = cast m -> 8xf16"},
	"a negative zero is not added": {"a:4xf32", "s = add a -0.0; r = reciprocal s", "r = reciprocal a"},
	"an overflow is removed":       {"a:4xi32 b:4xi32", "s = add a b; r = sub s b", "r = identity a"},
	"a clamp that the next one hides": {
		"a:4xf32", "c = clamp a {min_val = 0.0 : f32, max_val = 6.0 : f32}; r = minimum c 2.0",
		"c = clamp a {min_val = 0.0 : f32, max_val = 4.0 : f32}; r = minimum c 2.0",
	},
}

func TestRightRewritesPass(t *testing.T) {
	for name, p := range rightPairs {
		t.Run(name, func(t *testing.T) {
			options := equiv.DefaultOptions
			for options.Seed = *firstSeed; options.Seed <= *firstSeed+*graphs/150; options.Seed++ {
				if v := p.verdict(t, options); v.Outcome != equiv.Same {
					t.Fatalf("seed %d: %s %v %v", options.Seed, v.Reason, v.InChanged, v.Diagnostic("").Notes)
				}
			}
		})
	}
}

func TestDynamicSizesAreFound(t *testing.T) {
	for name, f := range map[string]struct{ arguments, body string }{
		"each must equal another constant": {
			"a:?x?xf32 b:?x?xf32 c:?x?xf32 d:?x?x?xf32",
			"p = add a 1.0:6x11xf32 -> 6x11xf32; q = reshape b (13,3) -> 13x3xf32; s = matmul d 1.0:2x19x6xf32 0.0:1xf32 0.0:1xf32 -> 2x10x6xf32; " +
				"r = concat c 1.0:2x21xf32" + axis0 + " -> 14x21xf32; return p q r s",
		},
		"a strided convolution": {
			"a:?x?x?x?xf32 w:?x?x?x?xf32 b:?xf32",
			"c = conv2d a w b 0.0:1xf32 0.0:1xf32 {pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 2, 3>, dilation = array<i64: 1, 1>, acc_type = f32}; " +
				"r = conv2d c 0.5:2x3x3x6xf32 0.0:1xf32 0.0:1xf32 0.0:1xf32 {pad = array<i64: 0, 0, 0, 0>, " +
				plainWindow + "}",
		},
		"attention": {
			"q:?x?x?xf32 k:?x?x?xf32 v:?x?x?xf32 m:?x?x?xf32",
			"p = matmul q 0.1:3x24x12xf32 0.0:1xf32 0.0:1xf32; s = matmul p k 0.0:1xf32 0.0:1xf32; t = add s m; o = matmul t v 0.0:1xf32 0.0:1xf32; " +
				"r = matmul o 0.1:3x20x2xf32 0.0:1xf32 0.0:1xf32",
		},
	} {
		if v := (pair{f.arguments, f.body, f.body}).verdict(t, equiv.DefaultOptions); v.Outcome != equiv.Same ||
			v.Compared < 100 {
			t.Errorf("%s: %d inputs compared and %d skipped: %s %v", name,
				v.Compared, v.Skipped, v.Reason, v.InOriginal)
		}
	}
}

func TestOnlyNaNIsNoPass(t *testing.T) {
	const nan = "0x7FC00000"
	for body, want := range map[string]equiv.Outcome{
		"r = add a " + nan:                  equiv.NotCompared,
		"r = add a " + nan + "; return r a": equiv.Same,
		"return " + nan + ":4xf32":          equiv.Same, // it is all there is to know
	} {
		v := pair{"a:4xf32", body, body}.verdict(t, equiv.DefaultOptions)
		if wantsCaveat := strings.HasSuffix(body, "r a"); v.Outcome != want || wantsCaveat != (len(v.Caveats) == 1) {
			t.Errorf("%s: outcome %d with caveats %q", body, v.Outcome, v.Caveats)
		}
	}
}

func TestTrialsAreObeyed(t *testing.T) {
	options := equiv.DefaultOptions
	for _, options.Trials = range []int64{1, 40, 3000} {
		p := pair{"a:2xi32 b:2xi32", "r = logical_left_shift a b",
			"r = logical_left_shift a b"} // most inputs are skipped
		if v := p.verdict(t, options); v.Compared != int(options.Trials) {
			t.Errorf("%d trials were asked for, and %d made", options.Trials, v.Compared)
		}
	}
}

func TestGivenToleranceReplacesTheUsualOne(t *testing.T) {
	options := equiv.DefaultOptions
	for _, c := range []struct {
		pair
		tolerance float64
		want      equiv.Outcome
	}{
		{pair{"a:f32", "r = tanh a", "t = tanh a; r = mul t 1.01"}, 0.0051, equiv.Same},
		{pair{"a:f32", "r = tanh a", "t = tanh a; r = mul t 1.01"}, 0.0049, equiv.Different},
		{rightPairs["factors merged"], 0, equiv.Different},
	} {
		options.Tolerance = c.tolerance
		if v := c.verdict(t, options); v.Outcome != c.want {
			t.Errorf("%s at %v: outcome %d: %s", c.changed, c.tolerance, v.Outcome, v.Reason)
		}
	}
}
