package tospirv

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

// The operations on i1. Read as signed, true is -1; a divisor can only be true, and a shift only false.
var (
	logicalAnd = direct(spirv.LogicalAnd)
	logicalOr  = direct(spirv.LogicalOr)
	logicalXor = direct(spirv.LogicalNotEqual)
)

func andNot(e emitter) error {
	return e.yield(e.and(e.operand(0), e.not(e.operand(1))))
}

func identity(e emitter) error { return e.yield(e.operand(0)) }

var integerRecipes = onElements(recipes{
	arith.AddI:  direct(spirv.IAdd).withWrapFlags().orOnBools(logicalXor),
	arith.SubI:  direct(spirv.ISub).withWrapFlags().orOnBools(logicalXor),
	arith.MulI:  direct(spirv.IMul).withWrapFlags().orOnBools(logicalAnd),
	arith.DivSI: both(signed, spirv.SDiv).orOnBools(logicalAnd),
	arith.DivUI: both(native, spirv.UDiv).orOnBools(logicalAnd),
	arith.RemSI: recipe(signedRemainder).orOnBools(andNot),
	arith.RemUI: both(native, spirv.UMod).orOnBools(andNot),
	arith.AndI:  direct(spirv.BitwiseAnd).orOnBools(logicalAnd),
	arith.OrI:   direct(spirv.BitwiseOr).orOnBools(logicalOr),
	arith.XOrI:  direct(spirv.BitwiseXor).orOnBools(logicalXor),
	arith.ShLI:  elementwise(readings{lowBits, unsigned}, spirv.ShiftLeftLogical).withWrapFlags().orOnBools(andNot),
	arith.ShRSI: elementwise(readings{signed, unsigned}, spirv.ShiftRightArithmetic).orOnBools(identity),
	arith.ShRUI: both(unsigned, spirv.ShiftRightLogical).orOnBools(andNot),
	arith.MaxSI: both(signed, spirv.CLSMax, spirv.GLSMax).orOnBools(logicalAnd),
	arith.MinSI: both(signed, spirv.CLSMin, spirv.GLSMin).orOnBools(logicalOr),
	arith.MaxUI: both(unsigned, spirv.CLUMax, spirv.GLUMax).orOnBools(logicalOr),
	arith.MinUI: both(unsigned, spirv.CLUMin, spirv.GLUMin).orOnBools(logicalAnd),

	arith.CeilDivSI:  roundedQuotient(signed, up).orOnBools(logicalAnd),
	arith.CeilDivUI:  roundedQuotient(unsigned, up).orOnBools(logicalAnd),
	arith.FloorDivSI: roundedQuotient(signed, down).orOnBools(logicalAnd),

	arith.AddUIExtended: recipe(addWithCarry).orOnBools(addBoolsWithCarry),
	arith.SubUIExtended: recipe(subtractWithBorrow).orOnBools(subtractBoolsWithBorrow),
	arith.MulSIExtended: wideProduct(signed, spirv.SMulExtended).orOnBools(wideProductOfBools),
	arith.MulUIExtended: wideProduct(unsigned, spirv.UMulExtended).orOnBools(wideProductOfBools),
	arith.CmpI:          func(e emitter) error { return integerComparisons[arith.IntPredicateOf(e.op)](e) },
})

var integerComparisons = [...]recipe{
	arith.EQ:  both(unsigned, spirv.IEqual).orOnBools(direct(spirv.LogicalEqual)),
	arith.NE:  both(unsigned, spirv.INotEqual).orOnBools(logicalXor),
	arith.SLT: both(signed, spirv.SLessThan),
	arith.SLE: both(signed, spirv.SLessThanEqual),
	arith.SGT: both(signed, spirv.SGreaterThan),
	arith.SGE: both(signed, spirv.SGreaterThanEqual),
	arith.ULT: both(native, spirv.ULessThan),
	arith.ULE: both(native, spirv.ULessThanEqual),
	arith.UGT: both(native, spirv.UGreaterThan),
	arith.UGE: both(native, spirv.UGreaterThanEqual),
}

func (e emitter) isNegative(n *ir.Value) *ir.Value {
	return e.test(spirv.SLessThan, n, e.integer(n.Type(), 0))
}

