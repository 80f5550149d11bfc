// Package paths holds the interpreter's fast paths to its plainest: the portable loops, on memory that is
// never used twice.
package paths

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"tosa-opt/internal/catalog"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/interp"
	_ "tosa-opt/internal/interp/dialects"
	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/interp/simd"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/scalar"
	"tosa-opt/internal/support/diag"
	"tosa-opt/tools/randgraph"
)

// read returns the first function of a text.
func read(text string) (interp.Function, error) {
	unit, err := driver.Input{}.Read((&diag.Source{Text: text}).Whole())
	if err != nil {
		return interp.Function{}, err
	}
	return slices.Collect(interp.Functions(unit.Module))[0], nil
}

// lower returns the lowered text, or why there is none.
func lower(t *testing.T, text string) (string, error) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	job := driver.Job{Pipeline: passes.NewPipeline(catalog.Passes), Output: &stdout, Stdout: &stdout, Stderr: &stderr}
	if err := job.Pipeline.AddPass("tosa-lower", ""); err != nil {
		t.Fatal(err)
	}
	if job.Run(&diag.Source{Name: "graph", Text: text}) != nil {
		return "", errors.New(stderr.String())
	}
	return stdout.String(), nil
}

// agree runs a program on each path, for inputs of each style, and returns for how many of those it has a result.
func agree(t *testing.T, text string, styles ...inputs.Style) (defined int) {
	t.Helper()
	f, err := read(text)
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, style := range styles {
		var args []*interp.Tensor
		for _, input := range f.Signature().Inputs() {
			shape := interp.Convert[int](input.Shape())
			for axis := range shape {
				shape[axis] = max(shape[axis], 1) // for a dynamic size
			}
			args = append(args, inputs.Fill(interp.NewTensor(input.Scalar(), shape...), style, random))
		}
		var want []*interp.Tensor
		var wantFault error
		for level := range simd.Levels {
			if level == simd.Portable {
				plain := interp.NewMachine(f.Module, interp.DefaultLimits)
				plain.Intercept = func(*interp.Step, []*interp.Tensor) {}
				want, wantFault = plain.Call(f.Op, args)
			}
			got, failure := interp.NewMachine(f.Module, interp.DefaultLimits).Call(f.Op, args)
			if fmt.Sprint(failure) != fmt.Sprint(wantFault) || !slices.EqualFunc(got, want, sameBits) {
				t.Fatalf("%s differs on inputs of style %d, and ends with %v for %v\n%s",
					level, style, failure, wantFault, text)
			}
		}
		if wantFault == nil {
			defined++
		}
	}
	return defined
}

// sameBits lets one NaN stand for another: which of two a sum of products keeps is the processor's choice.
func sameBits(a, b *interp.Tensor) bool {
	isNaN := func(t *interp.Tensor, i int) bool { return t.Elem.Order(t.At(i), t.At(i)) == scalar.Unordered }
	same := slices.Equal(a.Shape, b.Shape)
	for i := 0; same && i < a.Len(); i++ {
		same = a.At(i) == b.At(i) || isNaN(a, i) && isNaN(b, i)
	}
	return same
}

var everyStyle = []inputs.Style{inputs.Ordinary, inputs.Small, inputs.Positive,
	inputs.Boundary, inputs.Wide, inputs.Binary}

func TestRandomGraphs(t *testing.T) {
	const graphs = 150
	defined, definedLowered := 0, 0
	for seed := range uint64(graphs) {
		graph := randgraph.Generate(seed, 1+int(seed%7))
		defined += agree(t, graph, inputs.Small, inputs.Wide)
		if lowered, err := lower(t, graph); err == nil { // a few divide by a constant zero
			definedLowered += agree(t, lowered, inputs.Small, inputs.Wide)
		}
	}
	if min(defined, definedLowered) < graphs {
		t.Errorf("only %d runs have a result, and %d once lowered", defined, definedLowered)
	}
}

// Each operation of these dialects is tried with each signature, and is run with those that it takes.
func TestElementwiseOperations(t *testing.T) {
	type signature struct {
		in  []string
		out string
	}
	var signatures []signature
	elems := []string{"i1", "i8", "i32", "i64", "f32"}
	for _, e := range elems {
		signatures = append(signatures, signature{[]string{e, e}, e}, signature{[]string{e, e}, "i1"},
			signature{[]string{e, e, e}, e}, signature{[]string{"i1", e, e}, e})
		for _, other := range elems {
			signatures = append(signatures, signature{[]string{e}, other})
		}
	}
	var operations []string
	for _, dialect := range []string{"arith", "math", "tosa"} {
		for def := range ir.DefinitionsIn(dialect) {
			operations = append(operations, fmt.Sprintf("%q(%%s)", def.Name))
		}
	}
	for predicate := range scalar.CmpF {
		operations = append(operations, fmt.Sprintf(`"arith.cmpi"(%%s) <{predicate = %d}>`, predicate),
			fmt.Sprintf(`"arith.cmpf"(%%s) <{predicate = %d}>`, predicate))
	}
	operations = append(operations, `"arith.addi"(%s) <{overflowFlags = #arith.overflow<nsw>}>`,
		`"arith.shrsi"(%s) <{isExact}>`)
	defined := 0
	for _, operation := range operations {
		for _, s := range signatures {
			var args, names, types []byte
			for i, elem := range s.in {
				args, names, types = fmt.Appendf(args, ", %%%d: tensor<37x%s>", i, elem), fmt.Appendf(names,
					", %%%d", i), fmt.Appendf(types, ", tensor<37x%s>", elem)
			}
			text := fmt.Sprintf("func.func @f(%s) -> tensor<37x%s> {\n%%r = %s : (%s) -> tensor<37x%[2]s>\nreturn %%r : tensor<37x%[2]s>\n}",
				args[2:], s.out, fmt.Sprintf(operation, names[2:]), types[2:])
			if _, err := read(text); err == nil {
				defined += agree(t, text, everyStyle...)
			}
		}
	}
	if defined < 1000 {
		t.Errorf("only %d runs have a result", defined)
	}
}
