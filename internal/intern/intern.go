// Package intern keeps one value for each key, for the life of the process, so that == compares values.
package intern

import (
	"hash/maphash"
	"sync"
	"sync/atomic"
)

// Table maps a key to the one value that has it. Nearly every call finds
// its key, from any number of goroutines, so finding takes no lock.
type Table[T any] struct {
	slots atomic.Pointer[[]atomic.Pointer[entry[T]]]
	seed  maphash.Seed // set before slots is first stored
	mu    sync.Mutex
	count int
}

type entry[T any] struct {
	hash  uint64
	key   string
	value T
}

// Find returns the value for key, or nil.
func (t *Table[T]) Find(key []byte) *T {
	slots := t.slots.Load()
	if slots == nil {
		return nil
	}
	hash, mask := maphash.Bytes(t.seed, key), uint64(len(*slots)-1)
	for i := hash; ; i++ {
		e := (*slots)[i&mask].Load()
		if e == nil {
			return nil
		}
		if e.hash == hash && e.key == string(key) {
			return &e.value
		}
	}
}

// Add returns the value for key. If there is none yet, fill makes it; fill must not use the table.
func (t *Table[T]) Add(key []byte, fill func(value *T, key string)) *T {
	t.mu.Lock()
	defer t.mu.Unlock()
	if value := t.Find(key); value != nil {
		return value
	}
	if slots := t.slots.Load(); slots == nil || 2*t.count >= len(*slots) {
		t.grow()
	}
	e := &entry[T]{hash: maphash.Bytes(t.seed, key), key: string(key)}
	fill(&e.value, e.key)
	place(*t.slots.Load(), e)
	t.count++
	return &e.value
}

func (t *Table[T]) grow() {
	larger := make([]atomic.Pointer[entry[T]], max(512, 4*t.count))
	if slots := t.slots.Load(); slots == nil {
		t.seed = maphash.MakeSeed()
	} else {
		for i := range *slots {
			if e := (*slots)[i].Load(); e != nil {
				place(larger, e)
			}
		}
	}
	t.slots.Store(&larger)
}

func place[T any](slots []atomic.Pointer[entry[T]], e *entry[T]) {
	i, mask := e.hash, uint64(len(slots)-1)
	for slots[i&mask].Load() != nil {
		i++
	}
	slots[i&mask].Store(e)
}