func (e emitter) isNotNegative(n *ir.Value) *ir.Value {
	return e.test(spirv.SGreaterThanEqual, n, e.integer(n.Type(), 0))
}

func (e emitter) isOdd(n *ir.Value) *ir.Value {
	one := e.integer(n.Type(), 1)
	return e.test(spirv.IEqual, e.apply(spirv.BitwiseAnd, n, one), one)
}

// signedRemainder works on magnitudes, since Vulkan leaves SRem of a negative number undefined.
func signedRemainder(e emitter) error {
	abs := e.choose(spirv.GLSAbs, spirv.CLSAbs)
	lhs, rhs := e.read(0, signed), e.read(1, signed)
	remainder := e.apply(spirv.UMod, e.apply(abs, lhs), e.apply(abs, rhs))
	return e.yield(e.pick(e.isNotNegative(lhs), remainder, e.apply(spirv.SNegate, remainder)))
}

// direction is the step from a truncated quotient to a rounded one.
type direction int

const (
	up   direction = 1
	down direction = -1
)

// roundedQuotient steps on from a quotient that was truncated the other way.
func roundedQuotient(how reading, to direction) recipe {
	divide, fellShort := spirv.UDiv, emitter.isNotNegative
	if how == signed {
		divide = spirv.SDiv
	}
	if to == down {
		fellShort = emitter.isNegative
	}
	return func(e emitter) error {
		lhs, rhs := e.read(0, how), e.read(1, how)
		quotient := e.apply(divide, lhs, rhs)
		steps := e.test(spirv.INotEqual, e.apply(spirv.IMul, quotient, rhs), lhs)
		if how == signed {
			steps = e.and(steps, fellShort(e, e.apply(spirv.BitwiseXor, lhs, rhs)))
		}
		return e.yield(e.pick(steps, e.apply(spirv.IAdd, quotient, e.integer(e.typ, int(to))), quotient))
	}
}

// halves makes an instruction that gives a pair, and takes that apart.
func (e emitter) halves(def *ir.OpDef) (low, high *ir.Value) {
	pair := e.Value(def, spirv.Pair(e.typ), e.operand(0), e.operand(1))
	return spirv.NewExtract(&e.Builder, pair, 0), spirv.NewExtract(&e.Builder, pair, 1)
}

func addWithCarry(e emitter) error {
	if e.isEmulated(0) {
		sum := e.apply(spirv.IAdd, e.read(0, unsigned), e.read(1, unsigned))
		return e.yield(sum, e.test(spirv.UGreaterThanEqual, sum, e.integer(e.typ, 1<<e.widthOf(0))))
	}
	sum, carry := e.halves(spirv.IAddCarry)
	return e.yield(sum, e.test(spirv.IEqual, carry, e.integer(e.typ, 1)))
}

func addBoolsWithCarry(e emitter) error {
	return e.yield(e.apply(spirv.LogicalNotEqual, e.operands()...), e.apply(spirv.LogicalAnd, e.operands()...))
}

func subtractWithBorrow(e emitter) error {
	if e.isEmulated(0) {
		lhs, rhs := e.read(0, unsigned), e.read(1, unsigned)
		return e.yield(e.apply(spirv.ISub, lhs, rhs), e.test(spirv.ULessThan, lhs, rhs))
	}
	difference, borrow := e.halves(spirv.ISubBorrow)
	return e.yield(difference, e.test(spirv.IEqual, borrow, e.integer(e.typ, 1)))
}

func subtractBoolsWithBorrow(e emitter) error {
	return e.yield(e.apply(spirv.LogicalNotEqual, e.operands()...),
		e.apply(spirv.LogicalAnd, e.not(e.operand(0)), e.operand(1)))
}

func wideProduct(how reading, def *ir.OpDef) recipe {
	return func(e emitter) error {
		if !e.isEmulated(0) {
			return e.yield(e.halves(def))
		}
		// Both halves fit in the word that holds an emulated number.
		product := e.apply(spirv.IMul, e.read(0, how), e.read(1, how))
		return e.yield(product, e.apply(spirv.ShiftRightLogical, product, e.integer(e.typ, e.widthOf(0))))
	}
}

func wideProductOfBools(e emitter) error {
	return e.yield(e.apply(spirv.LogicalAnd, e.operands()...), e.bits(e.typ, 0))
}
