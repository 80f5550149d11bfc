package inputs

import (
	"math"
	"math/rand/v2"

	"tosa-opt/internal/interp"
)

// Patches fills t with a few blocks of like elements, and returns it. A network averages noise away,
// and so gives nearly one result for all of it; it answers to patches as it does to pictures.
func Patches(t *interp.Tensor, style Style, random *rand.Rand) *interp.Tensor {
	const mostPerAxis = 4
	blocks := make([]int, t.Rank())
	for axis, size := range t.Shape {
		blocks[axis] = max(min(size, 1+random.IntN(mostPerAxis)), 1)
	}
	colors := Fill(interp.NewTensor(t.Elem, blocks...), style, random)
	for i := range t.Len() {
		block, rest, stride := 0, i, 1
		for axis := t.Rank() - 1; axis >= 0; axis-- {
			block += rest % t.Shape[axis] * blocks[axis] / t.Shape[axis] * stride
			rest, stride = rest/t.Shape[axis], stride*blocks[axis]
		}
		t.Set(i, colors.At(block))
	}
	return t
}

// Sprinkle draws a few elements of t anew, and returns it. A lone NaN then spoils only part
// of a result, and a lone term among zeros cannot hide in the rounding of a long sum.
func Sprinkle(t *interp.Tensor, style Style, random *rand.Rand) *interp.Tensor {
	const most = 3
	drawn := Fill(interp.NewTensor(t.Elem, min(t.Len(), 1+random.IntN(most))), style, random)
	for i := range drawn.Len() {
		t.Set(random.IntN(t.Len()), drawn.At(i))
	}
	return t
}

// Scaled fills t with numbers of one magnitude, which it draws from a wide range, and returns it.
func Scaled(t *interp.Tensor, random *rand.Rand) *interp.Tensor {
	bits := 1 + random.IntN(t.Elem.Width)
	for i := range t.Len() {
		if t.Elem.IsFloat() {
			t.Set(i, t.Elem.FromFloat(math.Ldexp(drawFloat(Ordinary, random), bits-t.Elem.Width/2)))
		} else {
			t.Set(i, t.Elem.FromInt(int64(random.Uint64())>>(64-bits)))
		}
	}
	return t
}
