//go:build unix

package lit

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestStoppingATestStopsAllThatItHasStarted(t *testing.T) {
	runner, err := NewRunner("/bin/echo")
	if err != nil {
		t.Fatal(err)
	}
	defer runner.Close()
	folder := t.TempDir()
	pipe, test := filepath.Join(folder, "pipe"), filepath.Join(folder, "a.test")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(test, []byte("RUN: (sleep 10; echo alive) > %S/pipe | cat"), 0o644); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	results := make(chan Result)
	go func() { results <- runner.Run(ctx, test) }()
	reader, err := os.Open(pipe) // this waits until the command runs
	stop()
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	written, err := io.ReadAll(reader)
	if result := <-results; result.Status != Fail || len(written) > 0 || err != nil {
		t.Errorf("%s, and the command went on to write %q (%v)", result.Status, written, err)
	}
}
