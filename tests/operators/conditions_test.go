package operators

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"testing"

	"tosa-opt/internal/parser"

	"tosa-opt/internal/catalog"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
)

// boundary is an operator that keeps a condition of the specification, and one change with which it breaks that.
//
// The operator is written as `name operands {attributes} -> results`. An operand is `2x3xf32` for
// an argument, `[2,3]` for a constant shape, or `1xi8=5` for a constant tensor.
type boundary struct{ legal, from, to, message string }

const (
	zeros      = " 1xf32=0.0 1xf32=0.0 "
	undilated  = "acc_type = f32, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>"
	conv       = "conv2d 1x3x3x2xf32 4x3x3x2xf32 4xf32" + zeros + "{" + undilated + "} -> 1x1x1x4xf32"
	depthwise  = "depthwise_conv2d 1x3x3x2xf32 3x3x2x2xf32 1xf32" + zeros + "{" + undilated + "} -> 1x1x1x4xf32"
	transposed = "transpose_conv2d 1x2x2x2xf32 4x1x1x2xf32 1xf32" + zeros +
		"{acc_type = f32, stride = array<i64: 1, 1>, out_pad = array<i64: 0, 0, 0, 0>} -> 1x2x2x4xf32"
	pool      = "max_pool2d 2x4x4x3xf32 {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>} -> 2x2x2x3xf32"
	adaptive  = "max_pool2d_adaptive 1x2x2x1xf32 [2,2] [1,1] [1,0,0,0] -> 1x?x?x1xf32"
	matmul    = "matmul 2x3x4xf32 2x4x5xf32" + zeros + "-> 2x3x5xf32"
	slice     = "slice 4xf32 [1] [3] -> ?xf32"
	nearest   = " {mode = NEAREST_NEIGHBOR} -> 1x?x?x1xi8"
	rescale   = " {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false} -> 2xi8"
	wrongType = "has a result of type"
)

// ofOperands are conditions that the interpreter can see broken, whatever the type of the result says.
var ofOperands = []boundary{
	{conv, "1x3x3x2xf32", "1x3x3x3xf32", "has an input of 3 channels, but weights for 2"},
	{strings.Replace(conv, "1x1x1x4", "1x?x?x4", 1), "1x3x3x2xf32", "1x2x3x2xf32", "the window does not fit"},
	{depthwise, "1x3x3x2xf32", "1x3x3x1xf32", "has an input of 1 channels, but weights for 2"},
	{transposed, "1x2x2x2xf32", "1x2x2x3xf32", "has an input of 3 channels, but weights for 2"},
	{adaptive, "[1,0,0,0]", "[2,0,0,0]", "requires padding of less than the kernel's 2"},
	{adaptive, "[1,0,0,0]", "[1,-1,0,0]", "requires padding that is not negative"},
	{adaptive, "[1,1]", "[0,1]", "to be positive"},
	{adaptive, "[1,1]", "[2,1]", "the stride does not divide"},
	{matmul, "2x4x5xf32", "2x3x5xf32", "requires b dimension 1 to have size 4, got 3"},
	{matmul, "2x4x5xf32", "1x4x5xf32", "requires b dimension 0 to have size 2, got 1"},
	{"matmul_t 3x2x4xf32 1x5x4xf32" + zeros + "-> 3x2x5xf32", "1x5x4", "2x5x4", "got D=2 vs N=3"},
	{slice, "[3]", "[4]", "leaves shape [4]"},
	{"slice 4xf32 [0] [3] -> ?xf32", "[0]", "[-1]", "leaves shape [4]"},
	{"slice 4xf32 [2] [1] -> ?xf32", "[1]", "[0]", "is empty"},
	{"pad 2xf32 [0,1] 1xf32=0.0 -> ?xf32", "[0,1]", "[-1,1]", "must all be non-negative"},
	{"reshape 6xf32 [-1,3] -> ?x?xf32", "[-1,3]", "[-1,4]", "cannot become"},
	{"table 2xi8 256xi8=1 -> 2xi8", "256", "255", "requires table size of 256"},
	{"table 2xi16 513xi16=1 -> 2xi32", "513", "514", "requires table size of 513"},
	{"mul 2xi32 2xi32 1xi8=63 -> 2xi32", "63", "64", "shift <= 63"},
	{"mul 2xi32 2xi32 1xi8=0 -> 2xi32", "=0", "=-1", "0 <= shift"},
	{"mul 2xi8 2xi8 1xi8=0 -> 2xi32", "=0", "=1", "requires shift = 0"},
	{"row_gather 1x3x2xf32 1x1xi32=0 1xi32=1 -> 1x?x2xf32", "=1", "=0", "row_count to be > 0"},
	{"row_gather 1x3x2xf32 1x1xi32=0 1xi32=3 -> 1x?x2xf32", "=3", "=4", "cannot read 4 rows of 3"},
	{"cast 2xi8 {input_unsigned = true} -> 2xi32", "2xi8", "2xf32", "requires an integer input"},
	{"resize 1x16383x1x1xi8 [1,1,1,1] [0,0] [0,0]" + nearest, "16383", "16384", "dims to be < 16384"},
	{"resize 1x2x2x1xi8 [2048,2048,1,1] [0,0] [0,0]" + nearest, "2048,2048", "2049,2049", "to be <= (1 << 11)"},
	{"resize 1x1x2x1xi8 [1,15,1,1] [0,0] [0,0]" + nearest, "15", "16", "larger than 1/16"},
	{"resize 1x4x2x1xi8 [2,1,1,1] [-2,0] [0,0]" + nearest, "-2", "-3", "offsetY"},
	{"resize 1x20x2x1xi8 [1,1,1,1] [15,0] [0,0]" + nearest, "15", "16", "offsetY"},
	{"resize 1x2x20x1xi8 [1,1,1,1] [0,0] [0,-16]" + nearest, "-16", "-17", "borderX"},
	{"resize 1x2x2x1xi8 [1,1,3,1] [0,0] [0,2]" + nearest, "[0,2]", "[0,3]", "borderX"},
	{"resize 1x2x2x1xi8 [1,1,1,1] [0,0] [0,0]" + nearest, "NEAREST_NEIGHBOR",
		"BILINEAR", "gives 'i32' from 'i8' in mode BILINEAR"},
	{"resize 1x2x2x1xi16 [1,1,1,1] [0,0] [0,0] {mode = BILINEAR} -> 1x2x2x1xi48",
		"BILINEAR", "NEAREST_NEIGHBOR", "gives 'i16' from 'i16'"},
}

