package heap

import (
	"runtime"
	"runtime/debug"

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
	runtime.GC()
}
