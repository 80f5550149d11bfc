//go:build unix

package machine

import (
	"bytes"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"testing"
)

func TestReduceOutlivesEditsOfItsInput(t *testing.T) {
	input := fileOf(t, chain(10_000))
	got := printed(t, "reduce", "--test", fmt.Sprintf(`: >'%s'; grep -q tanh "$1"`, input), input)
	if bytes.Count(got, []byte("tanh")) != 1 {
		t.Errorf("got:\n%.2000s", got)
	}
}

func TestInterruptedReduceGivesItsBestSoFar(t *testing.T) {
	const length = 64
	for _, interrupt := range interrupts {
		if signal.Ignored(interrupt) {
			continue
		}
		scratch, marks, target := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "out.mlir")
		// The test passes on half of the operations, and hangs on a quarter. Its death must not count as a pass.
		test := fmt.Sprintf(`n=$(grep -c tanh "$1"); [ $n -ge %d ] || { [ $n -gt 0 ] && touch "$MARKS/hung" && ! sleep 600; }`, length/2)
		run := command(t, "reduce", "--timeout=600", "--test", test, fileOf(t, chain(length)), "-o", target)
		run.Env = append(os.Environ(), "TMPDIR="+scratch, "MARKS="+marks)
		must(t, run.Start())
		waitUntil(t, func() bool { return namesIn(t, marks) != nil })
		must(t, run.Process.Signal(interrupt))
		must(t, run.Wait())
		best, err := os.ReadFile(target)
		must(t, err)
		if got := bytes.Count(best, []byte("tanh")); got != length/2 ||
			!strings.Contains(run.stderr.String(), "interrupted") {
			t.Errorf("after %v: %d operations, and:\n%s", interrupt, got, &run.stderr)
		}
		if left := namesIn(t, scratch); left != nil {
			t.Errorf("left behind: %v", left)
		}
	}
}