// beforeRunning are conditions on the types of results and on the elements of constants.
var beforeRunning = []boundary{
	{conv, "-> 1x", "-> 2x", wrongType},
	{depthwise, "1x1x1x4", "1x1x1x2", wrongType},
	{transposed, "1x2x2x4", "1x2x2x2", wrongType},
	{pool, "-> 2x", "-> 1x", wrongType},
	{pool, "2x2x2x3", "2x2x2x4", wrongType},
	{matmul, "2x3x5", "2x3x4", wrongType},
	{"slice 4xf32 [1] [3] -> 3xf32", "3xf32", "2xf32", wrongType},
	{"mul 2x1xf32 1x3xf32 1xi8=0 -> 2x3xf32", "2x3", "2x4", wrongType},
	{"tile 2xf32 [3] -> 6xf32", "6x", "4x", wrongType},
	{"reverse 2xf32 {axis = 0 : i32} -> 2xf32", "-> 2x", "-> 3x", wrongType},
	{"identity 2xf32 -> 2xf32", "-> 2x", "-> 1x2x", wrongType},
	{"rescale 2xi8 1xi32=1 1xi8=2 1xi8=0 1xi8=0" + rescale, "-> 2x", "-> 3x", wrongType},
	{"resize 1x2x2x1xi8 [1,1,1,1] [0,0] [0,0]" + nearest, "-> 1x", "-> 2x", wrongType},
	{"rescale 2xi8 1xi32=1 1xi8=2 1xi8=0 1xi8=0" + rescale, "=2", "=1", "2 <= shift"},
	{"rescale 2xi8 1xi32=1 1xi8=62 1xi8=0 1xi8=0" + rescale, "=62", "=63", "shift <= 62"},
	{"rescale 2xi8 1xi32=0 1xi8=2 1xi8=0 1xi8=0" + rescale, "1xi32=0", "1xi32=-1", "multiplier to be at least 0"},
	{"logical_left_shift 2xi8 2xi8=[0,7] -> 2xi8", "7", "8", "input2 <= 7"},
	{"arithmetic_right_shift 2xi32 2xi32=[0,31] {round = false} -> 2xi32", "[0,", "[-1,", "0 <= input2"},
	{"intdiv 2xi32 2xi32=[2,1] -> 2xi32", ",1]", ",0]", "to hold no zero"},
	{"gather 1x3x2xf32 1x2xi32=[[0,2]] -> 1x2x2xf32", "0,2", "0,3", "indices <= 2"},
	{"gather 1x3x2xf32 1x2xi32=[[0,2]] -> 1x2x2xf32", "0,2", "-1,2", "0 <= indices"},
	{"row_gather 1x3x2xf32 1x1xi32=1 1xi32=2 -> 1x2x2xf32", "=1", "=2", "indices <= 1"},
	{"scatter 1x3x2xf32 1x2xi32=[[0,2]] 1x2x2xf32 -> 1x3x2xf32", "0,2", "2,2", "duplicates"},
}

