package tospirv

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/codec/spirvbinary"
	"tosa-opt/internal/printer"
)

// surroundings has what the conversions of functions, branches and tensors make.
const surroundings = `
func.func @lookup(%at: index) -> f32 {
  %table = arith.constant dense<[[0.5, 1.5], [2.5, 3.5]]> : tensor<2x2xf32>
  %0 = tensor.extract %table[%at, %at] : tensor<2x2xf32>
  return %0 : f32
}
func.func @either(%first: i1, %x: vector<4xf32>, %y: vector<4xf32>) -> vector<4xf32> {
  %0 = arith.select %first, %x, %y : vector<4xf32>
  return %0 : vector<4xf32>
}
func.func @carry(%a: i32, %b: i32) -> i1 {
  %sum, %carry = arith.addui_extended %a, %b : i32, i1
  cf.br ^done(%carry : i1)
^done(%result: i1):
  return %result : i1
}
func.func @main() {
  %one = arith.constant 1 : i32
  %0 = call @carry(%one, %one) : (i32, i32) -> i1
  return
}`

// TestOutputValidates has Khronos's validator judge the binaries that LLVM and we make of every conversion, on scalars
// and on vectors.
func TestOutputValidates(t *testing.T) {
	for _, tool := range []string{"mlir-translate-22", "spirv-val"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("needs %s", tool)
		}
	}
	for _, d := range devices {
		t.Run(string(d), func(t *testing.T) { validate(t, d, false) })
		if d.has("Float64") {
			t.Run(string(d)+" with exact edges", func(t *testing.T) { validate(t, d, true) })
		}
	}
}

func validate(t *testing.T, d device, exactEdges bool) {
	var functions, converted strings.Builder
	for i, s := range slices.DeleteFunc(samples(), d.refuses) {
		const returned = 1 // a function of SPIR-V has no more
		functions.WriteString(s.returning(returned,
			fmt.Sprint("scalar", i)) + onVectors(s.returning(returned, fmt.Sprint("vector", i))))
	}
	module := parse(t, d.module(functions.String()+surroundings))
	const list = "convert-math-to-spirv{exact-edges=%t}, convert-cf-to-spirv, convert-tensor-to-spirv{exact-edges=%[1]t}, reconcile-unrealized-casts"
	if err := runPasses(t, module, fmt.Sprintf(list, exactEdges)); err != nil {
		t.Fatal(err)
	}
	if err := printer.Print(&converted, module, printer.Options{}); err != nil {
		t.Fatal(err)
	}
	models, entry, environment := "Physical64 OpenCL", `spirv.EntryPoint "Kernel" @main`, "spv1.0"
	if d.has("Shader") {
		models = "Logical GLSL450"
		entry = `spirv.EntryPoint "GLCompute" @main  spirv.ExecutionMode @main "LocalSize", 1, 1, 1`
		environment = "vulkan1.0"
	}
	text := converted.String()
	text = fmt.Sprintf("spirv.module %s requires %s {%s%s\n}", models, d.triple(),
		text[strings.Index(text, "\n"):strings.LastIndex(text, "}")], entry)
	binary := pipeThrough(t, []byte(text), "mlir-translate-22", "--no-implicit-module", "--serialize-spirv")
	pipeThrough(t, binary, "spirv-val", "--target-env", environment, "-")
	ours, err := spirvbinary.Encode(parse(t, text).Body().First())
	if err != nil {
		t.Fatal(err)
	}
	pipeThrough(t, ours, "spirv-val", "--target-env", environment, "-")
	if !slices.Equal(instructionsOf(ours), instructionsOf(binary)) {
		t.Error("our binary does not have the instructions of LLVM's")
	}
}

// instructionsOf returns the first word of each instruction in the functions, and the number of each extended one.
func instructionsOf(module []byte) (words []string) {
	const header, extended, function = 20, 12, 54
	for rest := module[header:]; len(rest) > 0; rest = rest[4*(int(rest[2])|int(rest[3])<<8):] {
		opcode := int(rest[0]) | int(rest[1])<<8
		if words != nil || opcode == function {
			words = append(words, string(rest[:4]))
		}
		if opcode == extended {
			words = append(words, string(rest[16:20]))
		}
	}
	return words
}

func pipeThrough(t *testing.T, input []byte, tool string, args ...string) []byte {
	t.Helper()
	var messages bytes.Buffer
	command := exec.Command(tool, args...)
	command.Stdin, command.Stderr = bytes.NewReader(input), &messages
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", tool, err, &messages, output)
	}
	return output
}
