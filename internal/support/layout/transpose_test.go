package layout

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

// transposeSlowly is the definition: it works out the source of each element on its own.
func transposeSlowly(src []byte, size int, shape, perms []int64) []byte {
	var dst []byte
	position := make([]int, len(shape))
	for i := range len(src) / size {
		for axis := len(perms) - 1; axis >= 0; axis-- {
			extent := int(shape[perms[axis]])
			position[perms[axis]], i = i%extent, i/extent
		}
		from := 0
		for axis, at := range position {
			from = from*int(shape[axis]) + at
		}
		dst = append(dst, src[from*size:][:size]...)
	}
	return dst
}

func TestTransposeBytesFollowsTheDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	extents := []int64{0, 1, 1, 1, 2, 2, 3, 3, 5, 32 + 1}
	for range 500 {
		size, count := 1+random.IntN(8), 1
		var shape, perms []int64
		for _, from := range random.Perm(random.IntN(5)) {
			extent := extents[random.IntN(len(extents))]
			shape, perms, count = append(shape, extent), append(perms, int64(from)), count*int(extent)
		}
		src := make([]byte, count*size)
		for i := range src {
			src[i] = byte(random.Uint32())
		}
		if !bytes.Equal(TransposeBytes(src, size, shape, perms), transposeSlowly(src, size, shape, perms)) {
			t.Fatalf("wrong elements for size %d, shape %v, perms %v", size, shape, perms)
		}
	}
}

func BenchmarkTransposeConvolutionWeights(b *testing.B) {
	shape := []int64{512, 3, 3, 512}
	src := make([]byte, 512*3*3*512*8)
	b.SetBytes(int64(len(src)))
	for b.Loop() {
		TransposeBytes(src, 8, shape, []int64{1, 2, 3, 0})
	}
}
