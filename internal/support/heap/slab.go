package heap

// Slab hands out items to one goroutine, from runs that grow with use.
type Slab[T any] struct {
	free  []T
	taken int
}

// Take returns n zeroed items.
func (s *Slab[T]) Take(n int) []T {
	if len(s.free) < n {
		s.refill(n)
	}
	run := s.free[:n:n]
	s.free = s.free[n:]
	return run
}

func (s *Slab[T]) refill(n int) {
	// Many slabs serve one small function, so what is left over must stay a small share.
	const smallest, largest = 8, 1024
	s.free = make([]T, max(n, min(max(s.taken/4, smallest), largest)))
	s.taken += len(s.free)
	noteSlab(bytesOf(s.free))
}
