package prefault

import (
	"syscall"
	"unsafe"
)

const (
	startUpHeap   = 1 << 20
	populateWrite = 23 // MADV_POPULATE_WRITE: it changes no contents, and an old kernel merely refuses it
)

func init() {
	// A block too large for any size class is placed where the unused heap begins.
	frontier := new([40 << 10]byte)
	go func() {
		_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, uintptr(unsafe.Pointer(frontier))+uintptr(len(frontier)), startUpHeap, populateWrite)
	}()
}
