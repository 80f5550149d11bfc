package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"
)

// Write gives produce the file at path to write to. An ordinary file is replaced in
// one step, and only if produce succeeds: until then, it keeps its old contents.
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
	d := &draft{target: followLinks(path), previous: info}
	defer d.discard()
	if err := produce(d); err != nil {
		return err
	}
	return d.commit()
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

// draft is the new contents of a file, under another name beside it if there are old ones to keep.
// It is made at the first write, so a run that is stopped before it prints leaves nothing behind.
type draft struct {
	target   string
	previous fs.FileInfo // nil if the target is new
	file     *os.File
	size     int
}

func (d *draft) open() (err error) {
	if d.file != nil {
		return nil
	}
	name := d.target
	if d.previous != nil {
		folder, _ := filepath.Split(d.target)
		name = fmt.Sprintf("%s.tosa-opt-%d.tmp", folder, os.Getpid())
	}
	if d.file, err = os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err == nil && d.previous != nil {
		err = d.file.Chmod(d.previous.Mode().Perm())
	}
	return d.describe(err)
}

// removeOnInterrupt keeps a run that is stopped while it prints from leaving a large draft behind.
func removeOnInterrupt(name string) {
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-interrupts
		_ = os.Remove(name) // a draft under another name is gone already if the run has finished
		os.Exit(1)
	}()
}

func (d *draft) Write(text []byte) (int, error) {
	if err := d.open(); err != nil {
		return 0, err
	}
	// Watching for signals takes a thread, which a short run would notice.
	const worthWatching = 128 << 10
	if d.size < worthWatching && d.size+len(text) >= worthWatching {
		removeOnInterrupt(d.file.Name())
	}
	n, err := d.file.Write(text)
	d.size += n
	return n, d.describe(err)
}

func (d *draft) commit() error {
	if err := d.open(); err != nil {
		return err
	}
	if err := d.file.Close(); err != nil {
		return d.describe(err)
	}
	if d.previous != nil {
		if err := os.Rename(d.file.Name(), d.target); err != nil {
			return d.describe(err)
		}
	}
	d.file = nil
	return nil
}

func (d *draft) discard() {
	if d.file != nil {
		_, _ = d.file.Close(), os.Remove(d.file.Name()) // the failure that led here is the one to report
	}
}

// describe names the file that the user asked for, in place of the draft.
func (d *draft) describe(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", d.target, errors.Unwrap(err))
}
