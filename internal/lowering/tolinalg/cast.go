package tolinalg

import (
	gomath "math"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/math"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
)

func castInteger(p point) *ir.Value {
	x := p.args[0]
	p.unsigned = p.unsigned || tosa.CastsUnsigned(p.op)
	switch {
	case p.out.IsFloat():
		if p.unsigned && p.in != ir.I1 {
			x = builtin.NewCast(p.Builder, x, p.in) // changes nothing, but mlir-opt's output has it
		}
		return p.Convert(emit.BySign(p.unsigned, arith.SIToFP, arith.UIToFP), x, p.out)
	case p.out == ir.I1 && p.in != ir.I1:
		return p.CmpI(arith.NE, x, p.Int(p.in, 0))
	default:
		return p.Resize(x, p.out, p.unsigned)
	}
}

func castFloat(p point) *ir.Value {
	x := p.args[0]
	switch {
	case p.out == ir.I1:
		return p.CmpF(arith.UnorderedNE, x, p.Float(p.in, 0))
	case !p.out.IsFloat():
		return roundToInteger(p.Emitter, x, p.out, emit.IsUnsigned(p.op.Type()))
	case p.in != p.out && p.in.Width() == p.out.Width():
		x = p.Resize(x, ir.F32, false) // arith has no cast between formats of one width
	}
	return p.Resize(x, p.out, false)
}

// roundToInteger rounds to nearest and saturates. Converting a float that
// is out of range gives poison, so the limits are tested on the float's side.
func roundToInteger(b emit.Emitter, x *ir.Value, to *ir.Type, unsigned bool) *ir.Value {
	least, greatest := emit.Range(to, unsigned)
	convert, bits := arith.FPToSI, to.Width()-1
	if unsigned {
		convert, bits = arith.FPToUI, to.Width()
	}
	beyond, format := gomath.Ldexp(1, bits), x.Type().Scalar().Format
	onlyInfinityOverflows := beyond > format.Decode(format.Largest())
	if onlyInfinityOverflows && !format.HasInfinity() {
		return roundToInteger(b, b.Resize(x, ir.F32, false), to, unsigned)
	}
	t, whole := x.Type(), b.Op(math.RoundEven, x)
	switch {
	case onlyInfinityOverflows && !unsigned:
		converted := b.Convert(convert, whole, to)
		above, below := b.Float(t, gomath.Inf(1)), b.Float(t, gomath.Inf(-1))
		tooHigh := b.CmpF(arith.UnorderedEQ, whole, above)
		tooLow := b.CmpF(arith.UnorderedEQ, whole, below)
		low, high := b.Int(to, least), b.Int(to, greatest)
		return b.Select(tooLow, low, b.Select(tooHigh, high, converted))
	case bits <= format.FractionBits+1: // the float holds both limits exactly
		low, high := b.Float(t, float64(least)), b.Float(t, float64(greatest))
		return b.Convert(convert, b.Op(arith.MaximumF, b.Op(arith.MinimumF, whole, high), low), to)
	default:
		low, limit, high := b.Float(t, float64(least)), b.Float(t, beyond), b.Int(to, greatest)
		converted := b.Convert(convert, b.Op(arith.MaximumF, whole, low), to)
		return b.Select(b.CmpF(arith.UnorderedGE, whole, limit), high, converted)
	}
}
