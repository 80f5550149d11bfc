package peers

import (
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/catalog"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/interp"
	_ "tosa-opt/internal/interp/dialects"
	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
	"tosa-opt/tools/randgraph"
)

var (
	graphs    = flag.Uint64("graphs", 60, "how many random graphs are converted to each release")
	firstSeed = flag.Uint64("first-seed", 0, "the seed of the first graph")
)

// conversion is a random graph, and its text for an older release.
type conversion struct {
	seed          uint64
	original, old string
}

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("starts LLVM's tools many times")
	}
}

// unpackagedRelease has an mlir-opt in neither Debian nor conda-forge.
// In tests/properties, its graphs go down and up again.
const unpackagedRelease release.Release = 18

// forEachRelease runs a test with the mlir-opt of each older release.
func forEachRelease(t *testing.T, test func(t *testing.T, old release.Release, tool string)) {
	for old := release.Oldest; old < release.Default; old++ {
		if old == unpackagedRelease {
			continue
		}
		t.Run(old.String(), func(t *testing.T) {
			tool := fmt.Sprint("mlir-opt-", int(old))
			if _, err := exec.LookPath(tool); err != nil {
				t.Skip("needs ", tool)
			}
			t.Parallel()
			test(t, old, tool)
		})
	}
}

func TestOlderReleasesReadWhatIsWrittenForThem(t *testing.T) {
	forEachRelease(t, func(t *testing.T, old release.Release, tool string) {
		converted := slices.Concat(convertBoundaries(t, old), convertGraphs(t, old, ""),
			convertGraphs(t, old, "tosa-lower"))
		for i, output := range runOnEach(tool, nil, converted) {
			if c := converted[i]; output == "" {
				_, messages, _ := runTool(tool, nil, c.old)
				t.Errorf("seed or line %d is not read: %s\n%s", c.seed, messages, c.old)
			}
		}
		t.Logf("%d conversions", len(converted))
	})
}

func TestOlderReleasesLowerItToTheSameValues(t *testing.T) {
	skipIfShort(t)
	forEachRelease(t, func(t *testing.T, old release.Release, tool string) {
		converted, tally := convertGraphs(t, old, ""), map[string]int{}
		for i, lowered := range runOnEach(tool, loweringOf(old), converted) {
			tally[judge(t, old, converted[i], lowered)]++
		}
		t.Logf("%d graphs converted: %v", len(converted), tally)
		if tally[same] < len(converted)/4 || tally[same] == 0 {
			t.Errorf("only %d of %d graphs were compared", tally[same], len(converted))
		}
	})
}

// convert does the main job. Its error holds the messages.
func convert(text string, from release.Release, pipeline string, to release.Release) (string, error) {
	var output, messages bytes.Buffer
	job := driver.Job{
		Pipeline: passes.NewPipeline(catalog.Passes), Syntax: to, Output: &output, Stdout: &output, Stderr: &messages,
	}
	job.Release = from
	if err := cmp.Or(job.Pipeline.AddPipeline(pipeline), job.Run(&diag.Source{Name: "graph", Text: text})); err != nil {
		return "", fmt.Errorf("%w: %s", err, &messages)
	}
	return output.String(), nil
}

// convertGraphs returns the random graphs that a pipeline takes, and that are not refused for a release.
func convertGraphs(t *testing.T, old release.Release, pipeline string) (converted []conversion) {
	for i := range *graphs {
		seed := *firstSeed + uint64(old)<<32 + i
		graph, err := convert(randgraph.GenerateVaried(seed, 1+int(i%4/3)), release.Default, pipeline, release.Default)
		if err != nil {
			continue
		}
		if text, err := convert(graph, release.Default, "", old); err == nil {
			converted = append(converted, conversion{seed, graph, text})
		} else if !strings.Contains(err.Error(), "cannot be written for") {
			t.Errorf("seed %d: %v\n%s", seed, err, graph)
		}
	}
	return converted
}

// loweringOf returns the flags with which a release lowers TOSA.
func loweringOf(old release.Release) []string {
	const named = "tosa-to-scf,tosa-to-linalg-named,tosa-to-linalg"
	switch old {
	case 13:
		return []string{"--tosa-to-scf", "--tosa-to-linalg-on-tensors", "--tosa-to-standard"}
	case 14:
		return []string{"--pass-pipeline=builtin.func(" + named + ",tosa-to-standard)"}
	case 15:
		return []string{"--pass-pipeline=func.func(" + named + ",tosa-to-tensor,tosa-to-arith)"}
	default:
		return []string{"--pass-pipeline=builtin.module(func.func(" + named + ",tosa-to-tensor,tosa-to-arith))"}
	}
}

