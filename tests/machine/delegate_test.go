//go:build unix

package machine

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"
)

func TestSignalReachesTheDelegate(t *testing.T) {
	model := fileOf(t, chain(1))
	folder := filepath.Dir(model)
	script := `#!/bin/bash
[ "$1" = --version ] && exit
trap 'touch signalled; exit' TERM
touch started
for i in $(seq 600); do sleep 0.1; done`
	must(t, os.WriteFile(filepath.Join(folder, "slow"), []byte(script), 0o755))
	run := exec.Command(tool, "--delegate=./slow", "--lower-affine", model)
	run.Dir = folder
	must(t, run.Start())
	awaitFile(t, filepath.Join(folder, "started"))
	must(t, run.Process.Signal(syscall.SIGTERM))
	if run.Wait() == nil {
		t.Error("the run has succeeded")
	}
	awaitFile(t, filepath.Join(folder, "signalled"))
}

func awaitFile(t *testing.T, path string) {
	t.Helper()
	for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
		if _, err := os.Stat(path); err == nil {
			return
		}
	}
	t.Fatalf("%s has not appeared", path)
}

func TestDelegateGivesTheBytesOfMLIROpt(t *testing.T) {
	const peer = "mlir-opt-22"
	if _, err := exec.LookPath(peer); err != nil {
		t.Skip(peer, "is not on PATH")
	}
	const pipeline = "--pass-pipeline=builtin.module(func.func(tosa-to-linalg),linalg-fuse-elementwise-ops," +
		"one-shot-bufferize{bufferize-function-boundaries},func.func(convert-linalg-to-affine-loops,affine-parallelize),cse)"
	whole := fileOf(t, chain(3))
	split := fileOf(t, bytes.Join([][]byte{chain(1), chain(2)}, []byte("// -----\n")))
	aligned := fileOf(t, []byte(`func.func @main() -> tensor<1xf32> {
  %0 = arith.constant dense_resource<one> : tensor<1xf32>
  return %0 : tensor<1xf32>
}
{-# dialect_resources: { builtin: { one: "0x001000000000803F" } } #-}`))
	for _, args := range [][]string{
		{pipeline, whole}, {pipeline, "--mlir-print-debuginfo", whole}, {pipeline, "--split-input-file", split},
		{pipeline, aligned},
	} {
		want, err := exec.Command(peer, args...).Output()
		must(t, err)
		for _, mode := range []string{"--check-equivalence=false", "--check-equivalence"} {
			if got := printed(t, append([]string{"--delegate=" + peer, mode}, args...)...); !bytes.Equal(got, want) {
				t.Errorf("%s %v gives\n%s\nand not\n%s", mode, args, got, want)
			}
		}
	}
}
