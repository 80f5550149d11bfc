package properties

import (
	"strings"
	"testing"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
)

// copies is enough for the reader, the verifier and the printer to reuse their work on twins.
const copies = 300

func repeated(text string) string { return strings.Repeat("module {\n"+text+"\n}\n", copies) }

func mustParse(t *testing.T, text string) *ir.Op {
	t.Helper()
	module, err := parser.Parse((&diag.Source{Text: text}).Whole(), parser.Options{})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	return module
}

func TestCopiesAreReadAndPrintedAsOneIs(t *testing.T) {
	drawn := 0
	for seed, graph := range variedGraphs(0) {
		lowered, _ := transform(t, graph, "tosa-lower", release.Default, release.Default)
		for _, text := range []string{graph, lowered} {
			options := printer.Options{LocalScope: true}
			one := printer.String(mustParse(t, text), options)
			many := printer.String(mustParse(t, strings.Repeat(one, copies/10)), options)
			if want := strings.Repeat(one, copies/10); !strings.Contains(unindented(many), unindented(want)) {
				t.Fatalf("seed %d: the copies differ from\n%s", seed, one)
			}
		}
		drawn++
		if drawn == 40 {
			break
		}
	}
}

func unindented(text string) string { return strings.Join(strings.Fields(text), " ") }

// Each case is valid, and stops being so in one thing that twins must share.
func TestNearTwinsAreVerified(t *testing.T) {
	const reshape = `func.func @f(%x: tensor<6xf32>) {
  %s = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.reshape %x, %s : (tensor<6xf32>, !tosa.shape<2>) -> tensor<2x3xf32>
  return
}`
	const sum = `func.func @f(%x: tensor<6xf32>) {
  %r = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<6xf32>) -> tensor<1xf32>
  return
}`
	const copied = `func.func @f(%x: tensor<6xf32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%x : tensor<6xf32>) outs(%x : tensor<6xf32>) {
  ^bb0(%in: f32, %out: f32):
    %twice = arith.addf %in, %in : f32
    linalg.yield %twice : f32
  } -> tensor<6xf32>
  return
}`
	for name, c := range map[string]struct{ valid, from, to string }{
		"attribute":          {sum, "axis = 0", "axis = 1"},
		"result type":        {sum, "tensor<1xf32>", "tensor<1xi32>"},
		"operand type":       {reshape, "tensor<6xf32>", "tensor<7xf32>"},
		"constant operand":   {reshape, "[2, 3]", "[2, 4]"},
		"argument of a body": {copied, "%out: f32", "%out: f16"},
		"inside a body":      {copied, "arith.addf", "arith.addi"},
		"order of uses":      {copied, "%in, %in", "%in, %twice"},
	} {
		invalid := strings.ReplaceAll(c.valid, c.from, c.to)
		if err := ir.Verify(mustParse(t, repeated(c.valid)), nil); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		if ir.Verify(mustParse(t, repeated(c.valid)+invalid), nil) == nil {
			t.Errorf("%s: an invalid operation passed for a twin of a valid one", name)
		}
	}
}

func TestWhatWasWaivedIsCheckedAgain(t *testing.T) {
	text := repeated(`func.func @f(%x: tensor<6xf32>) {
  %r = tosa.reduce_sum %x {axis = 1 : i32} : (tensor<6xf32>) -> tensor<1xf32>
  return
}`)
	if err := ir.Verify(mustParse(t, text), func(*ir.Op, string) bool { return true }); err != nil {
		t.Fatal(err)
	}
	if got := len(diag.List(ir.Verify(mustParse(t, text), nil))); got != copies {
		t.Errorf("%d of %d errors were found without the waiver", got, copies)
	}
}

// Each line has been read three times before, apart from the names in it or what follows it.
func TestARepeatedLineKeepsItsOwnMeaning(t *testing.T) {
	const front = `func.func @f(%a: i32, %b: i32, %wide: i64) {
  %p:2 = arith.mului_extended %a, %b : i32
  %0 = arith.subi %a, %b : i32
  %1 = arith.subi %b, %a : i32
  %2 = arith.subi %a, %b : i32
`
	for line, want := range map[string]string{
		"%3 = arith.subi %2, %0 : i32":                 "arith.subi %2, %0 :",
		"%3 = arith.subi %1, %1 : i32":                 "arith.subi %1, %1 :",
		"%3 = arith.subi %p#1, %p : i32":               "arith.subi %high, %low :",
		"%3 = arith.subi %a, %b : i32\n loc(\"here\")": `loc("here")`,
		"%3 = arith.subi %a, %wide : i32":              "expects different type",
		"%3 = arith.subi %a, %none : i32":              "undeclared",
		"%2 = arith.subi %a, %b : i32":                 "redefinition",
		"%3:2 = arith.subi %a, %b : i32":               "defines 1 results",
	} {
		// The padding makes the table of lines large enough for all of them.
		text := front + line + "\n  %4 = arith.addi %a, %b : i32\n  return\n}\n" + strings.Repeat(" ", 1<<20)
		module, err := parser.Parse((&diag.Source{Text: text}).Whole(), parser.Options{})
		var got string
		if err != nil {
			got = err.Error()
		} else {
			got = printer.String(module, printer.Options{GivenLocations: true, LocalScope: true})
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gives %s, not %s", line, got, want)
		}
	}
}
