package ir

import "slices"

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
