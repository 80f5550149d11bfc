package scalar

// Kernel computes one element from up to three others, and ignores the arguments
// that it has no use for. Where the result is undefined it says why, and still
// returns what hardware would most likely give.
type Kernel func(t Types, a, b, c uint64) (uint64, Undefined)

// Types are those of a kernel's first operand and of its result.
type Types struct{ In, Out Type }

// Same returns the types of a kernel whose result is like its operands.
func Same(t Type) Types { return Types{t, t} }

// Undefined is the reason why a result has no defined value.
type Undefined uint8

// The reasons. Defined is the absence of one.
const (
	Defined Undefined = iota
	DivisionByZero
	Overflow
	Inexact
	ShiftOutOfRange
	NaNToInteger
	FloatOutOfRange
	NegativeMultiplier
	ScaleShiftOutOfRange
	TooLargeToScale
	SteepTable
	PowerOutOfDomain
	OutOfDomain
)

var reasons = [...]string{
	OutOfDomain:          "the operand is outside the domain of the function",
	Defined:              "the result is defined",
	DivisionByZero:       "division by zero",
	Overflow:             "integer overflow",
	Inexact:              "it is marked exact, and leaves a remainder",
	ShiftOutOfRange:      "the shift is out of range",
	NaNToInteger:         "NaN has no integer value",
	FloatOutOfRange:      "the float is out of the integer's range",
	NegativeMultiplier:   "the multiplier is negative",
	ScaleShiftOutOfRange: "the shift is not between 2 and 62",
	TooLargeToScale:      "the value has more bits than the shift",
	SteepTable:           "two neighbours in the table differ by more than 16 bits hold",
	PowerOutOfDomain:     "a power needs finite operands, a base that is not negative, and a positive exponent for base 0",
}

func (u Undefined) String() string { return reasons[u] }

// when returns u if the condition holds.
func (u Undefined) when(condition bool) Undefined {
	if condition {
		return u
	}
	return Defined
}

// FromBool returns the element of type i1 for b.
func FromBool(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// Select gives b where a is true, and otherwise c.
func Select(_ Types, a, b, c uint64) (uint64, Undefined) {
	if a != 0 {
		return b, Defined
	}
	return c, Defined
}

// byKind returns the kernel that is one for integers and another for floats.
func byKind(integer, float Kernel) Kernel {
	return func(t Types, a, b, c uint64) (uint64, Undefined) {
		if t.In.IsFloat() {
			return float(t, a, b, c)
		}
		return integer(t, a, b, c)
	}
}
