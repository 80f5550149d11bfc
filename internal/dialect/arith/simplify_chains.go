package arith

import (
	"math/big"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// offset is an addition or subtraction with one constant, as xSign*x + cSign*c.
type offset struct {
	x            *ir.Value
	c            *ir.Attr
	xSign, cSign int64
}

func offsetOf(op *ir.Op) (offset, bool) {
	if op == nil || op.Def != AddI && op.Def != SubI {
		return offset{}, false
	}
	switch lhs, rhs := op.Operand(0).Constant(), op.Operand(1).Constant(); {
	case rhs.Is(ir.IntegerAttr) && op.Def == AddI:
		return offset{op.Operand(0), rhs, 1, 1}, true
	case rhs.Is(ir.IntegerAttr):
		return offset{op.Operand(0), rhs, 1, -1}, true
	case lhs.Is(ir.IntegerAttr) && op.Def == SubI:
		return offset{op.Operand(1), lhs, -1, 1}, true
	default:
		return offset{}, false
	}
}

// gatherConstants makes one operation of two that each add or subtract with a constant.
func gatherConstants(rw *rewrite.Rewriter, op *ir.Op) bool {
	outer, ok := offsetOf(op)
	if !ok {
		return false
	}
	first := outer.x.Op()
	inner, ok := offsetOf(first)
	if !ok {
		return false
	}
	def, sign := AddI, int64(1)
	if outer.xSign == 1 && inner.xSign == 1 && outer.cSign == -1 && inner.cSign == -1 {
		def, sign = SubI, -1
	}
	c, flags := gather(op, first, inner.c, outer.c, func(c, d *big.Int) *big.Int {
		return c.Add(c.Mul(c, big.NewInt(sign*outer.xSign*inner.cSign)), d.Mul(d, big.NewInt(sign*outer.cSign)))
	})
	operands := []*ir.Value{inner.x, NewConstant(&rw.Builder, c)}
	if outer.xSign != inner.xSign {
		def, operands = SubI, []*ir.Value{operands[1], inner.x}
	}
	rw.Replace(op, rw.ValueWith(def, op.Type(), operands, ir.With(overflowName, flags)))
	return true
}

// gatherFactors rewrites (x * c) * d to x * (c*d).
func gatherFactors(rw *rewrite.Rewriter, op *ir.Op) bool {
	inner, ok := op.Operand(0).DefinedBy(MulI)
	if !ok {
		return false
	}
	c, d := inner.Operand(1).Constant(), op.Operand(1).Constant()
	if !c.Is(ir.IntegerAttr) || !d.Is(ir.IntegerAttr) {
		return false
	}
	product, flags := gather(op, inner, c, d, func(c, d *big.Int) *big.Int { return c.Mul(c, d) })
	rw.Replace(op, rw.ValueWith(MulI, op.Type(), []*ir.Value{inner.Operand(0), NewConstant(&rw.Builder, product)},
		ir.With(overflowName, flags)))
	return true
}

// gather combines the constants of two operations. Of the flags that both have, it
// keeps those that are still true: a constant that wraps around would break the promise.
func gather(op, inner *ir.Op, c, d *ir.Attr, combine func(c, d *big.Int) *big.Int) (combined, flags *ir.Attr) {
	t, bits := op.Type().Scalar(), sharedFlags(op, inner)
	signed := combine(big.NewInt(t.Signed(c.Bits())), big.NewInt(t.Signed(d.Bits())))
	unsigned := combine(new(big.Int).SetUint64(c.Bits()), new(big.Int).SetUint64(d.Bits()))
	wrapped := new(big.Int).And(unsigned, new(big.Int).SetUint64(t.MaxUnsigned()))
	if signed.Cmp(big.NewInt(t.Signed(wrapped.Uint64()))) != 0 {
		bits &^= overflow.bitsOfWord("nsw")
	}
	if unsigned.Cmp(wrapped) != 0 {
		bits &^= overflow.bitsOfWord("nuw")
	}
	return ir.Number(op.Type(), wrapped.Uint64()), overflow.attr(bits)
}

func sharedFlags(a, b *ir.Op) uint {
	return overflow.bits(a.Attr(flagsSlot)) & overflow.bits(b.Attr(flagsSlot))
}

// cancelMinuend rewrites (x - y) - x to 0 - y.
func cancelMinuend(rw *rewrite.Rewriter, op *ir.Op) bool {
	if inputOf(op.Operand(0), SubI) != op.Operand(1) || Filled(op.Type(), 0) == nil {
		return false
	}
	inner := op.Operand(0).Op()
	operands := []*ir.Value{NewZero(&rw.Builder, op.Type()), inner.Operand(1)}
	rw.Replace(op, rw.ValueWith(SubI, op.Type(), operands,
		ir.With(overflowName, overflow.attr(sharedFlags(op, inner)))))
	return true
}
