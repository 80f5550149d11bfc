package files

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"
)

// draft is the new contents of a file, under another name beside it. It is made at the first write.
type draft struct {
	target   string
	previous fs.FileInfo // nil if the target is new
	file     *os.File
}

// drafts holds those that are on the disk. Its lock keeps a signal from falling between a change there and one here.
var drafts = struct {
	sync.Mutex
	open map[*draft]bool
}{open: map[*draft]bool{}}

// draftFor refuses a file that could not be written in place. Renaming would ask only for the right to its folder.
func draftFor(path string) (*draft, error) {
	d := &draft{target: followLinks(path)}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return d, nil
	}
	if err != nil {
		return nil, cannotWrite(d.target, err)
	}
	defer file.Close()
	const anyWriter = 0o222
	d.previous, err = file.Stat()
	if err == nil && d.previous.Mode()&anyWriter == 0 {
		return nil, fmt.Errorf("cannot write %s: the file is read-only",
			d.target) // opening it has not told the superuser
	}
	return d, cannotWrite(d.target, err)
}

func (d *draft) create() error {
	// The draft of a file that exists is private until it is complete, and then gets that file's permissions.
	mode := fs.FileMode(0o666)
	if d.previous != nil {
		mode = 0o600
	}
	drafts.Lock()
	defer drafts.Unlock()
	folder, _ := filepath.Split(d.target)
	name := fmt.Sprintf("%s.tosa-opt-%x.tmp", folder, rand.Uint64())
	file, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return cannotWrite(d.target, err)
	}
	d.file = file
	drafts.open[d] = true
	return nil
}

func (d *draft) Write(text []byte) (int, error) {
	if d.file == nil {
		watchSignals()
		if err := d.create(); err != nil {
			return 0, err
		}
	}
	n, err := d.file.Write(text)
	return n, cannotWrite(d.target, err)
}

func (d *draft) commit() error {
	if _, err := d.Write(nil); err != nil { // an empty result is a file too
		return err
	}
	drafts.Lock()
	defer drafts.Unlock()
	if d.previous != nil && !standInFor(d.file, d.target, d.previous) {
		return d.copyOverTarget()
	}
	err := d.file.Close()
	if err == nil {
		err = os.Rename(d.file.Name(), d.target)
	}
	if err == nil {
		delete(drafts.open, d)
	}
	return cannotWrite(d.target, err)
}

// copyOverTarget is for a target that a rename would rob of its links, its owner or its access list.
func (d *draft) copyOverTarget() error {
	info, err := d.file.Stat()
	if err != nil {
		return cannotWrite(d.target, err)
	}
	target, err := os.OpenFile(d.target, os.O_WRONLY, 0)
	if err != nil {
		return cannotWrite(d.target, err)
	}
	defer target.Close()
	copyRange := func(start, end int64) error {
		_, err := io.Copy(io.NewOffsetWriter(target, start), io.NewSectionReader(d.file, start, end-start))
		return err
	}
	// The file grows first, so that a full disk is met while the old contents are still whole.
	shared := min(info.Size(), d.previous.Size())
	if err := copyRange(shared, info.Size()); err != nil {
		return errors.Join(cannotWrite(d.target, err), target.Truncate(d.previous.Size()))
	}
	if err := cmp.Or(copyRange(0, shared), target.Truncate(info.Size()), target.Close()); err != nil {
		delete(drafts.open, d)
		return fmt.Errorf("%w; the whole result is in %s", cannotWrite(d.target, err), d.file.Name())
	}
	return nil
}

func (d *draft) discard() {
	drafts.Lock()
	defer drafts.Unlock()
	if drafts.open[d] {
		d.remove()
	}
}

func (d *draft) remove() {
	_, _ = d.file.Close(), os.Remove(d.file.Name()) // the failure that led here is the one to report
	delete(drafts.open, d)
}

// Interrupts returns the signals that ask the process to end, except for those that it was started to
// ignore, as by nohup.
func Interrupts() []os.Signal {
	return slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}, signal.Ignored)
}

// watchSignals makes an interrupt remove the drafts before it ends the process.
var watchSignals = sync.OnceFunc(func() {
	interrupts := make(chan os.Signal, 1)
	for _, s := range Interrupts() {
		signal.Notify(interrupts, s)
	}
	go func() {
		s := <-interrupts
		Abandon()
		signalChildren(s)
		// A shell stops its script only if the signal itself has ended the program. Windows cannot send one.
		signal.Reset(s)
		if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
			time.Sleep(time.Second)
		}
		os.Exit(1)
	}()
})

// Abandon removes all drafts, for a process that is about to end early. No write succeeds after it.
func Abandon() {
	drafts.Lock() // never released
	for d := range drafts.open {
		d.remove()
	}
}
