package files

import (
	"errors"
	"fmt"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// readStream reads to the end of a file of unknown size. Beyond a small one it reads
// into a mapping, which the kernel makes longer without copying it.
func readStream(file *os.File) ([]byte, error) {
	const small, step = 256 << 10, 32 << 20
	head, err := io.ReadAll(io.LimitReader(file, small))
	if err != nil || len(head) < small {
		return head, err
	}
	widenPipe(file)
	memory, err := unix.Mmap(-1, 0, step, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANONYMOUS)
	if err != nil {
		return nil, outOfMemory(file, err)
	}
	_ = unix.Madvise(memory, unix.MADV_HUGEPAGE) // only a hint
	for size := copy(memory, head); ; {
		count, err := io.ReadFull(file, memory[size:])
		size += count
		if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
			return memory[:size], nil
		}
		if err != nil {
			return nil, err
		}
		memory, err = unix.Mremap(memory, size+step, unix.MREMAP_MAYMOVE)
		if err != nil {
			return nil, outOfMemory(file, err)
		}
	}
}

func outOfMemory(file *os.File, err error) error {
	return fmt.Errorf("out of memory while reading %s: %w", file.Name(), err)
}

// widenPipe lets a writer run further ahead. For anything but a pipe it fails, and changes nothing.
func widenPipe(file *os.File) {
	const widest = 1 << 20 // that Linux allows every user
	_, _ = unix.FcntlInt(file.Fd(), unix.F_SETPIPE_SZ, widest)
}
