package tosaops

import (
	"math"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/scalar/precise"
)

func init() {
	interp.Define(tosa.FFT2D, fourier)
	interp.Define(tosa.RFFT2D, fourier)
}

// fourier transforms the rows of each image and then its columns, in double precision.
func fourier(s *step) []*tensor {
	f := tosa.FFTOp{Op: s.Op}
	input := s.Of(f.Real())
	floats.require(s, input.Elem)
	floats.require(s, s.ResultElem())
	images, height, width := input.Shape[0], input.Shape[1], input.Shape[2]
	s.Reserve(max(input.Len(), height, width), 48)
	values, kept, sign := make([]complex128, input.Len()), min(width/2+1, width), -1.0
	for i := range values {
		values[i] = complex(input.Number(i), 0)
	}
	if s.Def == tosa.FFT2D {
		imaginary := s.Of(f.Imag())
		for i := range values {
			values[i] += complex(0, imaginary.Number(i))
		}
		kept = width
		if f.Inverse() {
			sign = 1
		}
	}
	values = transformAxis(s, values, [3]int{images * height, width, 1}, kept, sign)
	values = transformAxis(s, values, [3]int{images, height, kept}, height, sign)
	elem := s.ResultElem()
	re, im := s.New(elem, images, height, kept), s.New(elem, images, height, kept)
	for i, value := range values {
		re.Set(i, elem.FromFloat(real(value)))
		im.Set(i, elem.FromFloat(imag(value)))
	}
	return []*tensor{re, im}
}

// transformAxis returns the first frequencies along the middle axis of a shape.
func transformAxis(s *step, values []complex128, shape [3]int, frequencies int, sign float64) []complex128 {
	length, inner := shape[1], shape[2]
	roots := make([]complex128, length)
	for k := range roots {
		angle := sign * 2 * math.Pi * float64(k) / float64(length)
		sin := precise.Sin(angle)
		cos := precise.Cos(angle) // those of package math depend on the processor
		if 4*k%length == 0 {      // quarter turns are exact
			sin, cos = math.Round(sin), math.Round(cos)
		}
		roots[k] = complex(cos, sin)
	}
	spectrum := make([]complex128, shape[0]*frequencies*inner)
	s.Each(len(spectrum), float64(length), func(i int) {
		frequency, first := i/inner%frequencies, i/(inner*frequencies)*length*inner+i%inner
		for k := range length {
			spectrum[i] += times(values[first+k*inner], roots[k*frequency%length])
		}
	})
	return spectrum
}

// times multiplies. The conversions forbid the compiler to fuse a product with a sum, as it would on arm64.
func times(a, b complex128) complex128 {
	return complex(
		float64(real(a)*real(b))-float64(imag(a)*imag(b)),
		float64(real(a)*imag(b))+float64(imag(a)*real(b)),
	)
}
