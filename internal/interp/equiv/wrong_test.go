package equiv_test

import (
	"bytes"
	"strings"
	"testing"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/interp/equiv"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

// function returns a program whose body computes %r from %a and %b. $T stands for their type, and $S for that of a scalar.
func function(elem, body string) string {
	return strings.NewReplacer("$T", "tensor<3x4x"+elem+">", "$S", "tensor<1x1x"+elem+">").Replace(`
		func.func @main(%a: $T, %b: $T) -> $T {
			%noshift = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
			` + body + `
			return %r : $T
		}`)
}

func binary(name, a, b string) string {
	return " = tosa." + name + " " + a + ", " + b + " : ($T, $T) -> $T\n"
}

func constant(value string) string {
	return `%c = "tosa.const"() <{values = dense<` + value + `> : $S}> : () -> $S` + "\n"
}

const (
	justA      = "%r = tosa.identity %a : ($T) -> $T"
	aTimesC    = "%r = tosa.mul %a, %c, %noshift : ($T, $S, tensor<1xi8>) -> $T"
	aOverC     = "%r = tosa.intdiv %a, %c : ($T, $S) -> $T"
	aShiftedBy = "%r = tosa.arithmetic_right_shift %a, %c {round = false} : ($T, $S) -> $T"
)

// Each rewrite is one that a compiler might make, and is wrong for few inputs.
func TestWrongRewritesAreCaught(t *testing.T) {
	for name, rewrite := range map[string]struct{ elem, from, to string }{
		"x * 0 is not 0 for NaN":           {"f32", constant("0.0") + aTimesC, "%n = tosa.greater %a, %a : ($T, $T) -> tensor<3x4xi1>\n%r = tosa.cast %n : (tensor<3x4xi1>) -> $T"},
		"a + b - b is not a if it rounds":  {"f32", "%s" + binary("add", "%a", "%b") + "%r" + binary("sub", "%s", "%b"), justA},
		"the NaN mode matters":             {"f16", "%r" + binary("maximum", "%a", "%b"), "%r = tosa.maximum %a, %b {nan_mode = IGNORE} : ($T, $T) -> $T"},
		"a finite clamp changes infinity":  {"f32", "%r = tosa.clamp %a {min_val = -3.40282347E+38 : f32, max_val = 3.40282347E+38 : f32} : ($T) -> $T", justA},
		"a factor is off by a thousandth":  {"f32", constant("0.333333") + aTimesC, constant("0.333") + aTimesC},
		"division is no shift below zero":  {"i32", constant("4") + aOverC, constant("2") + aShiftedBy},
		"operands do not commute":          {"i32", "%r" + binary("sub", "%a", "%b"), "%r" + binary("sub", "%b", "%a")},
		"only the least number is clamped": {"i16", "%r = tosa.clamp %a {min_val = -32767 : i16, max_val = 32767 : i16} : ($T) -> $T", justA},
		"an overflow is new":               {"i32", justA, "%s" + binary("add", "%a", "%b") + "%r" + binary("sub", "%s", "%b")},
	} {
		from, to := function(rewrite.elem, rewrite.from), function(rewrite.elem, rewrite.to)
		if v := verdictOn(t, from, to, equiv.DefaultOptions); v.Outcome != equiv.Different {
			t.Errorf("%s: not caught in %d inputs: %s", name, v.Compared, v.Reason)
		}
		if v := verdictOn(t, from, from, equiv.DefaultOptions); v.Outcome != equiv.Same {
			t.Errorf("%s: the original is unlike itself: %s", name, v.Reason)
		}
	}
}

func TestDynamicSizesVary(t *testing.T) {
	dynamic := func(body string) string { return strings.ReplaceAll(function("i8", body), "3x4x", "?x4x") }
	if v := verdictOn(t, dynamic("%r = tosa.reverse %a {axis = 0 : i32} : ($T) -> $T"), dynamic(justA), equiv.DefaultOptions); v.Outcome != equiv.Different {
		t.Errorf("a reversal of one row is all that %d inputs tested", v.Compared)
	}
}

func TestRemovingAnOverflowIsAllowed(t *testing.T) {
	v := verdictOn(t, function("i32", "%s"+binary("add", "%a", "%b")+"%r"+binary("sub", "%s", "%b")), function("i32", justA), equiv.DefaultOptions)
	if v.Outcome != equiv.Same || v.Skipped == 0 {
		t.Errorf("outcome %d with %d inputs skipped: %s", v.Outcome, v.Skipped, v.Reason)
	}
}

func TestWatchNamesTheWrongPass(t *testing.T) {
	swap := &passes.Pass{Name: "swap-operands", Anchor: passes.OnAny, New: passes.Plain(func(root *ir.Op, _ *passes.Context) error {
		for op := range root.Nested() {
			if op.Def == tosa.Sub {
				op.SetOperands(op.Operand(1), op.Operand(0))
			}
		}
		return nil
	})}
	var output bytes.Buffer
	job := driver.Job{Pipeline: passes.NewPipeline(passes.Catalog{swap}), Output: &output, Stdout: &output, Stderr: &output}
	if err := job.Pipeline.AddPass(swap.Name, ""); err != nil {
		t.Fatal(err)
	}
	equiv.Watch(&job.Manager, &equiv.DefaultOptions)
	err := job.Run(&diag.Source{Text: function("f32", "%r"+binary("sub", "%a", "%b"))})
	for _, want := range []string{"@main differs after pass 'swap-operands': in result #0, element [0, 0]", "input #1 is dense<", "whose result differs is 'tosa.sub'"} {
		if err == nil || !strings.Contains(output.String(), want) {
			t.Errorf("error %v, and no %q in:\n%s", err, want, &output)
		}
	}
}
