package heap

import (
	"sync/atomic"
	"unsafe"
)

// The kernel clears each fresh page as it maps it, which takes a third of a small job's time. So another core
// asks for the pages just before they are needed, and a job that turns out to be large moves to huge pages.
// All of it is advice: a runtime that lays out its heap otherwise loses only the speed.

const (
	// smallStep is how many small pages are asked for at a time, in bytes.
	smallStep = 512 << 10
	// largeJob is how much the slabs hand out before huge pages repay the collection that reserving them takes.
	largeJob = 4 << 20
)

var pages struct {
	// taken counts the bytes of all slabs.
	taken atomic.Int64
	// toReserve is how many bytes are to lie in huge pages if the job is large.
	toReserve atomic.Int64
	// hugeEnd is where those end, once they are reserved.
	hugeEnd atomic.Uintptr
	// wanted ends the pages that have been requested, and claimed those that are being faulted in.
	wanted, claimed atomic.Uintptr
}

// noteSlab is told of each new slab. The heap is likely to go on after it.
func noteSlab(slab []byte) {
	taken := pages.taken.Add(int64(len(slab)))
	switch at, hugeEnd := addressOf(slab), pages.hugeEnd.Load(); {
	case hugeEnd != 0:
		if at+2*hugePage <= hugeEnd {
			populateAhead(at, hugePage, 1)
		}
	case taken < largeJob: // which begins before Prepare, as the packages initialize
		populateAhead(at, smallStep, 2)
	default:
		reserveHugePages()
	}
}

// Expect is told about how many operations a reader will make. For many it reserves huge pages at once,
// while collecting is still cheap.
func Expect(operations int) {
	const many = 2000
	if operations >= many {
		reserveHugePages()
	}
}

// populateAhead has another core fault in some steps of memory after the one that holds an address.
func populateAhead(address, step, steps uintptr) {
	next := address&^(step-1) + step
	end := next + steps*step
	wanted := pages.wanted.Load()
	if wanted < end && pages.wanted.CompareAndSwap(wanted, end) {
		go populateOnce(next, end, step)
	} else if next-address < step/2 {
		// If no core has been free for it, two would soon fault on the same page, and both clear it.
		populateOnce(next, next+step, step)
	}
}

func populateOnce(start, end, step uintptr) {
	for at := start; at < end; at += step {
		claimed := pages.claimed.Load()
		if claimed < at+step && pages.claimed.CompareAndSwap(claimed, at+step) {
			populate(at, step)
		}
	}
}

// reserveHugePages has the next allocations lie in huge pages, which are ten times cheaper to fault in than small
// ones. It advises a slice that it never touches, and frees it.
func reserveHugePages() {
	size := pages.toReserve.Swap(0)
	if size == 0 {
		return
	}
	reserve := make([]byte, size)
	adviseHugePages(reserve)
	end := addressOf(reserve) + uintptr(len(reserve))
	collectPaused()
	pages.hugeEnd.Store(end)
}

func addressOf(memory []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(memory))) }
