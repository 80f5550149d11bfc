package vulkan

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tosa-opt/internal/commands/ondevice"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/lowering/tokernels"
	"tosa-opt/tools/randgraph"
)

// The minimal target has no wide tensors. Its integers differ from the default ones only in arithmetic on 64 bits.
func TestModelsGiveTheInterpretersResults(t *testing.T) {
	open(t)
	for _, c := range []struct {
		file   string
		target tokernels.Profile
	}{
		{"control", tokernels.DefaultProfile}, {"limits", tokernels.DefaultProfile}, {"wide", tokernels.DefaultProfile},
		{"integers", tokernels.DefaultProfile}, {"integers", tokernels.MinimalProfile},
	} {
		text, err := os.ReadFile(filepath.Join("testdata", c.file+".mlir"))
		if err != nil {
			t.Fatal(err)
		}
		said, err := run(string(text), func(job *ondevice.Job) {
			job.SplitMarker, job.Target, job.Check = driver.DefaultMarker, c.target, true
		})
		if parts := strings.Count(string(text), driver.DefaultMarker) + 1; err != nil ||
			strings.Count(said, "gives the") != parts {
			t.Errorf("%s for the %s target: %s", c.file, c.target, said)
		}
	}
}

func TestRandomGraphs(t *testing.T) {
	open(t)
	const graphs = 60
	compared := 0
	for seed := range uint64(graphs) {
		graph := randgraph.Generate(seed, 1+int(seed%7))
		if strings.Contains(graph, "f8E") || strings.Contains(graph, "tosa.custom") {
			continue
		}
		said, err := run(graph, func(job *ondevice.Job) { job.Check = true })
		switch {
		case err == nil:
			compared++
		case !strings.Contains(said, "undefined") && !strings.Contains(said, "unpredictable"):
			t.Errorf("seed %d: %s", seed, said)
		}
	}
	if compared < graphs/3 {
		t.Errorf("only %d graphs were compared", compared)
	}
}
