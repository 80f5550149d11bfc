package scalar

import "cmp"

// Order is a set of the ways in which two elements can relate.
type Order uint8

// The relations, which combine with |. Two floats are unordered if either is NaN.
const (
	Less Order = 1 << iota
	Equal
	Greater
	Unordered
)

// Order returns how a relates to b, as the numbers that t makes them.
func (t Type) Order(a, b uint64) Order {
	switch {
	case t.IsFloat():
		return orderOf(t.Float(a), t.Float(b))
	case t.Unsigned || t.Width == 1:
		return orderOf(a, b)
	default:
		return orderOf(t.Signed(a), t.Signed(b))
	}
}

// SameNumber reports whether two elements are equal, or both NaN.
func (t Type) SameNumber(a, b uint64) bool {
	return t.Order(a, b) == Equal || t.Order(a, a) == Unordered && t.Order(b, b) == Unordered
}

func orderOf[T cmp.Ordered](a, b T) Order {
	switch {
	case a < b:
		return Less
	case a > b:
		return Greater
	case a == b:
		return Equal
	default:
		return Unordered
	}
}

// Compare returns the kernel that tests whether Type.Order is among the given ones.
func Compare(wanted Order) Kernel {
	return func(t Types, a, b, _ uint64) (uint64, Undefined) {
		return FromBool(t.In.Order(a, b)&wanted != 0), Defined
	}
}

// compareSigned is Compare for two's complement numbers, whatever their type says.
func compareSigned(wanted Order) Kernel {
	return func(t Types, a, b, _ uint64) (uint64, Undefined) {
		return FromBool(orderOf(t.In.Signed(a), t.In.Signed(b))&wanted != 0), Defined
	}
}

// compareUnsigned is Compare for unsigned numbers, whatever their type says.
func compareUnsigned(wanted Order) Kernel {
	return func(_ Types, a, b, _ uint64) (uint64, Undefined) {
		return FromBool(orderOf(a, b)&wanted != 0), Defined
	}
}

// The kernels of arith.cmpi and arith.cmpf, indexed by the number of the predicate.
var (
	CmpI = [...]Kernel{
		compareUnsigned(Equal), compareUnsigned(Less | Greater),
		compareSigned(Less), compareSigned(Less | Equal), compareSigned(Greater), compareSigned(Greater | Equal),
		compareUnsigned(Less), compareUnsigned(Less | Equal), compareUnsigned(Greater),
		compareUnsigned(Greater | Equal),
	}
	CmpF = [...]Kernel{
		Compare(0),
		Compare(Equal), Compare(Greater), Compare(Greater | Equal), Compare(Less), Compare(Less | Equal),
		Compare(Less | Greater), Compare(^Unordered),
		Compare(Unordered | Equal), Compare(Unordered | Greater), Compare(^Less),
		Compare(Unordered | Less), Compare(^Greater),
		Compare(^Equal), Compare(Unordered),
		Compare(^Order(0)),
	}
)
