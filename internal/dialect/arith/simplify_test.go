package arith

import (
	"math"
	"testing"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/scalar"
)

// Types of eight bits let a test try every input.
const everyByte = 1 << 8

var (
	f8     = ir.FloatOf(scalar.F8E5M2)
	driver = rewrite.NewGreedy(patterns)
)

// compute evaluates v for one value of the function's argument.
func compute(v *ir.Value, input uint64) (bits uint64, defined bool) {
	op := v.Op()
	if op == nil {
		return input, true
	} else if op.Def == Constant {
		return v.Constant().Bits(), true
	}
	var operands [3]uint64
	for i := range op.NumOperands() {
		operands[i], defined = compute(op.Operand(i), input)
		if !defined {
			return 0, false
		}
	}
	bits, why := Kernel(op)(scalar.Types{In: op.Operand(0).Type().Scalar(), Out: v.Type().Scalar()},
		operands[0], operands[1], operands[2])
	return bits, why == scalar.Defined
}

// checkSimplified tests that simplifying an expression changes none of its defined values.
func checkSimplified(t *testing.T, input *ir.Type, expression func(b *ir.Builder, x *ir.Value) *ir.Value) {
	t.Helper()
	var b ir.Builder
	function := b.Create(fn.Func, ir.OperationState{})
	body := b.NewBlock(function.Region(0), input)
	b.MoveTo(ir.AtEnd(body))
	original := expression(&b, body.Arg(0))
	name := original.Op().Name()
	result := b.Statement(fn.Return, original)

	want := map[uint64]uint64{}
	for x := range uint64(everyByte) {
		if bits, defined := compute(original, x); defined {
			want[x] = bits
		}
	}
	driver.Apply(function)
	s := original.Type().Scalar()
	for x, bits := range want {
		got, defined := compute(result.Operand(0), x)
		if bothNaN := s.IsFloat() && isNaN(s, got) && isNaN(s, bits); !defined || got != bits && !bothNaN {
			t.Fatalf("%s gave %#x for input %#x, and gives %#x once simplified", name, bits, x, got)
		}
	}
}

func binaryOps(operands *ir.TypeConstraint) (defs []*ir.OpDef) {
	for _, def := range ir.Definitions() {
		if laws[def] != nil && len(def.Operands) == 2 && def.Results[0].Type == operands {
			defs = append(defs, def)
		}
	}
	return defs
}

func TestIntegerChainsKeepTheirValues(t *testing.T) {
	defs, numbers := binaryOps(IntegerLike), []int64{0, 1, -1, 5, math.MaxInt8, math.MinInt8}
	for _, inner := range defs {
		for _, outer := range defs {
			for i, c := range numbers {
				checkSimplified(t, ir.I8, func(b *ir.Builder, x *ir.Value) *ir.Value {
					return New(b, outer, New(b, inner, x, NewInt(b, ir.I8, c)),
						NewInt(b, ir.I8, numbers[(i+1)%len(numbers)]))
				})
				checkSimplified(t, ir.I8, func(b *ir.Builder, x *ir.Value) *ir.Value {
					return New(b, outer, x, New(b, inner, NewInt(b, ir.I8, c), x))
				})
			}
		}
	}
}

func TestFloatIdentitiesKeepTheirValues(t *testing.T) {
	for _, def := range binaryOps(FloatLike) {
		for _, c := range []float64{0, math.Copysign(0, -1), 1, math.Inf(1), math.Inf(-1), math.NaN()} {
			checkSimplified(t, f8, func(b *ir.Builder, x *ir.Value) *ir.Value {
				return New(b, def, NewFloat(b, f8, c), x)
			})
			checkSimplified(t, f8, func(b *ir.Builder, x *ir.Value) *ir.Value {
				return New(b, def, x, NewFloat(b, f8, c))
			})
		}
	}
}

func TestComparisonsOfConvertedIntegersKeepTheirValues(t *testing.T) {
	for p := AlwaysFalse; p <= AlwaysTrue; p++ {
		for _, convert := range []*ir.OpDef{SIToFP, UIToFP} {
			for _, float := range []*ir.Type{ir.F32, f8} {
				for _, c := range []float64{-200, -128, -2.5, -0.5, 0, 0.5, 3, 7, 10, 127,
					127.5, 128, 255, 256, 512, math.Inf(1), math.NaN()} {
					checkSimplified(t, ir.I8, func(b *ir.Builder, x *ir.Value) *ir.Value {
						return NewCmpF(b, p, NewCast(b, convert, x, float), NewFloat(b, float, c))
					})
				}
			}
		}
	}
}
