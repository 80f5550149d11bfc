//go:build linux

package machine

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"

	"tosa-opt/tools/workload"
)

func TestJobThatFitsRunsUnderAMemoryCap(t *testing.T) {
	const dataKiB, addressKiB = 256 << 10, 2 << 20
	for _, c := range []struct {
		generate workload.Generator
		count    int
		flag     string
	}{
		{workload.Weights, 11, "--tosa-lower"}, // 52 MB
		{workload.TransposedWeights, 6, "--tosa-layerwise-constant-fold"},
		{workload.Transformer, 500, "--tosa-lower"},
	} {
		var model bytes.Buffer
		c.generate(&model, c.count)
		input := fileOf(t, model.Bytes())
		want := printed(t, c.flag, input)
		for _, limit := range []string{fmt.Sprint("-d ", dataKiB), fmt.Sprint("-v ", addressKiB)} {
			output := filepath.Join(t.TempDir(), "out")
			capped := exec.Command("sh", "-c", "ulimit "+limit+` && exec "$@"`, "sh", tool, c.flag, input, "-o", output)
			if said, err := capped.CombinedOutput(); err != nil {
				t.Fatalf("%s under ulimit %s: %v\n%.500s", c.flag, limit, err, said)
			}
			wantOnly(t, output, want)
		}
	}
}
