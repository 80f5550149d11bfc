package heap

import (
	"runtime"
	"syscall"
)

// reserveHugePages has the next size bytes of the heap mapped 2 MiB at a time, since
// faulting in 4 KiB pages takes a third of the time of a large job. Go has no setting for
// that, so it advises the kernel on an untouched block, and frees it for the allocator to reuse.
func reserveHugePages(size int) {
	if syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) == nil {
		runtime.GC()
	}
}
