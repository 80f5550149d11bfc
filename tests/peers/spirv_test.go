package peers

import (
	"bytes"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"tosa-opt/internal/catalog"
	"tosa-opt/internal/diag"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/passes"
)

// sharedKernel has what both kinds of device can do, on emulated integers and booleans too.
const sharedKernel = `
func.func @mix(%x: vector<4xf32>, %y: vector<4xf32>, %first: i1) -> vector<4xf32> {
  %0 = math.powf %x, %y : vector<4xf32>
  %1 = math.fma %0, %x, %y : vector<4xf32>
  %2 = math.round %1 : vector<4xf32>
  %3 = math.log1p %2 : vector<4xf32>
  %4 = math.copysign %3, %y : vector<4xf32>
  %5 = arith.maximumf %4, %x : vector<4xf32>
  %6 = arith.select %first, %5, %x : vector<4xf32>
  return %6 : vector<4xf32>
}
func.func @scale(%a: i8, %b: i8, %flag: i1, %at: index) -> f32 {
  %table = arith.constant dense<[[0.5, 1.5], [2.5, 3.5]]> : tensor<2x2xf32>
  %0 = arith.remsi %a, %b : i8
  %1 = arith.cmpi slt, %0, %b : i8
  %2 = arith.addi %1, %flag : i1
  %3 = arith.sitofp %0 : i8 to f32
  %4 = tensor.extract %table[%at, %at] : tensor<2x2xf32>
  %5 = arith.select %2, %3, %4 : f32
  return %5 : f32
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

// TestSPIRVValidates has Khronos's validator judge the binaries that LLVM makes of our output.
func TestSPIRVValidates(t *testing.T) {
	for _, tool := range []string{"mlir-translate-22", "spirv-val"} {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skipf("needs %s", tool)
		}
	}
	devices := []struct{ name, capabilities, models, entry, own string }{
		{"shader", "Shader, Int64", "Logical GLSL450",
			`spirv.EntryPoint "GLCompute" @main  spirv.ExecutionMode @main "LocalSize", 1, 1, 1`,
			"func.func @own(%x: i64) -> i64 { %0 = math.ctlz %x : i64  return %0 : i64 }"},
		{"kernel", "Kernel, Addresses, Float64", "Physical64 OpenCL",
			`spirv.EntryPoint "Kernel" @main`,
			"func.func @own(%x: f64) -> f64 { %0 = math.erf %x : f64  return %0 : f64 }"},
	}
	for _, device := range devices {
		t.Run(device.name, func(t *testing.T) {
			triple := "#spirv.vce<v1.0, [" + device.capabilities + "], []>"
			converted := convertToSPIRV(t, fmt.Sprintf("module attributes {spirv.target_env = #spirv.target_env<%s, #spirv.resource_limits<>>} {%s\n%s}",
				triple, sharedKernel, device.own))
			functions := converted[strings.Index(converted, "\n"):strings.LastIndex(converted, "}")]
			module := fmt.Sprintf("spirv.module %s requires %s {%s%s\n}", device.models, triple, functions, device.entry)
			pipeThrough(t, pipeThrough(t, []byte(module), "mlir-translate-22", "--no-implicit-module", "--serialize-spirv"), "spirv-val", "-")
		})
	}
}

func convertToSPIRV(t *testing.T, text string) string {
	t.Helper()
	pipeline := passes.NewPipeline(catalog.Passes)
	for _, pass := range []string{"convert-math-to-spirv", "convert-cf-to-spirv", "convert-tensor-to-spirv", "reconcile-unrealized-casts"} {
		if err := pipeline.AddPass(pass, ""); err != nil {
			t.Fatal(err)
		}
	}
	var output, messages bytes.Buffer
	job := driver.Job{Pipeline: pipeline, Output: &output, Stdout: &messages, Stderr: &messages}
	if err := job.Run(&diag.Source{Name: "kernel.mlir", Text: text}); err != nil || messages.Len() > 0 {
		t.Fatalf("%v\n%s", err, &messages)
	}
	return output.String()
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
