package toarith

import (
	"errors"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/rewrite"
)

var errShapes = errors.New("its operands and its result must have one static shape, and signless integers of at most 64 bits")

// doubleRoundBit is where double rounding adds a half away from zero, for shifts that go beyond it.
const doubleRoundBit = 30

// scaling builds value × multiplier >> shift, rounded to nearest, on integers or vectors of them.
type scaling struct {
	emit.Emitter
	tosa.ApplyScaleOp
}

func lowerApplyScale(use32Bit bool) rewrite.Lowering {
	return func(c *rewrite.Converter, op *ir.Op) error {
		s := scaling{emit.On(&c.Builder), tosa.ApplyScaleOp{Op: op}}
		if s.Rounding() == tosa.InexactRound {
			return emit.ErrInexactRound
		}
		if !hasLowerableTypes(op) {
			return errShapes
		}
		var result *ir.Value
		if use32Bit && s.Input().Type().Elem().Width() <= 32 && s.Multiplier().Type().Elem().Width() <= 32 {
			result = s.inHalves()
		} else {
			result = s.inOneWord()
		}
		c.Replace(op, s.Resize(result, op.Type().Elem(), false))
		return nil
	}
}

func hasLowerableTypes(op *ir.Op) bool {
	result := op.Type()
	for i := range op.NumOperands() {
		t := op.Operand(i).Type()
		hasConstants := t.Elem().IsSignless() && arith.Filled(t, 0) != nil
		if !hasConstants || t.WithElem(result.Elem()) != result {
			return false
		}
	}
	return result.Elem().IsSignless()
}

func (s scaling) number(elem *ir.Type, n int64) *ir.Value { return s.Int(s.Type().WithElem(elem), n) }

// inOneWord holds the product in an i64.
func (s scaling) inOneWord() *ir.Value {
	b := s.Emitter
	zero := s.number(s.Input().Type().Elem(), 0)
	one := s.number(ir.I64, 1)
	lastSingle := s.number(ir.I32, doubleRoundBit+1)
	shift := b.Resize(s.Shift(), ir.I32, true)
	product := b.Op(arith.MulI, b.Resize(s.Input(), ir.I64, false), b.Resize(s.Multiplier(), ir.I64, false))
	wideShift := b.Resize(shift, ir.I64, true)
	product = b.Op(arith.AddI, product, b.Op(arith.ShRUI, b.Op(arith.ShLI, one, wideShift), one))
	if s.Rounding() == tosa.DoubleRound {
		up, down := s.number(ir.I64, 1<<doubleRoundBit), s.number(ir.I64, -1<<doubleRoundBit)
		twice := b.Op(arith.AddI, b.Select(b.CmpI(arith.SGE, s.Input(), zero), up, down), product)
		product = b.Select(b.CmpI(arith.SGT, shift, lastSingle), twice, product)
	}
	return b.Op(arith.ShRSI, product, wideShift)
}

// inHalves holds the product in two i32, and carries between them by hand.
func (s scaling) inHalves() *ir.Value {
	b := s.Emitter
	value := b.Resize(s.Input(), ir.I32, false)
	multiplier := b.Resize(s.Multiplier(), ir.I32, false)
	shift := b.Resize(s.Shift(), ir.I32, true)
	zero, one, two := s.number(ir.I32, 0), s.number(ir.I32, 1), s.number(ir.I32, 2)
	roundBit, width := s.number(ir.I32, doubleRoundBit), s.number(ir.I32, 32)
	product := b.Create(arith.MulSIExtended, ir.OperationState{
		Operands: []*ir.Value{value, multiplier}, Types: []*ir.Type{value.Type(), value.Type()},
	})
	low, high := product.Result(0), product.Result(1)

	dropsLow, roundsInHigh := b.CmpI(arith.SGE, shift, width), b.CmpI(arith.SGT, shift, width)
	highLeft, highRight := b.Op(arith.SubI, width, shift), b.Op(arith.SubI, shift, width)
	highLeft, highRight = b.Select(dropsLow, zero, highLeft), b.Select(dropsLow, highRight, zero)

	if s.Rounding() == tosa.DoubleRound {
		minusOne := s.number(ir.I32, -1)
		direction := b.Select(dropsLow, b.Select(b.CmpI(arith.SGE, value, zero), one, minusOne), zero)
		carry := b.Op(arith.ShRSI, b.Op(arith.AddI, b.Op(arith.ShRUI, low, roundBit), direction), two)
		low, high = b.Op(arith.AddI, low, b.Op(arith.ShLI, direction, roundBit)), b.Op(arith.AddI, high, carry)
	}

	halfOf := func(shift *ir.Value) *ir.Value { return b.Op(arith.ShLI, one, b.Op(arith.SubI, shift, one)) }
	rounded := b.Op(arith.AddI, low, b.Select(roundsInHigh, zero, halfOf(shift)))
	high = b.Op(arith.AddI, high, b.Resize(b.CmpI(arith.UGT, low, rounded), ir.I32, true))
	high = b.Op(arith.AddI, high, b.Select(roundsInHigh, halfOf(highRight), zero))

	high = b.Op(arith.ShRSI, b.Op(arith.ShLI, high, highLeft), highRight)
	result := b.Op(arith.AddI, b.Select(dropsLow, zero, b.Op(arith.ShRUI, rounded, shift)), high)
	// Without any shift, the above shifts by -1 and by 32. That is valid for a tosa.mul, which rounds
	// once. TOSA rounds twice only with a shift of 2 or more, so there it takes a constant to show a zero.
	if shifts, known := rangeOf(s.Shift()); known && shifts.holds(0) || !known && s.Rounding() == tosa.SingleRound {
		return b.Select(b.CmpI(arith.EQ, shift, zero), low, result)
	}
	return result
}
