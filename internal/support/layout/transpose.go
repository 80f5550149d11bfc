package layout

import (
	"slices"
	"unsafe"
)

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
	return AppendTransposed(nil, src, size, shape, perms)
}

// AppendTransposed appends what TransposeBytes returns.
func AppendTransposed(buf, src []byte, size int, shape, perms []int64) []byte {
	buf = slices.Grow(buf, len(src))[:len(buf)+len(src)]
	switch dst := buf[len(buf)-len(src):]; {
	case len(src) == 0:
	case size == 2:
		transposeAs[[2]byte](dst, src, shape, perms)
	case size == 4:
		transposeAs[[4]byte](dst, src, shape, perms)
	case size == 8:
		transposeAs[[8]byte](dst, src, shape, perms)
	default:
		copyPermuted(dst, src,
			loops(append(slices.Clip(shape), int64(size)), append(slices.Clip(perms), int64(len(perms)))))
	}
	return buf
}

// transposeAs moves each element with one instruction. The words are arrays of bytes, so they need no alignment.
func transposeAs[W [2]byte | [4]byte | [8]byte](dst, src []byte, shape, perms []int64) {
	var word W
	words := func(data []byte) []W { return unsafe.Slice((*W)(unsafe.Pointer(&data[0])), len(data)/len(word)) }
	copyPermuted(words(dst), words(src), loops(shape, perms))
}

// SourceIndex returns where element i of a transposed array comes from.
func SourceIndex(i int, shape, perms []int64) (from int) {
	for _, a := range loops(shape, perms) {
		from, i = from+i%a.size*a.from, i/a.size
	}
	return from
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
		nest(slices.Delete(axes, along, along+1)[1:], 0, 0, func(from, to int) {
			copyPlane(dst[to:], src[from:], rows, columns)
		})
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
// It takes eight columns at a time: more, at a stride that is a power of two, would evict each other from the cache.
func copyPlane[E comparable](dst, src []E, rows, columns axis) {
	const strip, band = 8, 256
	for top := 0; top < rows.size; top += band {
		left, height := 0, min(band, rows.size-top)
		for ; left+strip <= columns.size; left += strip {
			copyStrip(dst[top*rows.to+left:], rows.to, src[left*columns.from+top:], columns.from, height)
		}
		for ; left < columns.size; left++ {
			for row, element := range src[left*columns.from+top:][:height] {
				dst[(top+row)*rows.to+left] = element
			}
		}
	}
}

func copyStrip[E comparable](dst []E, to int, src []E, from, rows int) {
	a, b, c, d := src[:rows], src[from:][:rows], src[2*from:][:rows], src[3*from:][:rows]
	e, f, g, h := src[4*from:][:rows], src[5*from:][:rows], src[6*from:][:rows], src[7*from:][:rows]
	for i := range rows {
		row := (*[8]E)(dst[i*to:])
		row[0], row[1], row[2], row[3] = a[i], b[i], c[i], d[i]
		row[4], row[5], row[6], row[7] = e[i], f[i], g[i], h[i]
	}
}
