package inputs

import (
	"math"
	"math/rand/v2"
	"slices"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// Landmarks are the numbers that two programs mention. Near them the programs change their behaviour.
type Landmarks struct {
	all []*ir.Attr
	// disputed are those that only one program has.
	disputed []*ir.Attr
}

// LandmarksOf collects the numbers in the attributes of two modules or functions.
func LandmarksOf(a, b *ir.Op) Landmarks {
	inA, hasA := numbersIn(a)
	inB, hasB := numbersIn(b)
	onlyA := slices.DeleteFunc(slices.Clone(inA), func(number *ir.Attr) bool { return hasB[number] })
	onlyB := slices.DeleteFunc(inB, func(number *ir.Attr) bool { return hasA[number] })
	l := Landmarks{all: slices.Concat(inA, onlyB), disputed: slices.Concat(onlyA, onlyB)}
	for i := range min(len(onlyA), len(onlyB)) {
		l.disputed = append(l.disputed, placesOfChange(onlyA[i], onlyB[i])...)
	}
	return l
}

func numbersIn(root *ir.Op) (numbers []*ir.Attr, has map[*ir.Attr]bool) {
	has = map[*ir.Attr]bool{}
	for op := range root.Nested() {
		for _, named := range op.NamedAttrs() {
			a := named.Value
			isNumbers := a.Is(ir.IntegerAttr) || a.Is(ir.FloatAttr) || a.Elements() != nil && a.Elements().Len() > 0
			if isNumbers && !has[a] && a.Type().Elem().IsNumber() && a.Type().Scalar().Width > 1 {
				has[a] = true
				numbers = append(numbers, a)
			}
		}
	}
	return numbers, has
}

// placesOfChange returns the inputs that would look up the first element in which two tables differ:
// as the index of a gather, and as an element of 8 or 16 bits for tosa.table.
func placesOfChange(a, b *ir.Attr) []*ir.Attr {
	if a.Type() != b.Type() || a.Elements() == nil || b.Elements() == nil || a.Elements().IsSplat() {
		return nil
	}
	for i := range a.Elements().Len() {
		if place := int64(i); a.Elements().Bits(i) != b.Elements().Bits(i) {
			row := place / a.Type().Dim(a.Type().Rank()-1)
			return []*ir.Attr{ir.Int(ir.I64, row), ir.Int(ir.I64, place+math.MinInt8),
				ir.Int(ir.I64, place<<7+math.MinInt16)}
		}
	}
	return nil
}

// Fill sets each element of t to a landmark, to one made of two, or to a power of two, or else to a neighbour of that.
func (l Landmarks) Fill(t *interp.Tensor, random *rand.Rand) *interp.Tensor {
	for i := range t.Len() {
		var bits uint64
		switch choice := random.IntN(8); {
		case choice < 2 || len(l.all) == 0:
			bits = powerOfTwo(t.Elem, random)
		case choice < 4:
			bits = combine(t.Elem, l.draw(t.Elem, i, random), l.draw(t.Elem, i, random), random)
		default:
			bits = l.draw(t.Elem, i, random)
		}
		t.Set(i, neighbour(t.Elem, bits, []int{0, 0, -1, 1}[random.IntN(4)]))
	}
	return t
}

// draw returns a landmark for element i. From a tensor it takes the element that an elementwise operation would.
func (l Landmarks) draw(elem scalar.Type, i int, random *rand.Rand) uint64 {
	from := l.all
	if len(l.disputed) > 0 && random.IntN(2) == 0 {
		from = l.disputed
	}
	a := from[random.IntN(len(from))]
	bits := a.Bits()
	if elements := a.Elements(); elements != nil {
		if random.IntN(4) == 0 {
			i = random.Int()
		}
		bits = elements.Bits(i % elements.Len())
	}
	bits, _ = scalar.Cast(scalar.Types{In: a.Type().Scalar(), Out: elem}, bits, 0, 0)
	return bits
}

// combine undoes one step of arithmetic: x + b meets a at x = a - b.
func combine(t scalar.Type, a, b uint64, random *rand.Rand) uint64 {
	negate := func(t scalar.Types, a, _, _ uint64) (uint64, scalar.Undefined) { return scalar.Sub(t, 0, a, 0) }
	kernels := []scalar.Kernel{scalar.Sub, scalar.Sub, scalar.Add, negate, scalar.Mul, scalar.IntDiv}
	if t.IsFloat() {
		kernels[len(kernels)-1] = scalar.DivF
	}
	bits, _ := kernels[random.IntN(len(kernels))](scalar.Same(t), a, b, 0)
	return bits
}

// powerOfTwo draws a power of two of either sign. At such numbers narrower types end, and floats run out of fraction.
func powerOfTwo(t scalar.Type, random *rand.Rand) uint64 {
	exponents := []int{-1, 0, 3, 4, 5, 7, 8, 11, 15, 16, 23, 24, 31, 32, 53, 63}
	exponent, sign := exponents[random.IntN(len(exponents))], int64(2*random.IntN(2)-1)
	if t.IsFloat() {
		return t.FromFloat(math.Ldexp(float64(sign), exponent))
	}
	return t.FromInt(sign << (max(exponent, 0) % t.Width))
}

func neighbour(t scalar.Type, bits uint64, steps int) uint64 {
	return FromOrdinal(t, Ordinal(t, bits)+int64(steps))
}

// Ordinal numbers the elements of a type in their order, so that neighbouring floats differ by one.
func Ordinal(t scalar.Type, bits uint64) int64 {
	switch {
	case !t.IsFloat():
		return t.Int(bits)
	case bits&t.Format.SignBit() != 0:
		return -int64(bits &^ t.Format.SignBit())
	default:
		return int64(bits)
	}
}

// FromOrdinal is the reverse of Ordinal.
func FromOrdinal(t scalar.Type, ordinal int64) uint64 {
	if t.IsFloat() && ordinal < 0 {
		return t.Wrap(uint64(-ordinal) | t.Format.SignBit())
	}
	return t.FromInt(ordinal)
}
