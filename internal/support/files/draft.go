package files

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
)

// draft is the new contents of a file, under another name beside it. It is made at the first write.
type draft struct {
	target   string
	previous fs.FileInfo // nil if the target is new
	file     *os.File
}

// drafts holds those that are on the disk. Its lock keeps the table and the disk in agreement when a signal comes.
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
		// The superuser can open it all the same.
		return nil, fmt.Errorf("cannot write %s: the file is read-only", d.target)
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
	if d.previous != nil && !prepareRename(d.file, d.target, d.previous) {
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
	// The failure that led here is the one to report.
	_ = d.file.Close()
	_ = os.Remove(d.file.Name())
	delete(drafts.open, d)
}
