//go:build unix

// Package machine tests from outside what the program does when the machine gets in its way:
// signals, full disks, and other programs at the same files.
package machine

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// tool is the path of the program.
var tool string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "tosa-opt-machine-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	tool = filepath.Join(folder, "tosa-opt")
	if output, err := exec.Command("go", "build", "-o", tool, "tosa-opt/cmd/tosa-opt").CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, output)
	}
	m.Run()
}

// chain returns a function of so many operations, at about 70 bytes each.
func chain(length int) []byte {
	text := []byte("func.func @main(%v0: tensor<4xf32>) -> tensor<4xf32> {\n")
	for i := range length {
		text = fmt.Appendf(text, "  %%v%d = tosa.tanh %%v%d : (tensor<4xf32>) -> tensor<4xf32>\n", i+1, i)
	}
	return fmt.Appendf(text, "  return %%v%d : tensor<4xf32>\n}\n", length)
}

// fileOf writes a file in a folder of its own.
func fileOf(t *testing.T, contents []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "model.mlir")
	must(t, os.WriteFile(path, contents, 0o644))
	return path
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func printed(t *testing.T, args ...string) []byte {
	t.Helper()
	output, err := exec.Command(tool, args...).Output()
	must(t, err)
	return output
}

// process is a run of the program that keeps its standard error.
type process struct {
	*exec.Cmd
	stderr bytes.Buffer
}

func command(t *testing.T, args ...string) *process {
	p := &process{Cmd: exec.CommandContext(t.Context(), tool, args...)}
	p.Stderr = &p.stderr
	return p
}

// wantFailure checks that a run has ended with status 1 and a message.
func (p *process) wantFailure(t *testing.T, err error, message string) {
	t.Helper()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 1 ||
		!strings.Contains(p.stderr.String(), message) {
		t.Errorf("%v: want exit status 1 and %q, got %v and:\n%.2000s", p.Args[1:], message, err, &p.stderr)
	}
}

func namesIn(t *testing.T, folder string) (names []string) {
	t.Helper()
	entries, err := os.ReadDir(folder)
	must(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// wantOnly checks that the folder of a file holds nothing else, and that the file has one of the contents.
// Nil stands for no file.
func wantOnly(t *testing.T, path string, contents ...[]byte) {
	t.Helper()
	got, _ := os.ReadFile(path)
	if !slices.ContainsFunc(contents, func(want []byte) bool {
		return bytes.Equal(got, want) && (got == nil) == (want == nil)
	}) {
		t.Errorf("the file has %d bytes, and is none of those that it may be", len(got))
	}
	if others := slices.DeleteFunc(namesIn(t, filepath.Dir(path)), func(name string) bool {
		return name == filepath.Base(path)
	}); len(others) > 0 {
		t.Errorf("left behind: %v", others)
	}
}

func waitUntil(t *testing.T, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(100 * time.Microsecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain")
		}
	}
}
