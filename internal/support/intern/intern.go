// Package intern keeps one value for each key, for the life of the process, so that == compares values.
package intern

import (
	"hash/maphash"
	"sync"
	"sync/atomic"
	"unsafe"

	"tosa-opt/internal/support/heap"
)

var (
	seed = maphash.MakeSeed()
)

// Table maps a key to the one value that has it. Nearly every call finds
// its key, from any number of goroutines, so finding takes no lock.
type Table[T any] struct {
	slots atomic.Pointer[[]slot[T]]

	mu      sync.Mutex
	count   int
	entries heap.Slab[entry[T]]
	keys    heap.Slab[byte]
}

// slot has the hash beside the entry, so that a search reads no entry but the right one.
type slot[T any] struct {
	entry atomic.Pointer[entry[T]]
	hash  uint64 // set before the entry
}

type entry[T any] struct {
	key   string
	value T
}

// Find returns the value for key, or nil.
func (t *Table[T]) Find(key []byte) *T { return t.find(key, maphash.Bytes(seed, key)) }

func (t *Table[T]) find(key []byte, hash uint64) *T {
	slots := t.slots.Load()
	if slots == nil {
		return nil
	}
	for i, mask := hash, uint64(len(*slots)-1); ; i++ {
		s := &(*slots)[i&mask]
		e := s.entry.Load()
		if e == nil {
			return nil
		}
		if s.hash == hash && e.key == string(key) {
			return &e.value
		}
	}
}

// Add returns the value for key. If there is none yet, fill makes it; fill must not use the table.
func (t *Table[T]) Add(key []byte, fill func(value *T, key string)) *T {
	hash := maphash.Bytes(seed, key)
	if value := t.find(key, hash); value != nil {
		return value
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if value := t.find(key, hash); value != nil {
		return value
	}
	if slots := t.slots.Load(); slots == nil || 8*t.count >= 5*len(*slots) {
		t.grow()
	}
	e, kept := &t.entries.Take(1)[0], t.keys.Take(len(key))
	copy(kept, key)
	e.key = unsafe.String(unsafe.SliceData(kept), len(kept))
	fill(&e.value, e.key)
	place(*t.slots.Load(), e, hash)
	t.count++
	return &e.value
}

func (t *Table[T]) grow() {
	const first, large = 128, 1 << 15
	var old []slot[T]
	if slots := t.slots.Load(); slots != nil {
		old = *slots
	}
	factor := 4
	if len(old) >= large { // where the spare room costs more than moving the entries
		factor = 2
	}
	larger := heap.Large[slot[T]](max(first, factor*len(old)))
	for i := range old {
		if e := old[i].entry.Load(); e != nil {
			place(larger, e, old[i].hash)
		}
	}
	t.slots.Store(&larger)
}

func place[T any](slots []slot[T], e *entry[T], hash uint64) {
	i, mask := hash, uint64(len(slots)-1)
	for slots[i&mask].entry.Load() != nil {
		i++
	}
	slots[i&mask].hash = hash
	slots[i&mask].entry.Store(e)
}
