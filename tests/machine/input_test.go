//go:build unix

package machine

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// weighty returns a model whose weights are large enough for the file to be mapped, and are not read until
// they are needed.
func weighty() []byte {
	const elements = 1 << 20
	return fmt.Appendf(nil, `func.func @main() -> tensor<%[1]dxi8> {
  %%w = "tosa.const"() <{values = dense<"0x%[2]s"> : tensor<%[1]dxi8>}> : () -> tensor<%[1]dxi8>
  return %%w : tensor<%[1]dxi8>
}
`, elements, strings.Repeat("01027F80", elements/4))
}

// The second file is a pipe, which holds the program up between mapping the first and reading it.
func TestInputThatChangesBeforeItIsRead(t *testing.T) {
	long := chain(40_000)
	for _, c := range []struct {
		name, message string
		change        func(path string) error
	}{
		{"emptied", "shrank", func(path string) error { return os.Truncate(path, 0) }},
		{"halved", "shrank", func(path string) error { return os.Truncate(path, int64(len(long)/2)) }},
		{"a byte less", "shrank", func(path string) error { return os.Truncate(path, int64(len(long)-1)) }},
		{"rewritten", "changed", func(path string) error {
			return os.WriteFile(path, bytes.ReplaceAll(long, []byte("tanh"), []byte("ceil")), 0o644)
		}},
		{"renamed over", "", func(path string) error { return os.Rename(fileOf(t, nil), path) }},
	} {
		t.Run(c.name, func(t *testing.T) {
			input, pipe := fileOf(t, long), filepath.Join(t.TempDir(), "pipe")
			must(t, os.Chtimes(input, time.Time{}, time.Now().Add(-time.Hour)))
			must(t, syscall.Mkfifo(pipe, 0o600))
			run := command(t, "equiv", "--trials=1", input, pipe)
			must(t, run.Start())
			second, err := os.OpenFile(pipe, os.O_WRONLY, 0)
			must(t, err)
			must(t, c.change(input))
			_, err = second.Write(long)
			must(t, err)
			must(t, second.Close())
			if err := run.Wait(); c.message == "" {
				must(t, err)
			} else if run.wantFailure(t, err, input+" "+c.message); strings.Count(run.stderr.String(), "\n") != 1 {
				t.Errorf("more than that was said:\n%.2000s", &run.stderr)
			}
		})
	}
}

func TestInputThatShrinksWhileItIsPrinted(t *testing.T) {
	input := fileOf(t, weighty())
	run := command(t, input)
	output, err := run.StdoutPipe()
	must(t, err)
	must(t, run.Start())
	_, err = output.Read(make([]byte, 1))
	must(t, err)
	must(t, os.Truncate(input, 0))
	_, err = io.Copy(io.Discard, output)
	must(t, err)
	run.wantFailure(t, run.Wait(), input+" shrank")
}

func TestInputThatShrinksKeepsTheOldOutput(t *testing.T) {
	args, target := stallingInput(t), fileOf(t, []byte("old"))
	run := command(t, append(args, "-o", target)...)
	run.Stderr = nil
	slow := stall(t, run.Cmd, target)
	must(t, os.Truncate(args[len(args)-1], 0))
	said, err := io.ReadAll(slow.stderr)
	must(t, err)
	run.stderr.Write(said[max(len(said)-1000, 0):])
	run.wantFailure(t, run.Wait(), " shrank")
	wantOnly(t, target, []byte("old"))
}
