package heap

import (
	"sync"
	"sync/atomic"
	"unsafe"
)

const (
	hugePage = 2 << 20
	// blockSize leaves four huge pages in a block, wherever it starts.
	blockSize = 5 * hugePage
	// smallUse is how much an arena hands out before a huge page repays clearing it.
	smallUse = 256 << 10
	// lead is how long before the end of a huge page the next is asked for.
	lead = hugePage / 4
)

// keepsAll is set while the collector is off. One item keeps its whole block alive, so blocks are for that time only.
var keepsAll atomic.Bool

// Arena hands out the memory of the interpreter's tensors. It takes them from
// blocks with huge pages, since faulting in small ones costs a quarter of such a job's time.
type Arena[T any] struct {
	mu    sync.Mutex
	free  []T
	taken int
}

// Take returns n zeroed items.
func (a *Arena[T]) Take(n int) []T {
	var item T
	size := int(unsafe.Sizeof(item))
	if !keepsAll.Load() {
		return make([]T, n)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.taken += n * size
	if a.taken < smallUse {
		return make([]T, n)
	}
	if len(a.free) < n {
		a.free = Large[T](max(blockSize/size, n+2*hugePage/size))
		// What lies in front of the first huge page is never touched, and so costs nothing.
		a.free = a.free[gapToHugePage(bytesOf(a.free))/size:]
	}
	run := a.free[:n:n]
	a.free = a.free[n:]
	// The kernel clears a page as it maps it. Shortly before the next is needed, another core has that done.
	if rest := bytesOf(a.free); len(rest) > 0 && gapToHugePage(rest) < lead && gapToHugePage(rest)+n*size >= lead {
		if next := rest[min(gapToHugePage(rest), len(rest)):]; len(next) >= hugePage {
			go populate(addressOf(next), hugePage)
		}
	}
	return run
}

// Large is make for a slice that may be megabytes long, and of which all will be used.
func Large[T any](n int) []T {
	items := make([]T, n)
	if bytes := bytesOf(items); len(bytes) >= 2*hugePage {
		adviseHugePages(bytes[gapToHugePage(bytes):])
	}
	return items
}

func bytesOf[T any](items []T) []byte {
	var item T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(item)))
}

func gapToHugePage(memory []byte) int { return int(-addressOf(memory) % hugePage) }