// onlyInMLIR are spellings that lower and run, although the specification has no place for them.
var onlyInMLIR = []boundary{
	{slice, "[3]", "[-1]", "requires positive sizes"},
	{"tile 2xf32 [3] -> 6xf32", "[3]", "[-1]", "requires positive multiples"},
}

// program spells an operator as a function.
func program(operator string) string {
	head, result, _ := strings.Cut(operator, " -> ")
	head, attrs, _ := strings.Cut(head, "{")
	words := strings.Fields(head)
	var args, operands, types []string
	var constants strings.Builder
	for i, word := range words[1:] {
		name := fmt.Sprintf("%%v%d", i)
		elem, values, isConstant := strings.Cut(word, "=")
		t := "tensor<" + elem + ">"
		switch length := strings.Count(word, ",") + 1; {
		case word[0] == '[':
			t = fmt.Sprintf("!tosa.shape<%d>", length)
			fmt.Fprintf(&constants, "%s = tosa.const_shape {values = dense<%s> : tensor<%dxindex>} : () -> %s ",
				name, word, length, t)
		case isConstant:
			fmt.Fprintf(&constants, "%s = \"tosa.const\"() <{values = dense<%s> : %s}> : () -> %[3]s ", name, values, t)
		default:
			args = append(args, name+": "+t)
		}
		operands, types = append(operands, name), append(types, t)
	}
	return fmt.Sprintf("func.func @f(%s) -> tensor<%s> { %s\n%%r = tosa.%s %s {%s} : (%s) -> tensor<%[2]s>\nreturn %%r : tensor<%[2]s> }",
		strings.Join(args, ", "), result, &constants, words[0], strings.Join(operands, ", "),
		strings.TrimSuffix(attrs, "}"), strings.Join(types, ", "))
}

// An enforcer returns what it has against an operator, or nothing.
type enforcer func(t *testing.T, operator string) string

func byPipeline(steps string) enforcer {
	return func(t *testing.T, operator string) string {
		t.Helper()
		var messages bytes.Buffer
		job := driver.Job{Pipeline: passes.NewPipeline(catalog.Passes), Output: io.Discard, Stderr: &messages}
		if err := job.Pipeline.AddPipeline("builtin.module(" + steps + ")"); err != nil {
			t.Fatal(err)
		}
		if job.Run(&diag.Source{Name: "model", Text: program(operator)}) != nil &&
			!strings.HasPrefix(messages.String(), "model:2:6: error: 'tosa.") {
			t.Errorf("%s: the error is not at the operator: %s", operator, &messages)
		}
		return messages.String()
	}
}

var (
	byValidation = byPipeline("tosa-attach-target{specification_version=1.1.draft level=none profiles=pro_int,pro_fp extensions=int16}," +
		"tosa-validate{strict-op-spec-alignment}")
	byLowering = byPipeline("tosa-lower")
)

func byInterpreter(t *testing.T, operator string) string {
	t.Helper()
	// The verifier would find what constants break. The interpreter must also find it in values.
	module, err := parser.Parse((&diag.Source{Text: program(operator)}).Whole(), parser.Options{})
	if err != nil {
		t.Fatal(err)
	}
	op := module.Body().Last().Body().Last().Operand(0).Op()
	var operands []*ir.Attr
	for _, v := range op.Operands().Values() {
		if v.Constant() != nil {
			operands = append(operands, v.Constant())
		} else {
			operands = append(operands, ir.Splat(v.Type(), 0))
		}
	}
	if _, err := interp.NewMachine(module, interp.DefaultLimits).Apply(op, operands); err != nil {
		return err.Error()
	}
	return ""
}

func TestBothSidesOfEachCondition(t *testing.T) {
	for _, group := range []struct {
		boundaries       []boundary
		refuse, tolerate []enforcer
	}{
		{ofOperands, []enforcer{byValidation, byLowering, byInterpreter}, nil},
		{beforeRunning, []enforcer{byValidation, byLowering}, nil},
		{onlyInMLIR, []enforcer{byValidation}, []enforcer{byLowering, byInterpreter}},
	} {
		for _, b := range group.boundaries {
			illegal := strings.Replace(b.legal, b.from, b.to, 1)
			for _, enforce := range group.refuse {
				if got := enforce(t, b.legal); got != "" {
					t.Errorf("%s is refused: %s", b.legal, got)
				}
				if got := enforce(t, illegal); !strings.Contains(got, b.message) {
					t.Errorf("%s: got %q, want %q", illegal, got, b.message)
				}
			}
			for _, enforce := range group.tolerate {
				if got := enforce(t, illegal); got != "" {
					t.Errorf("%s is refused: %s", illegal, got)
				}
			}
		}
	}
}
