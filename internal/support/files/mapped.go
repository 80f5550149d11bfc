package files

import (
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"sync"

	"github.com/edsrzf/mmap-go"
)

// mapping is an input that stays mapped, and open, for the life of the process.
type mapping struct {
	file *os.File
	was  fs.FileInfo
}

var mappings struct {
	sync.Mutex
	all []mapping
}

// mapFile maps a file and keeps it open. If the file is truncated later, a read past its end is a panic
// and not a crash: in this goroutine, and in each other that has called debug.SetPanicOnFault.
func mapFile(file *os.File, info fs.FileInfo) ([]byte, error) {
	debug.SetPanicOnFault(true)
	mappings.Lock()
	defer mappings.Unlock()
	mappings.all = append(mappings.all, mapping{file, info})
	return mmap.MapRegion(file, int(info.Size()), mmap.RDONLY, 0, 0)
}

// HasMapped reports whether any input has been mapped.
func HasMapped() bool {
	mappings.Lock()
	defer mappings.Unlock()
	return len(mappings.all) > 0
}

// CheckInputs fails if another program has written to a mapped input. Then no result
// can be trusted, and neither can an error: this one is to be reported in its place.
func CheckInputs() error {
	mappings.Lock()
	defer mappings.Unlock()
	for _, m := range mappings.all {
		switch now, err := m.file.Stat(); {
		case err != nil:
			return err
		case now.Size() < m.was.Size():
			return fmt.Errorf("%s shrank from %d to %d bytes while it was being read",
				m.file.Name(), m.was.Size(), now.Size())
		case now.Size() > m.was.Size() || !now.ModTime().Equal(m.was.ModTime()):
			return fmt.Errorf("%s changed while it was being read", m.file.Name())
		}
	}
	return nil
}
