package heap

import (
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

// These are only hints about memory that the caller holds: nothing depends on the answer.

func adviseHugePages(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }

func populate(memory []byte) { _ = unix.Madvise(memory, unix.MADV_POPULATE_WRITE) }

// reserveHugePages has the next allocations lie in huge pages, which are ten times cheaper to fault in than small
// ones. It advises a slice that it never touches, and frees it. A runtime that does not use
// that memory again loses only the speed.
func reserveHugePages(size int64) {
	var system unix.Sysinfo_t
	if unix.Sysinfo(&system) != nil {
		return
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // or the slice would start a collection that keeps it
	reserve := make([]byte, min(size, int64(system.Totalram)*int64(system.Unit)/4))
	adviseHugePages(reserve)
	reserved.populated.Store(addressOf(reserve))
	reserved.end.Store(addressOf(reserve) + uintptr(len(reserve)))
	runtime.GC()
}

// reserved is the part of that memory which no huge page has been asked for yet.
var reserved struct{ populated, end atomic.Uintptr }

// populateAfter is told of an allocation. The kernel clears a page as it maps it,
// so another core has that done for the huge page that is likely to be needed next.
func populateAfter(allocation []byte) {
	next := addressOf(allocation)&^(hugePage-1) + hugePage
	populated := reserved.populated.Load()
	if next < populated || next+hugePage > reserved.end.Load() {
		return
	}
	if reserved.populated.CompareAndSwap(populated, next+hugePage) {
		go func() { _, _, _ = unix.Syscall(unix.SYS_MADVISE, next, hugePage, unix.MADV_POPULATE_WRITE) }()
	}
}

func addressOf(memory []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(memory))) }
