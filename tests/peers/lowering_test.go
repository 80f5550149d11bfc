package peers

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/catalog"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
)

// llvmLowering is what --tosa-lower stands for, in mlir-opt's passes.
const llvmLowering = "--pass-pipeline=builtin.module(func.func(tosa-optional-decompositions,canonicalize,tosa-infer-shapes," +
	"tosa-make-broadcastable,tosa-to-linalg-named,canonicalize,tosa-layerwise-constant-fold,tosa-make-broadcastable," +
	"tosa-to-linalg,tosa-to-arith{include-apply-rescale=true},tosa-to-tensor,tosa-to-scf,canonicalize))"

var linalgToLLVM = []string{
	"--one-shot-bufferize=bufferize-function-boundaries", "--convert-linalg-to-loops", "--convert-scf-to-cf",
	"--expand-strided-metadata", "--lower-affine", "--arith-expand", "--convert-math-to-llvm", "--convert-math-to-libm",
	"--convert-to-llvm", "--reconcile-unrealized-casts",
}

// TestLoweredModelsRunAsLLVMs lowers each model with tosa-opt and with mlir-opt,
// has LLVM compile and run both on the same inputs, and wants the same bits.
func TestLoweredModelsRunAsLLVMs(t *testing.T) {
	skipIfShort(t)
	runtime := runnerLibrary(t)
	for _, name := range []string{"float-cnn", "int8-cnn", "transformer-layer"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			model, err := os.ReadFile(filepath.Join("testdata", name+".mlir"))
			if err != nil {
				t.Fatal(err)
			}
			signature := signatureOf(t, string(model))
			program := string(model) + entryPoint(signature)
			execute := func(lowered []byte) []string {
				compiled := pipeThrough(t, lowered, "mlir-opt-22", linalgToLLVM...)
				printed := pipeThrough(t, compiled, "mlir-runner-22", "-e", "entry",
					"-entry-point-result=void", "-shared-libs="+runtime)
				return strings.Fields(string(printed))
			}
			got := execute(tosaLower(t, program))
			want := execute(pipeThrough(t, []byte(program), "mlir-opt-22", llvmLowering))

			count := int(signature.Results()[0].NumElements())
			if distinct := slices.Compact(slices.Sorted(slices.Values(want))); len(want) != count ||
				len(distinct) < count/2 {
				t.Fatalf("the model must give %d values, most of them different; LLVM got %v", count, want)
			}
			if !slices.Equal(got, want) {
				t.Errorf("got %v\nLLVM's own lowering gives %v", got, want)
			}
		})
	}
}

// runnerLibrary finds the library that prints numbers for mlir-runner, or skips the test.
func runnerLibrary(t *testing.T) string {
	_, noOpt := exec.LookPath("mlir-opt-22")
	runner, noRunner := exec.LookPath("mlir-runner-22")
	if noOpt != nil || noRunner != nil {
		t.Skip("needs mlir-opt-22 and mlir-runner-22")
	}
	runner, err := filepath.EvalSymlinks(runner)
	found, _ := filepath.Glob(filepath.Join(filepath.Dir(runner), "..", "lib", "libmlir_c_runner_utils.*"))
	if err != nil || len(found) == 0 {
		t.Fatalf("no libmlir_c_runner_utils beside %s: %v", runner, err)
	}
	return found[0]
}

func tosaLower(t *testing.T, text string) []byte {
	t.Helper()
	var output, errors bytes.Buffer
	job := driver.Job{Pipeline: passes.NewPipeline(catalog.Passes), Output: &output, Stdout: &output, Stderr: &errors}
	if err := job.Pipeline.AddPass("tosa-lower", ""); err != nil {
		t.Fatal(err)
	}
	if err := job.Run(&diag.Source{Name: "model.mlir", Text: text}); err != nil {
		t.Fatalf("%v\n%s", err, errors.String())
	}
	return output.Bytes()
}

// signatureOf returns the type of the one function in a model.
func signatureOf(t *testing.T, model string) *ir.Type {
	t.Helper()
	var input driver.Input
	unit, err := input.Read(input.Parts(&diag.Source{Name: "model.mlir", Text: model})[0])
	if err != nil {
		t.Fatal(err)
	}
	return unit.Module.Body().First().Named("function_type").Type()
}

// entryPoint writes a function that calls @model on seeded inputs, and prints the bits of each element of
// its matrix result.
func entryPoint(signature *ir.Type) string {
	rng, body, args := rand.New(rand.NewPCG(4, 22)), "", []string{}
	for i, input := range signature.Inputs() {
		args = append(args, fmt.Sprintf("%%in%d", i))
		elements := ir.DenseOf(input, func(int) uint64 {
			if input.Elem().IsFloat() {
				return input.Scalar().FromFloat(rng.Float64() - 0.5)
			}
			return uint64(rng.Int64N(256) - 128)
		})
		body += fmt.Sprintf("%s = arith.constant dense<%s> : %s\n", args[i], elements.Elements().AppendList(nil), input)
	}
	result := signature.Results()[0]
	return fmt.Sprintf(`
func.func private @printI64(i64)
func.func private @printNewline()
func.func @entry() {
  %[1]s
  %%result = call @model(%[2]s) : %[3]s
  %%zero = arith.constant 0 : index
  %%one = arith.constant 1 : index
  %%rows = tensor.dim %%result, %%zero : %[4]s
  %%columns = tensor.dim %%result, %%one : %[4]s
  scf.for %%row = %%zero to %%rows step %%one {
    scf.for %%column = %%zero to %%columns step %%one {
      %%element = tensor.extract %%result[%%row, %%column] : %[4]s
      %%bits = arith.bitcast %%element : %[5]s to i%[6]d
      %%word = arith.extsi %%bits : i%[6]d to i64
      func.call @printI64(%%word) : (i64) -> ()
      func.call @printNewline() : () -> ()
    }
  }
  return
}`, body, strings.Join(args, ", "), signature, result, result.Elem(), result.Elem().Width())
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
