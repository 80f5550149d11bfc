package tosa

import "tosa-opt/internal/ir"

// Numerics says how the elements of an operator's results follow from those of its operands.
type Numerics struct {
	Flow Flow
	// moved lists the operand slots whose elements an operator that Moves puts in its result.
	moved     []int
	Precision Precision
	Jumps     Jumps
	// IgnoresSigns is set if it gives the same bits for signed and unsigned integers.
	IgnoresSigns bool
}

// Flow is what becomes of the elements of the operands.
type Flow uint8

// The flows.
const (
	Computes Flow = iota + 1
	Picks         // each element of the result is one of theirs, chosen by value
	Moves         // each is one of theirs, chosen by place
	Holds         // whole tensors pass unchanged: through a constant, a variable or a region
)

// Precision is the class of the specification's rule for how far a float result may be off.
type Precision uint8

// The classes.
const (
	Exact       Precision = iota + 1
	EitherZero            // exact, except that a zero may have either sign
	Rounded               // one product, quotient or root
	TwoTermSum            // one addition, which may be part of a longer sum
	Elementary            // exp and its kin
	ThroughZero           // such a function that passes through zero, where only an absolute error can be asked
	LongSum
	WindowedSum // a convolution, which may also multiply by its padding
	BlockSum    // a sum of blocks with their own scales
	Mean
	Product
	Fourier
	Blend // exact, unless it interpolates
)

// Jumps says whether the result of an operator is discontinuous, because it rounds or decides.
type Jumps uint8

// The answers.
const (
	smooth Jumps = iota + 1
	OnIntegers
	Always
)

// signs is how an operator reads integers.
type signs bool

const bySign, signBlind signs = false, true

func computes(precision Precision, jumps Jumps, blind signs) Numerics {
	return Numerics{Flow: Computes, Precision: precision, Jumps: jumps, IgnoresSigns: bool(blind)}
}

func picks(precision Precision, blind signs) Numerics {
	return Numerics{Flow: Picks, Precision: precision, Jumps: smooth, IgnoresSigns: bool(blind)}
}

func moves(slots ...int) Numerics {
	return Numerics{Flow: Moves, moved: slots, Precision: Exact, Jumps: smooth, IgnoresSigns: true}
}

var holds = Numerics{Flow: Holds, Precision: Exact, Jumps: smooth, IgnoresSigns: true}

// NumericsOf returns those of an operator. For any other operation, all fields are zero.
func NumericsOf(op *ir.Op) *Numerics { return &OperatorOf(op.Def).Numerics }

// MovedOperands returns the operands whose elements make up the result of op, if it only moves data.
func MovedOperands(op *ir.Op) (moved []*ir.Value) {
	for _, slot := range NumericsOf(op).moved {
		moved = append(moved, op.OperandSegment(slot).Values()...)
	}
	return moved
}
