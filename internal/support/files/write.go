package files

import (
	"errors"
	"fmt"
	"io"
	"os"
)

// Write gives produce the file at path to write to. An ordinary file appears or is
// replaced only if produce succeeds: until then, the path is as it was.
func Write(path string, produce func(io.Writer) error) error {
	if path == Stdio {
		return produce(os.Stdout)
	}
	stream, err := openStream(path)
	if err != nil {
		return err
	}
	if stream != nil {
		return errors.Join(produce(stream), stream.Close())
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

// openStream opens what must not be replaced: a descriptor, a device, a pipe, or the file that
// standard output or standard error goes to. It returns nil for an ordinary file.
func openStream(path string) (*os.File, error) {
	if file, err := openDescriptor(path); file != nil || err != nil {
		return file, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return nil, nil // making the draft says what is wrong, if anything is
	}
	if !info.Mode().IsRegular() {
		return os.OpenFile(path, os.O_WRONLY, 0)
	}
	for name, stream := range map[string]*os.File{"/dev/stdout": os.Stdout, "/dev/stderr": os.Stderr} {
		if opened, err := stream.Stat(); err == nil && os.SameFile(info, opened) {
			return openDescriptor(name)
		}
	}
	return nil, nil
}

// CheckWritable tells a long job, before it starts, why Write would refuse a path. The caller must be catching signals.
func CheckWritable(path string) error {
	if path == Stdio || isDevice(path) { // opening a pipe would wait for its reader
		return nil
	}
	stream, err := openStream(path)
	if stream != nil {
		return stream.Close()
	}
	if err != nil {
		return err
	}
	d, err := draftFor(path)
	if err != nil {
		return err
	}
	defer d.discard()
	return d.create()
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