// runTool limits processor time, since some lowerings of old releases never end.
func runTool(tool string, flags []string, input string) (output, messages string, crashed bool) {
	const bytesPerSecond = 200 << 10
	var stdout, stderr bytes.Buffer
	script := fmt.Sprintf(`ulimit -t %d; exec "$0" --split-input-file "$@"`, 2+len(input)/bytesPerSecond)
	command := exec.Command("sh", append([]string{"-c", script, tool}, flags...)...)
	command.Env = append(command.Environ(), "LLVM_DISABLE_SYMBOLIZATION=1")
	command.Stdin, command.Stdout, command.Stderr = strings.NewReader(input), &stdout, &stderr
	exit, failed := errors.AsType[*exec.ExitError](command.Run())
	return stdout.String(), stderr.String(), failed && exit.ExitCode() != 1
}

// runOnEach returns what a tool makes of each graph, or "".
// It starts the tool once, and again for each half if it crashes.
func runOnEach(tool string, flags []string, graphs []conversion) []string {
	var parts []string
	for i, c := range graphs {
		parts = append(parts, strings.Replace(c.old, "@main(", fmt.Sprintf("@graph%d(", i), 1))
	}
	output, _, crashed := runTool(tool, flags, strings.Join(parts, driver.DefaultMarker+"\n"))
	if half := len(graphs) / 2; crashed && half > 0 {
		return append(runOnEach(tool, flags, graphs[:half]), runOnEach(tool, flags, graphs[half:])...)
	}
	modules, results := strings.SplitAfter(output, "\n}\n"), make([]string, len(graphs))
	for i := range graphs {
		if at := slices.IndexFunc(modules, func(m string) bool {
			return strings.Contains(m, fmt.Sprintf("@graph%d(", i))
		}); at >= 0 {
			results[i] = modules[at]
		}
	}
	return results
}

func functionOf(text string, of release.Release) (interp.Function, error) {
	unit, err := driver.Input{Release: of}.Read((&diag.Source{Text: text}).Whole())
	if err != nil {
		return interp.Function{}, err
	}
	return slices.Collect(interp.Functions(unit.Module))[0], nil
}

const same = "same"

// extremeFloat finds infinities, NaN, and numbers near the ends of a format, on which old lowerings are
// known to differ.
var extremeFloat = regexp.MustCompile(`0x[0-9A-F]+|[eE][-+]3\d|[eE]\+0?4|e-0?5\b`)

// judge compares what a release has lowered with the original on ordinary inputs, and says how that went.
func judge(t *testing.T, old release.Release, c conversion, lowered string) string {
	if lowered == "" {
		return "not lowered"
	}
	original, _ := functionOf(c.original, release.Default)
	changed, err := functionOf(lowered, old)
	if err != nil {
		return "lowered to invalid code" // such as a constant of dynamic shape
	}
	outcome, random := "not compared", rand.New(rand.NewPCG(c.seed, 1))
	for _, style := range []inputs.Style{inputs.Ordinary, inputs.Small, inputs.Positive, inputs.Binary} {
		args := drawArguments(original, style, random)
		want, err := interp.NewMachine(original.Module, interp.DefaultLimits).Call(original.Op, args)
		if err != nil || extremeFloat.MatchString(c.original) {
			continue
		}
		got, err := interp.NewMachine(changed.Module, interp.DefaultLimits).Call(changed.Op, args)
		if failure, ok := errors.AsType[*interp.Fault](err); ok && failure.Kind == interp.Unsupported {
			return "not compared"
		}
		err = cmp.Or(err, difference(got, want))
		if err != nil {
			if failure := knownFault(old, original); failure != "" {
				return failure
			}
			t.Errorf("seed %d differs: %v\n%s", c.seed, err, c.old)
			return "different"
		}
		outcome = same
	}
	return outcome
}

func drawArguments(f interp.Function, style inputs.Style, random *rand.Rand) (args []*interp.Tensor) {
	const dynamicSize = 2
	for _, t := range f.Signature().Inputs() {
		shape := interp.Convert[int](t.Shape())
		for axis := range shape {
			if t.Dim(axis) < 0 {
				shape[axis] = dynamicSize
			}
		}
		args = append(args, inputs.Fill(interp.NewTensor(t.Scalar(), shape...), style, random))
	}
	return args
}

// difference allows floats the rounding of a short sum in their own format.
func difference(got, want []*interp.Tensor) error {
	for i := range got {
		var tolerance interp.Tolerance
		if elem := want[i].Elem; elem.IsFloat() {
			greatest := 1.0
			for at := range want[i].Len() {
				greatest = max(greatest, elem.Float(want[i].At(at)), -elem.Float(want[i].At(at)))
			}
			tolerance.Absolute = max(1e-3, 16*elem.Format.Epsilon()) * greatest
		}
		if d := interp.Compare(got[i], want[i], tolerance); d != nil {
			return fmt.Errorf("result #%d: %s", i, d)
		}
	}
	return nil
}
