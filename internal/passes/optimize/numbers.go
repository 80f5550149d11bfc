package optimize

import (
	"math"
	"slices"

	"tosa-opt/internal/dialect/tosa/bounds"
	"tosa-opt/internal/ir"
)

// numbers is a constant as an operand that broadcasts. Its elements are read only when they are needed.
type numbers struct {
	shape []int64
	at    func(i int) float64
}

// elementsOf returns the elements of a constant tensor whose type is that of its value, or nil.
func elementsOf(v *ir.Value) *ir.Elements {
	if elements := v.Constant().Elements(); elements != nil && elements.Type() == v.Type() && elements.Len() > 0 {
		return elements
	}
	return nil
}

// isComputable reports whether constants of a type can be combined: a float64 must hold each element exactly.
// Booleans and floats of 8 bits or fewer have no arithmetic in TOSA.
func isComputable(t *ir.Type) bool {
	const widestInteger, narrowestFloat = 48, 16
	elem := t.Elem()
	return elem.IsSignless() && elem.Width() > 1 && elem.Width() <= widestInteger ||
		elem.IsFloat() && elem.IsNumber() && elem.Width() >= narrowestFloat
}

// numbersOf reads a constant. A splat has size 1 on every axis.
func numbersOf(v *ir.Value) (numbers, bool) {
	elements := elementsOf(v)
	if elements == nil || !isComputable(v.Type()) {
		return numbers{}, false
	}
	n := numbers{v.Type().Shape(), elements.Float}
	if !v.Type().Elem().IsFloat() {
		n.at = func(i int) float64 { return float64(elements.Int(i)) }
	}
	if elements.IsSplat() {
		n.shape = ones(len(n.shape))
	}
	return n, true
}

// splatOf returns the number in a constant whose elements are all the same.
func splatOf(v *ir.Value) (float64, bool) {
	elements := elementsOf(v)
	if elements == nil || !elements.IsSplat() || !isComputable(v.Type()) {
		return 0, false
	}
	return bounds.Number(v.Type(), elements.Bits(0)), true
}

func ones(rank int) []int64 { return slices.Repeat([]int64{1}, rank) }

func minusOne(rank int) numbers { return numbers{ones(rank), func(int) float64 { return -1 }} }

func (n numbers) count() int { return int(ir.NumElements(n.shape)) }

func (n numbers) reshaped(shape ...int64) numbers { return numbers{shape, n.at} }

func (n numbers) negated() numbers {
	return numbers{n.shape, func(i int) float64 { return -n.at(i) }}
}

// magnitude returns the greatest absolute value, or NaN if there is one.
func (n numbers) magnitude() (greatest float64) {
	for i := range n.count() {
		greatest = max(greatest, math.Abs(n.at(i)))
	}
	return greatest
}

// variesOnlyAlong reports whether every other axis has size 1.
func (n numbers) variesOnlyAlong(axes ...int) bool {
	for axis, size := range n.shape {
		if size != 1 && !slices.Contains(axes, axis) {
			return false
		}
	}
	return true
}

// stretchedTo returns the reader of the elements that n has once it is broadcast to a shape.
func (n numbers) stretchedTo(shape []int64) func(i int) float64 {
	if slices.Equal(n.shape, shape) {
		return n.at
	}
	// An index of the shape has a digit for each axis, and only some of those choose an element of n.
	type digit struct{ place, size, ownPlace int }
	var digits []digit
	place, ownPlace := 1, 1
	for axis, size := range slices.Backward(n.shape) {
		if size != 1 {
			digits = append(digits, digit{place, int(size), ownPlace})
		}
		place *= int(shape[axis])
		ownPlace *= int(size)
	}
	values := make([]float64, n.count())
	for i := range values {
		values[i] = n.at(i)
	}
	return func(i int) float64 {
		own := 0
		for _, d := range digits {
			own += i / d.place % d.size * d.ownPlace
		}
		return values[own]
	}
}

// joinedShape returns the shape to which two of one rank broadcast.
func joinedShape(a, b []int64) []int64 {
	joined := slices.Clone(a)
	for axis, size := range b {
		if joined[axis] == 1 {
			joined[axis] = size
		}
	}
	return joined
}

// arithmetic computes one element of a new constant. It reports false if that element rules the rewrite out.
type arithmetic func(a, b float64) (float64, bool)

func sum(a, b float64) (float64, bool)     { return a + b, true }
func product(a, b float64) (float64, bool) { return a * b, true }

// productIn returns the multiplication that refuses to underflow. Even a tiny weight needs its digits, since
// the input that it multiplies may be huge.
func productIn(t *ir.Type) arithmetic {
	least := t.Scalar().Format.SmallestNormal()
	return func(a, b float64) (float64, bool) { return a * b, a == 0 || b == 0 || math.Abs(a*b) >= least }
}

// combine returns the constant of a shape to which a and b broadcast. It is nil if an element is refused,
// or is no finite number of the type.
func combine(elem *ir.Type, shape []int64, a, b numbers, f arithmetic) *ir.Attr {
	t, s := ir.Tensor(shape, elem), elem.Scalar()
	whole := bounds.OfType(t)
	if s.IsFloat() {
		largest := s.Float(s.Format.Largest())
		whole = bounds.Range{Low: -largest, High: largest}
	}
	left, right, fits := a.stretchedTo(shape), b.stretchedTo(shape), true
	element := func(i int) uint64 {
		n, ok := f(left(i), right(i))
		fits = fits && ok && whole.Low <= n && n <= whole.High
		if s.IsFloat() {
			return s.FromFloat(n)
		}
		return s.FromInt(int64(n))
	}
	var constant *ir.Attr
	if a.count() == 1 && b.count() == 1 {
		constant = ir.Splat(t, element(0))
	} else {
		constant = ir.DenseOf(t, element)
	}
	if !fits {
		return nil
	}
	return constant
}
