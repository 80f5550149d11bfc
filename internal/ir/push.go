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
