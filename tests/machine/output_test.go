//go:build unix

package machine

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

var interrupts = []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP}

// stalled is a run that has written a part of its output, and cannot go on until its standard error is read.
type stalled struct {
	*exec.Cmd
	stderr io.Reader
}

// stallingInput has a second part whose dump fills any pipe. That comes out after the result of the first.
func stallingInput(t *testing.T) (args []string) {
	input := fileOf(t, bytes.Join([][]byte{chain(1), chain(30_000)}, []byte("// -----\n")))
	return []string{"--split-input-file", "--cse", "--mlir-print-ir-before-all", input}
}

func stall(t *testing.T, cmd *exec.Cmd, target string) stalled {
	t.Helper()
	before := len(namesIn(t, filepath.Dir(target)))
	stderr, err := cmd.StderrPipe()
	must(t, err)
	must(t, cmd.Start())
	waitUntil(t, func() bool { return len(namesIn(t, filepath.Dir(target))) > before })
	return stalled{cmd, stderr}
}

func (s stalled) finish() error {
	_, _ = io.Copy(io.Discard, s.stderr) // Wait tells how it went
	return s.Wait()
}

func TestSignalInTheMiddleLeavesThePathAsItWas(t *testing.T) {
	args := stallingInput(t)
	for _, interrupt := range interrupts {
		for _, old := range [][]byte{nil, []byte("old")} {
			if signal.Ignored(interrupt) { // as the program would inherit it
				continue
			}
			target := filepath.Join(t.TempDir(), "out.mlir")
			if old != nil {
				must(t, os.WriteFile(target, old, 0o644))
			}
			run := stall(t, exec.CommandContext(t.Context(), tool, append(args, "-o", target)...), target)
			must(t, run.Process.Signal(interrupt))
			_ = run.Wait()
			if run.ProcessState.Sys().(syscall.WaitStatus).Signal() != interrupt {
				t.Errorf("after %v: %v", interrupt, run.ProcessState)
			}
			wantOnly(t, target, old)
		}
	}
}

func TestIgnoredSignalStaysIgnored(t *testing.T) {
	args, target := stallingInput(t), filepath.Join(t.TempDir(), "out.mlir")
	run := stall(t, exec.CommandContext(t.Context(), "nohup", append([]string{tool, "-o", target}, args...)...), target)
	must(t, run.Process.Signal(syscall.SIGHUP))
	must(t, run.finish())
	wantOnly(t, target, printed(t, args...))
}

func TestSignalAtAnyTimeLeavesTheWholeFileOrNone(t *testing.T) {
	const runs = 60
	input := fileOf(t, chain(5000))
	start := time.Now()
	whole := printed(t, input)
	length := time.Since(start)
	for i := range runs {
		target := filepath.Join(t.TempDir(), "out.mlir")
		run := command(t, input, "-o", target)
		must(t, run.Start())
		time.Sleep(length * 3 / 2 * time.Duration(i) / runs)
		_ = run.Process.Signal(interrupts[i%len(interrupts)]) // it may have ended
		if run.Wait() == nil {
			wantOnly(t, target, whole)
		} else {
			wantOnly(t, target, whole, nil)
		}
	}
}

func TestTwoWritersOfOneNewFileBothSucceed(t *testing.T) {
	args := stallingInput(t)
	other := fileOf(t, chain(2))
	target := filepath.Join(t.TempDir(), "out.mlir")
	slow := stall(t, exec.CommandContext(t.Context(), tool, append(args, "-o", target)...), target)
	must(t, command(t, other, "-o", target).Run())
	if got, _ := os.ReadFile(target); !bytes.Equal(got, printed(t, other)) {
		t.Errorf("the first to finish wrote %q", got)
	}
	must(t, slow.finish())
	wantOnly(t, target, printed(t, args...))
}

func TestReadOnlyTargetIsRefused(t *testing.T) {
	input := fileOf(t, chain(2))
	for _, args := range [][]string{{}, {"--emit-bytecode"}, {"extract"},
		{"reduce", "--test=true"}, {"run", "--input=random"}} {
		target := fileOf(t, []byte("old"))
		args = append(args, input, "-o", target)
		must(t, os.Chmod(target, 0o444))
		run := command(t, args...)
		run.wantFailure(t, run.Run(), "cannot write "+target)
		wantOnly(t, target, []byte("old"))

		must(t, os.Chmod(target, 0o640))
		must(t, command(t, args...).Run())
		if info, err := os.Stat(target); err != nil || info.Mode() != 0o640 || info.Size() == int64(len("old")) {
			t.Errorf("%v: a writable file was not replaced, or has lost its mode", args)
		}
	}
}

func TestFileTooLargeForTheDiskIsNotLeftInPart(t *testing.T) {
	target := fileOf(t, []byte("old"))
	run := command(t)
	run.Cmd = exec.Command("bash", "-c", `ulimit -f 8; exec "$@"`, "-", tool, fileOf(t, chain(1000)), "-o", target)
	run.Stderr = &run.stderr
	run.wantFailure(t, run.Run(), "cannot write "+target)
	wantOnly(t, target, []byte("old"))
}

func TestEveryCommandFailsWithoutRoomForItsOutput(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("this system has no /dev/full")
	}
	defer full.Close()
	paths := strings.NewReplacer("MODEL", fileOf(t, chain(2)), "TEST", fileOf(t, []byte(`// RUN: true
func.func @test() {
  %x = arith.constant dense<1> : tensor<i32>
  check.expect_eq(%x, %x) : tensor<i32>
  return
}`)))
	for _, line := range []string{
		"MODEL", "MODEL --emit-bytecode", "MODEL --emit-flatbuffer", "MODEL --tosa-lower --diff", "MODEL -o /dev/full",
		"MODEL --tosa-validate=report=true -o /dev/null",
		"--list-passes", "--help", "--help-all", "--version", "help", "run --help", "completion bash",
		"run --input=random MODEL", "run --input=random MODEL -o /dev/full",
		"check TEST", "equiv MODEL MODEL", "lit TEST",
		"info MODEL", "info --json MODEL", "extract MODEL", "reduce --test=true MODEL",
	} {
		args := strings.Fields(paths.Replace(line))
		if run := command(t, args...); !strings.Contains(line, "/dev/full") && run.Run() != nil {
			t.Errorf("%s fails even with room:\n%s", line, &run.stderr)
		}
		run := command(t, args...)
		run.Stdout = full
		run.wantFailure(t, run.Run(), "no space left on device")
	}
}
