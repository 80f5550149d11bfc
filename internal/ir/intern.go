package ir

import (
	"hash/maphash"
	"sync"
	"sync/atomic"
)

// internTable maps a key to the one value that has it. Nearly every call finds
// its key, from any number of goroutines, so finding takes no lock.
type internTable[T any] struct {
	slots atomic.Pointer[[]atomic.Pointer[internEntry[T]]]
	seed  maphash.Seed // set before slots is first stored
	mu    sync.Mutex
	count int
}

type internEntry[T any] struct {
	hash  uint64
	key   string
	value T
}

// find returns the value for key, or nil.
func (t *internTable[T]) find(key []byte) *T {
	slots := t.slots.Load()
	if slots == nil {
		return nil
	}
	hash, mask := maphash.Bytes(t.seed, key), uint64(len(*slots)-1)
	for i := hash; ; i++ {
		entry := (*slots)[i&mask].Load()
		if entry == nil {
			return nil
		}
		if entry.hash == hash && entry.key == string(key) {
			return &entry.value
		}
	}
}

// add returns the value for key. If there is none yet, fill makes it; fill must not use the table.
func (t *internTable[T]) add(key []byte, fill func(value *T, key string)) *T {
	t.mu.Lock()
	defer t.mu.Unlock()
	if value := t.find(key); value != nil {
		return value
	}
	if slots := t.slots.Load(); slots == nil || 2*t.count >= len(*slots) {
		t.grow()
	}
	entry := &internEntry[T]{hash: maphash.Bytes(t.seed, key), key: string(key)}
	fill(&entry.value, entry.key)
	place(*t.slots.Load(), entry)
	t.count++
	return &entry.value
}

func (t *internTable[T]) grow() {
	larger := make([]atomic.Pointer[internEntry[T]], max(512, 4*t.count))
	if slots := t.slots.Load(); slots == nil {
		t.seed = maphash.MakeSeed()
	} else {
		for i := range *slots {
			if entry := (*slots)[i].Load(); entry != nil {
				place(larger, entry)
			}
		}
	}
	t.slots.Store(&larger)
}

func place[T any](slots []atomic.Pointer[internEntry[T]], entry *internEntry[T]) {
	i, mask := entry.hash, uint64(len(slots)-1)
	for slots[i&mask].Load() != nil {
		i++
	}
	slots[i&mask].Store(entry)
}

// cloned is slices.Clone without spare capacity, so that appending to a shared slice copies it.
func cloned[T any](items []T) []T {
	if len(items) == 0 {
		return nil
	}
	return append(make([]T, 0, len(items)), items...)
}
