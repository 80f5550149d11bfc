package ir

import "slices"

// slab hands out runs of zeroed items from larger allocations, which grow with use.
type slab[T any] struct {
	free  []T
	taken int
}

func (s *slab[T]) take(n int) []T {
	const smallest, largest = 8, 1024
	if len(s.free) < n {
		// Each pass on each function has its own builder, so what is left over must stay a small share.
		s.free = make([]T, max(n, min(max(s.taken/4, smallest), largest)))
		s.taken += len(s.free)
	}
	run := s.free[:n:n]
	s.free = s.free[n:]
	return run
}

// Push is append for a side table that grows with the program. It doubles a full slice, where
// append adds a quarter and so leaves four times the table behind for a collector that is off.
func Push[T any](table []T, item T) []T {
	if len(table) == cap(table) {
		table = slices.Grow(table, len(table))
	}
	return append(table, item)
}

// cloned is slices.Clone without spare capacity, so that appending to a shared slice copies it.
func cloned[T any](items []T) []T {
	if len(items) == 0 {
		return nil
	}
	return append(make([]T, 0, len(items)), items...)
}
