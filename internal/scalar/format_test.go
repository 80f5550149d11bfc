package scalar

import (
	"math"
	"testing"
)

// extents holds the numbers of the pattern 1 and of the greatest finite pattern
// in each format, and what a greater number becomes.
var extents = map[string]struct{ least, greatest, beyond float64 }{
	"f16":           {0x1p-24, 65504, math.Inf(1)},
	"bf16":          {0x1p-133, 0x1.fep127, math.Inf(1)},
	"tf32":          {0x1p-136, 0x1.ffcp127, math.Inf(1)},
	"f32":           {0x1p-149, math.MaxFloat32, math.Inf(1)},
	"f64":           {0x1p-1074, math.MaxFloat64, math.Inf(1)},
	"f8E5M2":        {0x1p-16, 57344, math.Inf(1)},
	"f8E4M3":        {0x1p-9, 240, math.Inf(1)},
	"f8E3M4":        {0x1p-6, 15.5, math.Inf(1)},
	"f8E4M3FN":      {0x1p-9, 448, math.NaN()},
	"f8E5M2FNUZ":    {0x1p-17, 57344, math.NaN()},
	"f8E4M3FNUZ":    {0x1p-10, 240, math.NaN()},
	"f8E4M3B11FNUZ": {0x1p-13, 30, math.NaN()},
	"f8E8M0FNU":     {0x1p-126, 0x1p127, math.NaN()},
	"f6E2M3FN":      {0.125, 7.5, 7.5},
	"f6E3M2FN":      {0.0625, 28, 28},
	"f4E2M1FN":      {0.5, 6, 6},
}

func TestFormatsHaveTheirExtents(t *testing.T) {
	for _, f := range Formats {
		want, least, greatest := extents[f.Name], f.Decode(1), f.Decode(f.Largest())
		beyond := f.Decode(f.Encode(2 * greatest))
		if least != want.least || greatest != want.greatest ||
			beyond != want.beyond && !(math.IsNaN(beyond) && math.IsNaN(want.beyond)) {
			t.Errorf("%s reaches from %v to %v, and then %v; want %v", f.Name, least, greatest, beyond, want)
		}
		if f.specials != onlyFinite && !math.IsNaN(f.Decode(f.NaN())) {
			t.Errorf("the NaN of %s is %v", f.Name, f.Decode(f.NaN()))
		}
	}
}

func TestNarrowFormatsRoundToNearestEven(t *testing.T) {
	for _, f := range Formats {
		for bits := uint64(0); bits < f.Largest() && f.Width() <= F16.Width(); bits++ {
			low, high := f.Decode(bits), f.Decode(bits+1)
			middle := (low + high) / 2
			cases := map[float64]uint64{
				low: bits, math.Nextafter(middle, low): bits, math.Nextafter(middle, high): bits + 1,
			}
			if !f.powerOfTwo {
				cases[middle], cases[-high] = bits+bits%2, f.SignBit()|(bits+1)
			}
			for x, want := range cases {
				if got := f.Encode(x); got != want {
					t.Fatalf("%v in %s is %#x, want %#x", x, f.Name, got, want)
				}
			}
		}
	}
}
