package delegate

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"time"

	"tosa-opt/internal/support/files"
)

// call is the tool while it runs.
type call struct {
	*exec.Cmd
	stdin io.WriteCloser
	// stdout is a file without a name. LLVM writes a page at a time, and through a pipe each would wake us.
	stdout *os.File
	stderr bytes.Buffer
	// stopRelaying ends the passing on of signals.
	stopRelaying func()
}

func (t *Tool) start(args []string) (*call, error) {
	path, err := t.path()
	if err != nil {
		return nil, err
	}
	c := &call{Cmd: exec.Command(path, args...)}
	c.Env = append(os.Environ(), nestedVariable+"=1")
	c.stdout, err = os.CreateTemp("", "tosa-opt-delegate-")
	if err != nil {
		return nil, t.failuref("has no room for its output: %v", err)
	}
	_ = os.Remove(c.stdout.Name()) // where an open file cannot be removed, finish does it
	c.Stdout, c.Stderr = c.stdout, &c.stderr
	c.stdin, err = c.StdinPipe()
	if err == nil {
		c.stopRelaying, err = files.StartChild(c.Cmd)
	}
	if err != nil {
		c.discardOutput()
		return nil, t.failuref("cannot be run: %v", err)
	}
	return c, nil
}

// finish ends the input, waits for the tool, and returns its output.
func (c *call) finish() ([]byte, error) {
	defer c.discardOutput()
	defer c.stopRelaying()
	_ = c.stdin.Close() // the exit status tells whether the tool has missed anything
	failure := c.Wait()
	info, err := c.stdout.Stat()
	if err != nil {
		return nil, err
	}
	output := make([]byte, info.Size())
	_, err = c.stdout.ReadAt(output, 0)
	return output, cmp.Or(failure, err)
}

func (c *call) discardOutput() {
	_ = c.stdout.Close()
	_ = os.Remove(c.stdout.Name())
}

// StartAhead lets the tool load itself while the input for a Run with the same arguments is prepared.
// On a small model, loading takes longer than all the rest.
func (t *Tool) StartAhead(args []string) {
	go func() { _, _ = t.Version() }() // both answers are asked for again, with their errors
	t.ahead, _ = t.start(args)
}

// Close ends a call that was started ahead and never used.
func (t *Tool) Close() {
	if c := t.takeAhead(func(*call) bool { return true }); c != nil {
		c.WaitDelay = time.Millisecond // the children of a script may hold its pipes for longer
		_ = c.Process.Kill()
		_, _ = c.finish()
	}
}

func (t *Tool) takeAhead(suits func(*call) bool) *call {
	t.lock.Lock()
	defer t.lock.Unlock()
	c := t.ahead
	if c == nil || !suits(c) {
		return nil
	}
	t.ahead = nil
	return c
}

// Answer is what a call has given.
type Answer struct {
	Stdout []byte
	Stderr string
	// Failure is nil if the tool has succeeded.
	Failure error
	// Refused is set if it has ended as it does after an error in the IR.
	Refused bool
}

// Run calls the tool on an input.
func (t *Tool) Run(args []string, input func(io.Writer) error) Answer {
	c := t.takeAhead(func(c *call) bool { return slices.Equal(c.Args[1:], args) })
	if c == nil {
		var err error
		c, err = t.start(args)
		if err != nil {
			return Answer{Failure: err}
		}
	}
	unsent := input(c.stdin)
	output, err := c.finish()
	answer := Answer{Stdout: output, Stderr: c.stderr.String()}
	switch exit, hasExited := errors.AsType[*exec.ExitError](err); {
	case hasExited && !exit.Exited():
		answer.Failure = t.failuref("has crashed or was stopped (%v)", err)
	case err != nil:
		answer.Failure = t.failuref("has failed (%v)", err)
		answer.Refused = hasExited && exit.ExitCode() == 1
	case len(answer.Stdout) == 0:
		answer.Failure = t.failuref("has written no result")
	case unsent != nil:
		answer.Failure = t.failuref("has not read its input: %v", unsent)
	}
	return answer
}
