package layout

import (
	"slices"
	"unsafe"
)

// tile is the side of the squares in which a plane is copied, so that both its rows and its columns stay in the cache.
const tile = 32

// axis is one loop of a copy: how often it runs, and how far each step goes in the source and in the result.
type axis struct{ size, from, to int }

// Transpose returns a copy of src, an array of the given shape, with its axes permuted.
func Transpose[E comparable](src []E, shape, perms []int64) []E {
	dst := make([]E, len(src))
	if len(src) > 0 {
		copyPermuted(dst, src, loops(shape, perms))
	}
	return dst
}

// TransposeBytes is Transpose for elements of size bytes each.
func TransposeBytes(src []byte, size int, shape, perms []int64) []byte {
	switch size {
	case 2:
		return transposeAs[[2]byte](src, shape, perms)
	case 4:
		return transposeAs[[4]byte](src, shape, perms)
	case 8:
		return transposeAs[[8]byte](src, shape, perms)
	default:
		return Transpose(src, append(slices.Clip(shape), int64(size)), append(slices.Clip(perms), int64(len(perms))))
	}
}

// transposeAs moves each element with one instruction. The words are arrays of bytes, so they need no alignment.
func transposeAs[W [2]byte | [4]byte | [8]byte](src []byte, shape, perms []int64) []byte {
	var word W
	words := Transpose(unsafe.Slice((*W)(unsafe.Pointer(unsafe.SliceData(src))), len(src)/len(word)), shape, perms)
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), len(src))
}

// loops returns the axes of the result, innermost first. Axes of size one
// are left out, and those that are neighbours in the source too are merged.
func loops(shape, perms []int64) []axis {
	strides := make([]int, len(shape))
	for i, stride := len(shape)-1, 1; i >= 0; i-- {
		strides[i], stride = stride, stride*int(shape[i])
	}
	var axes []axis
	stride := 1
	for _, from := range slices.Backward(perms) {
		size := int(shape[from])
		if last := len(axes) - 1; last >= 0 && strides[from] == axes[last].from*axes[last].size {
			axes[last].size *= size
		} else if size > 1 {
			axes = append(axes, axis{size, strides[from], stride})
		}
		stride *= size
	}
	return axes
}

func copyPermuted[E comparable](dst, src []E, axes []axis) {
	switch along := slices.IndexFunc(axes, func(a axis) bool { return a.from == 1 }); along {
	case -1:
		copy(dst, src)
	case 0:
		nest(axes[1:], 0, 0, func(from, to int) { copy(dst[to:to+axes[0].size], src[from:]) })
	default:
		rows, columns := axes[along], axes[0]
		nest(slices.Delete(axes, along, along+1)[1:], 0, 0, func(from, to int) { copyPlane(dst[to:], src[from:], rows, columns) })
	}
}

// nest calls body with the offsets of every step of the loops.
func nest(axes []axis, from, to int, body func(from, to int)) {
	if len(axes) == 0 {
		body(from, to)
		return
	}
	outer := axes[len(axes)-1]
	for i := range outer.size {
		nest(axes[:len(axes)-1], from+i*outer.from, to+i*outer.to, body)
	}
}

// copyPlane copies a matrix that is contiguous from row to row in src, and from column to column in dst.
func copyPlane[E comparable](dst, src []E, rows, columns axis) {
	for top := 0; top < rows.size; top += tile {
		for left := 0; left < columns.size; left += tile {
			width := min(tile, columns.size-left)
			for row := top; row < min(top+tile, rows.size); row++ {
				run, from := dst[row*rows.to+left:][:width], row+left*columns.from
				for i := range run {
					run[i] = src[from]
					from += columns.from
				}
			}
		}
	}
}
