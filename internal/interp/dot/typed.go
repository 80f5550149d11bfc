package dot

import (
	"math"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/scalar"
)

// accumulatePortably works on copies in one of Go's types, and reports whether every integer total fitted the sum's.
func accumulatePortably(s *interp.Step, sum interp.View, a, b Factor) (fits bool) {
	elem := sum.Tensor.Elem
	switch {
	case !elem.IsFloat():
		totals := accumulate[int64](s, sum, a, b, nil)
		fits = true
		for i, total := range totals {
			bits := elem.FromInt(total)
			sum.Tensor.Set(i, bits)
			fits = fits && elem.Int(bits) == total
		}
		return fits
	case elem.Format == scalar.F32:
		for i, total := range accumulate[float32](s, sum, a, b, nil) {
			sum.Tensor.Set(i, uint64(math.Float32bits(total)))
		}
	default:
		var round func(float64) float64
		if elem.Format != scalar.F64 {
			round = func(x float64) float64 { return elem.Float(elem.FromFloat(x)) }
		}
		for i, total := range accumulate(s, sum, a, b, round) {
			sum.Tensor.Set(i, elem.FromFloat(total))
		}
	}
	return true
}

type number interface{ int64 | float32 | float64 }

// operand is a typed slice, with the position of each batch, each row or column, and each term in it.
type operand[T number] struct {
	data                          []T
	batches, rows, columns, terms []int
}

// product is a batch of matrix products: a is rows × terms, and b is terms × columns.
type product[T number] struct{ sum, a, b operand[T] }

// accumulate returns all elements of the sum's tensor. If set, round follows each operation.
func accumulate[T number](s *interp.Step, sum interp.View, a, b Factor, round func(T) T) []T {
	var batches, rows, columns, terms []int
	for axis := range sum.Shape {
		switch {
		case sum.Strides[axis] == 0:
			terms = append(terms, axis)
		case b.Strides[axis] == 0:
			rows = append(rows, axis)
		case a.Strides[axis] == 0:
			columns = append(columns, axis)
		default:
			batches = append(batches, axis)
		}
	}
	load := func(f Factor) operand[T] {
		positions := func(axes []int) []int {
			layout := f.Axes(axes)
			s.Reserve(interp.Count(layout.Shape), 8)
			return layout.Positions()
		}
		o := operand[T]{typed[T](s, f), positions(batches), positions(rows), positions(columns), positions(terms)}
		for i := range o.batches {
			o.batches[i] += f.Offset
		}
		return o
	}
	p := product[T]{load(Factor{View: sum}), load(a), load(b)}
	if round == nil && len(p.sum.columns) >= tileColumns && len(p.sum.rows) > 1 {
		p.blocked(s)
	} else {
		p.direct(s, round)
	}
	return p.sum.data
}

func typed[T number](s *interp.Step, f Factor) []T {
	t := f.Tensor
	s.Reserve(t.Len(), 8)
	data := make([]T, t.Len())
	s.Spread(len(data), 0.5, func(batches interp.Batches) {
		for start, count := range batches {
			for i := start; i < start+count; i++ {
				if t.Elem.IsFloat() {
					data[i] = T(t.Elem.Float(t.At(i)))
				} else {
					data[i] = T(t.Int(i) - f.ZeroPoint)
				}
			}
		}
	})
	return data
}
