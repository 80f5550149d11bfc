package heap

import (
	"runtime"
	"syscall"
	"time"
	"unsafe"

	"tosa-opt/internal/heap/prefault"
)

const hugePage = 2 << 20

// reserveHugePages has the next size bytes of the heap mapped 2 MiB at a time, since
// faulting in 4 KiB pages takes a fifth of the time of a large job. Go has no setting for
// that, so it advises the kernel on an untouched block, and frees it for the allocator to reuse.
func reserveHugePages(size int) {
	block := make([]byte, size)
	if syscall.Madvise(block, syscall.MADV_HUGEPAGE) != nil {
		return
	}
	start := uintptr(unsafe.Pointer(&block[0]))
	runtime.GC()
	if runtime.GOMAXPROCS(0) > 1 {
		go mapAhead(start, uintptr(size))
	}
}

// mapAhead keeps a few pages mapped in front of the allocator, which fills the block from its
// start. The kernel clears each page as it maps it, and so does that on another core.
func mapAhead(start, size uintptr) {
	const lead = 3 * hugePage
	// Package runtime/metrics would not stop the world, but initializing it costs every short run 0.1 ms.
	var stats runtime.MemStats
	allocated := func() uintptr {
		runtime.ReadMemStats(&stats)
		return uintptr(stats.TotalAlloc)
	}
	before := allocated()
	for mapped := uintptr(0); mapped+hugePage <= size; mapped += hugePage {
		for allocated()-before+lead < mapped {
			time.Sleep(3 * time.Millisecond)
		}
		prefault.Map(start+mapped, hugePage)
	}
}
