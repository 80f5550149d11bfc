package prefault

import (
	"syscall"
	"unsafe"
)

// Map has the kernel back a stretch of the heap now. That changes no contents, and an old kernel merely refuses.
func Map(start, size uintptr) {
	const populateWrite = 23 // MADV_POPULATE_WRITE
	_, _, _ = syscall.RawSyscall(syscall.SYS_MADVISE, start, size, populateWrite)
}

func init() {
	const startUpHeap = 1 << 20
	// A block too large for any size class is placed where the unused heap begins.
	last := new([40 << 10]byte)
	go func() { Map(uintptr(unsafe.Pointer(last))+uintptr(len(last)), startUpHeap) }()
}
