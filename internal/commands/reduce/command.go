package reduce

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"tosa-opt/internal/support/files"
)

var errInterrupted = errors.New("interrupted")

// test runs the user's command on one candidate after another, in a temporary folder's file.
type test struct {
	command           string
	folder, candidate string
	timeout           time.Duration
	calls             int
}

func newTest(command, extension string, timeout time.Duration) (*test, error) {
	folder, err := os.MkdirTemp("", "tosa-opt-reduce-")
	return &test{
		command: command, folder: folder, candidate: filepath.Join(folder, "candidate"+extension), timeout: timeout,
	}, err
}

func (t *test) close() error { return os.RemoveAll(t.folder) }

func (t *test) write(produce func(io.Writer) error) error {
	file, err := os.Create(t.candidate)
	if err != nil {
		return err
	}
	return errors.Join(produce(file), file.Close())
}

// calibrate is run for the original. Its time bounds that of the candidates, in which an edit may have made
// a loop endless.
func (t *test) calibrate(ctx context.Context) (failure, err error) {
	const factor, least = 10, 10 * time.Second
	start := time.Now()
	failure, err = t.run(ctx)
	if t.timeout == 0 {
		t.timeout = max(factor*time.Since(start), least)
	}
	return failure, err
}

// run returns why the candidate fails the test, or nil if it passes. With err, the test has given no answer.
func (t *test) run(ctx context.Context) (failure, err error) {
	// A pipe would make us wait for all that the command leaves running.
	log, err := os.Create(filepath.Join(t.folder, "output"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	bounded := ctx
	if t.timeout > 0 {
		var cancel context.CancelFunc
		bounded, cancel = context.WithTimeout(ctx, t.timeout)
		defer cancel()
	}
	shell := exec.CommandContext(bounded, "bash", "-c", t.command, "bash", t.candidate)
	shell.Stdout, shell.Stderr = log, log
	// A test such as `! compiler "$1"` would take a death by the terminal's interrupt for the error.
	files.OwnGroup(shell)
	t.calls++
	err = shell.Run()
	switch _, exited := errors.AsType[*exec.ExitError](err); {
	case ctx.Err() != nil:
		return nil, errInterrupted
	case bounded.Err() != nil:
		return fmt.Errorf("stopped after %s%s", t.timeout, lastWords(log)), nil
	case exited:
		return fmt.Errorf("%w%s", err, lastWords(log)), nil
	default:
		return nil, err
	}
}

// lastWords returns the end of what the command has printed, on lines of its own.
func lastWords(log *os.File) string {
	const most = 2000
	size, _ := log.Seek(0, io.SeekEnd) // what cannot be read is not quoted
	tail, _ := io.ReadAll(io.NewSectionReader(log, max(size-most, 0), most))
	return strings.TrimRight("\n"+strings.ToValidUTF8(string(tail), ""), "\n")
}
