package properties

import (
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"tosa-opt/internal/catalog"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/equiv"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
)

func TestConversionsRefuseOrKeepValues(t *testing.T) {
	for old := release.Oldest; old < release.Default; old++ {
		t.Run(old.String(), func(t *testing.T) {
			t.Parallel()
			c := comparisons{T: t}
			for seed, graph := range variedGraphs(int(old)) {
				downgraded, refusal := transform(t, graph, "", 0, old)
				if refusal != "" {
					if !strings.Contains(refusal, "cannot be written for") {
						t.Errorf("seed %d fails: %s\n%s", seed, refusal, graph)
					}
					continue
				}
				if again, refusal := transform(t, downgraded, "", old,
					old); withoutConstants(again) != withoutConstants(downgraded) {
					t.Errorf("seed %d is not written back: %s\n%s\n%s", seed, refusal, downgraded, again)
				}
				upgraded, refusal := transform(t, downgraded, "", 0, release.Default)
				if strings.Contains(refusal, dynamicResize) {
					continue
				}
				if refusal != "" {
					t.Errorf("seed %d is not upgraded: %s\n%s", seed, refusal, downgraded)
					continue
				}
				c.compare(seed, graph, upgraded, release.Default)
			}
			c.requireShare(0.45)
		})
	}
}

// dynamicResize is why the first form of resize, with a dynamic input and a static result, has no upgrade.
const dynamicResize = "its border depends on sizes that are dynamic"

var constantsAndNames = regexp.MustCompile(`(?m)^.*tosa\.const.*\n|%\w+`)

// withoutConstants leaves out what writing back may merge or move.
func withoutConstants(text string) string { return constantsAndNames.ReplaceAllString(text, "") }

var valuePipelines = []string{
	"canonicalize", "tosa-layerwise-constant-fold,tosa-optional-decompositions",
	"tosa-lower", "tosa-lower,canonicalize,cse",
	"tosa-to-linalg-named,tosa-to-linalg,tosa-to-tensor,tosa-to-scf,tosa-to-arith{include-apply-rescale use-32-bit}",
	"tosa-optimize",
}

func TestPassesRefuseOrKeepValues(t *testing.T) {
	for stream, pipeline := range valuePipelines {
		t.Run(pipeline, func(t *testing.T) {
			t.Parallel()
			c := comparisons{T: t}
			for seed, graph := range variedGraphs(stream) {
				if changed, refusal := transform(t, graph, pipeline, 0, 0); refusal == "" {
					c.compare(seed, graph, changed, release.Default)
				}
			}
			c.requireShare(0.6)
		})
	}
}

// parameter finds the numbers of a shape or of an array.
var parameter = regexp.MustCompile(`(?:const_shape \{values = dense<\[|array<i\d+: )(?:-?\d+, )*?(-?\d+)[\]>]|(?:const_shape \{values = dense<\[|array<i\d+: )(-?\d+)`)

// TestWhatIsWrittenReadsBack spoils one parameter of a graph, which its dynamic sizes often hide from the verifier.
func TestWhatIsWrittenReadsBack(t *testing.T) {
	spoilers := []string{"-1", "-2", "-5", "0", "9", "4611686018427387904",
		"9223372036854775807", "-9223372036854775808"}
	pipelines := append([]string{"", "tosa-infer-shapes", "tosa-to-linalg", "tosa-to-linalg-named",
		"tosa-to-tensor", "tosa-reduce-transposes"}, valuePipelines...)
	written := 0
	for seed, graph := range variedGraphs(0) {
		random := rand.New(rand.NewPCG(seed, 0))
		for _, place := range parameter.FindAllStringSubmatchIndex(graph, -1) {
			spoiled := graph[:max(place[2], place[4])] + spoilers[random.IntN(len(spoilers))] + graph[max(place[3],
				place[5]):]
			for _, pipeline := range pipelines {
				to := release.Release(0)
				if pipeline == "" {
					to = release.Oldest + release.Release(random.IntN(int(release.Default-release.Oldest)))
				}
				if output, refusal := transform(t, spoiled, pipeline, 0, to); refusal == "" {
					written++
					if _, err := functionsOf(output, 0); err != nil {
						t.Errorf("seed %d does not read back: %v, after %q\n%s\n%s",
							seed, err, pipeline, spoiled, output)
					}
				}
			}
		}
	}
	if written < int(graphs()) {
		t.Errorf("only %d results were written", written)
	}
}

// TestAWrongConversionIsCaught has the check of a conversion see a result with a wrong zero point.
func TestAWrongConversionIsCaught(t *testing.T) {
	const graph = `func.func @main(%x: tensor<4xi8>) -> tensor<4xi8> {
  %0 = "tosa.negate"(%x) {quantization_info = #tosa.unary_quant<input_zp = 3, output_zp = 5>} : (tensor<4xi8>) -> tensor<4xi8>
  return %0 : tensor<4xi8>
}`
	for _, spoiled := range []bool{false, true} {
		var messages strings.Builder
		job := driver.Job{
			Pipeline: passes.NewPipeline(catalog.Passes), Syntax: 16, Output: io.Discard,
			Stdout: io.Discard, Stderr: &messages,
		}
		job.CheckConversion = func(original, converted *ir.Op, where string) error {
			for op := range converted.Nested() {
				if spoiled && op.Def == tosa.Negate {
					op.SetOperand(1, op.Operand(2))
				}
			}
			return equiv.DefaultOptions.Conversion(original, converted, where)
		}
		err := job.Run(&diag.Source{Name: "graph", Text: graph})
		if caught := strings.Contains(messages.String(), "after the conversion to LLVM 16"); caught != spoiled ||
			(err != nil) != spoiled {
			t.Errorf("spoiled: %t, error: %v\n%s", spoiled, err, &messages)
		}
	}
}
