package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write gives produce the file at path to write to. An ordinary file appears or is
// replaced in one step, and only if produce succeeds: until then, the path is as it was.
func Write(path string, produce func(io.Writer) error) error {
	if path == Stdio {
		return produce(os.Stdout)
	}
	info, err := os.Stat(path)
	if err == nil && isStdout(info) {
		return produce(os.Stdout)
	}
	if err == nil && !info.Mode().IsRegular() {
		// A device or a pipe cannot be replaced, and has nothing to lose.
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(produce(device), device.Close())
	}
	d, err := draftFor(path)
	if err != nil {
		return err
	}
	defer d.discard()
	go watchSignals() // that starts threads, which a short run would otherwise wait for at its first write
	if err := produce(d); err != nil {
		return err
	}
	if err := CheckInputs(); err != nil {
		return err
	}
	return d.commit()
}

// CheckWritable tells a long job, before it starts, why Write would refuse a path. The caller must be catching signals.
func CheckWritable(path string) error {
	if info, err := os.Stat(path); path == Stdio || err == nil && (isStdout(info) || !info.Mode().IsRegular() && !info.IsDir()) {
		return nil
	}
	d, err := draftFor(path)
	if err != nil {
		return err
	}
	defer d.discard()
	return d.create()
}

// isStdout tells /dev/stdout, which may lead to a file that the shell has opened to append to.
func isStdout(info fs.FileInfo) bool {
	stdout, err := os.Stdout.Stat()
	return err == nil && os.SameFile(info, stdout)
}

// followLinks returns the path that writing to path would reach, even if no file is there yet.
func followLinks(path string) string {
	const mostLinks = 40
	for range mostLinks {
		next, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(next) {
			folder, _ := filepath.Split(path)
			next = folder + next
		}
		path = next
	}
	return path
}

// Stdout is standard output for reports of many lines. Their writers need not check each, since Err tells afterwards.
var Stdout stdout

type stdout struct{ failure error }

func (s *stdout) Write(text []byte) (int, error) {
	n, err := os.Stdout.Write(text)
	if err != nil {
		s.failure = err
	}
	return n, err
}

// Err returns the error of a write that has failed, or nil.
func (s *stdout) Err() error { return s.failure }

// cannotWrite names the file that the user asked for, in place of the one that the error is about.
func cannotWrite(target string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", target, errors.Unwrap(err))
}
