// Package layout permutes the axes of row-major arrays. A permutation is written
// as TOSA writes it: axis i of the result is axis perms[i] of the input.
package layout

// Permute returns the items in the order of perms. Permuting one permutation by another composes them.
func Permute[T comparable](items []T, perms []int64) []T {
	permuted := make([]T, len(perms))
	for i, from := range perms {
		permuted[i] = items[from]
	}
	return permuted
}

// IsIdentity reports whether perms leaves every axis in its place.
func IsIdentity(perms []int64) bool {
	for i, from := range perms {
		if from != int64(i) {
			return false
		}
	}
	return true
}
