package dot

import (
	"slices"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/simd"
	"tosa-opt/internal/scalar"
)

const (
	// tallestBlock rows meet each panel: enough to repay packing it, and few enough for their sums to
	// stay in the cache.
	tallestBlock = 96 * simd.TileRows
	// panelTerms is the length of a panel that fits the first cache.
	panelTerms = 256

	// The cost of one term, and of packing one word, in the elements that interp.Step.Charge counts.
	vectorWork, packWork = blockedWork / interp.VectorDiscount, 0.25
)

// axes sorts the axes of a product by the part that they play in simd.Products.
type axes struct {
	batches, rows, columns, terms []int
	lanewise                      bool
}

// sortAxes chooses as columns the axes along which the sums lie side by side, while a either stays
// or does so too. It fails if there are none. Nothing is asked of b, which is packed.
func sortAxes(sum, a, b interp.Layout) (x axes, ok bool) {
	var others []int
	for axis, size := range sum.Shape {
		if size > 1 {
			others = append(others, axis)
		}
	}
	for width := 1; ; {
		i := slices.IndexFunc(others, func(axis int) bool { return sum.Strides[axis] == width })
		if i < 0 {
			break
		}
		axis := others[i]
		x.lanewise = x.lanewise || width == 1 && a.Strides[axis] == 1 && b.Strides[axis] != 0
		if x.lanewise && a.Strides[axis] != width || !x.lanewise && a.Strides[axis] != 0 {
			break
		}
		// Along such an axis the same weights would be packed again and again.
		if x.lanewise && b.Strides[axis] == 0 && width >= simd.WidestPanel {
			break
		}
		x.columns, others, width = slices.Insert(x.columns, 0, axis), slices.Delete(others,
			i, i+1), width*sum.Shape[axis]
	}
	for _, axis := range others {
		switch {
		case sum.Strides[axis] == 0:
			x.terms = append(x.terms, axis)
		case b.Strides[axis] == 0:
			x.rows = append(x.rows, axis)
		default:
			x.batches = append(x.batches, axis)
		}
	}
	return x, len(x.columns) > 0
}

// vectorProduct reads a and the sums where they lie, and packs b a panel at a time.
type vectorProduct struct {
	axes
	integers bool
	sum      interp.View
	a        Factor
	aTerms   []int
	panels   panels
	// With an epilogue, the tensor of the sum takes its results.
	epilogue *Epilogue
}

// accumulateInVectors is Accumulate for the types and layouts that package simd has a kernel for.
// It costs the same number of steps on a processor that lacks the kernel.
func accumulateInVectors(s *interp.Step, sum interp.View, a, b Factor) bool {
	v, ok := newVectorProduct(sum, a, b)
	if !ok {
		return false
	}
	s.Prepay(v.work(), func() {
		if simd.PanelWidth() == 0 {
			accumulatePortably(s, sum, v.a, v.panels.Factor)
		} else {
			v.run(s)
		}
	})
	return true
}

func newVectorProduct(sum interp.View, a, b Factor) (*vectorProduct, bool) {
	elem := sum.Tensor.Elem
	suits := func(f Factor) bool {
		if t := f.Tensor.Elem; elem.IsFloat() {
			return elem.Format == scalar.F32 && t.IsFloat() && t.Width <= elem.Width
		}
		return elem.Width == 32 && !f.Tensor.Elem.IsFloat() && f.Tensor.Elem.Width == 8 && f.magnitude() < 1<<15
	}
	if !suits(a) || !suits(b) {
		return nil, false
	}
	x, ok := sortAxes(sum.Layout, a.Layout, b.Layout)
	if !ok {
		a, b = b, a
		x, ok = sortAxes(sum.Layout, a.Layout, b.Layout)
	}
	return &vectorProduct{axes: x, integers: !elem.IsFloat(), sum: sum, a: a, panels: panels{Factor: b}}, ok
}

// count returns the number of points on some axes.
func (v *vectorProduct) count(axes []int) int { return interp.Count(v.sum.Axes(axes).Shape) }

func (v *vectorProduct) work() float64 {
	return float64(interp.Count(v.sum.Shape)) * (vectorWork + packWork/float64(min(v.count(v.rows), tallestBlock)))
}

// widen gives the factors the types that simd.Products takes.
func (v *vectorProduct) widen(s *interp.Step) {
	if elem := v.sum.Tensor.Elem; v.integers {
		v.a.Tensor = centered(s, v.a)
	} else {
		v.a.Tensor, v.panels.Tensor = s.Cast(v.a.Tensor, elem), s.Cast(v.panels.Tensor, elem)
	}
}

// centered returns the integers of a factor as simd.Products takes them.
func centered(s *interp.Step, f Factor) *interp.Tensor {
	const piece = 16 << 10
	in, out := f.Tensor.Bytes(), s.Blank(scalar.Type{Width: 16}, f.Tensor.Len()+simd.WidestPanel)
	s.Each((len(in)+piece-1)/piece, float64(min(len(in), piece))/(2*interp.VectorDiscount), func(i int) {
		simd.Center(out.Bytes()[2*i*piece:], in[i*piece:min((i+1)*piece, len(in))], f.Tensor.Elem, f.ZeroPoint)
	})
	return out
}
