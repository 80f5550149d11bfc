// Package inputs makes what a run is given: random arguments, those that a user spells out, and the weights that a
// file leaves out.
package inputs

import (
	"math"
	"math/rand/v2"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/scalar"
)

// Style is a way to draw elements. Many operators are defined on few values, so no one way suits all.
type Style uint8

// The styles.
const (
	Ordinary Style = iota // floats within ±2; integers within ±1000, or all of a narrower type
	Small                 // integers within ±8; floats that are halves, and so tie when rounded
	Positive              // integers from 1 to 7; floats from 0.1 to 2
	Boundary              // the edges of the type: extremes, zeros, infinities and NaN
	Wide                  // any integer; floats from 2^-12 to 2^12
	Counting              // 0, 1, 2, ... along the last axis: distinct, valid indices
	Binary                // 0 and 1
	Zero
	NumStyles
)

// Fill sets the elements of t, and returns it.
func Fill(t *interp.Tensor, style Style, random *rand.Rand) *interp.Tensor {
	edges, row := Edges(t.Elem), 1
	if t.Rank() > 0 {
		row = t.Shape[t.Rank()-1]
	}
	for i := range t.Len() {
		switch {
		case style == Boundary && random.IntN(4) > 0:
			t.Set(i, edges[random.IntN(len(edges))])
		case style == Counting:
			t.Set(i, whole(t.Elem, int64(i%row)))
		case style == Binary:
			t.Set(i, whole(t.Elem, random.Int64N(2)))
		case style == Zero:
			t.Set(i, 0)
		case t.Elem.IsFloat():
			t.Set(i, t.Elem.FromFloat(drawFloat(style, random)))
		default:
			t.Set(i, t.Elem.FromInt(drawInteger(style, random)))
		}
	}
	return t
}

func whole(t scalar.Type, n int64) uint64 {
	if t.IsFloat() {
		return t.FromFloat(float64(n))
	}
	return t.FromInt(n)
}

func drawFloat(style Style, random *rand.Rand) float64 {
	sign := float64(2*random.IntN(2) - 1)
	switch style {
	case Small:
		return sign * float64(1+random.IntN(8)) / 2
	case Positive:
		return 0.1 + float64(1.9*random.Float64())
	case Wide:
		return sign * math.Ldexp(1+random.Float64(), random.IntN(24)-12)
	default:
		return sign * 2 * random.Float64()
	}
}

func drawInteger(style Style, random *rand.Rand) int64 {
	switch style {
	case Small:
		return random.Int64N(17) - 8
	case Positive:
		return 1 + random.Int64N(7)
	case Wide:
		return int64(random.Uint64())
	default:
		return random.Int64N(2001) - 1000
	}
}

// Edges returns the elements of a type at which mistakes show.
func Edges(t scalar.Type) []uint64 {
	if !t.IsFloat() {
		least, greatest := t.MinSigned(), t.MaxSigned()
		return []uint64{0, 1, t.MaxUnsigned(), t.FromInt(least), t.FromInt(least + 1),
			t.FromInt(greatest), t.FromInt(greatest - 1)}
	}
	edges := []uint64{t.Format.NaN()}
	for _, x := range []float64{0, 1, 0.5, t.Format.SmallestNormal(),
		t.Float(t.Format.Largest()), t.Float(t.Highest())} {
		edges = append(edges, t.FromFloat(x), t.FromFloat(-x))
	}
	return edges
}
