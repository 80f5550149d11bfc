package loopops

import (
	"math"
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

func init() { emitters.Set(arith.Select, (*program).choose) }

// scalarOperation compiles a constant or a formula, if all its values are scalars.
func (p *program) scalarOperation(op *ir.Op) bool {
	types := slices.Concat(op.Operands().Types(), op.ResultTypes())
	if op.NumResults() == 0 || slices.ContainsFunc(types, func(t *ir.Type) bool { return !isScalar(t) }) {
		return false
	}
	if value := op.Result(0).Constant(); value.Is(ir.IntegerAttr) || value.Is(ir.FloatAttr) {
		p.register(op.Result(0)).bits = value.Bits()
		return true
	}
	in, out := p.used(op.Operands()), p.all(op.Results())
	if op.Def == builtin.UnrealizedCast && len(in) == 1 && len(out) == 1 &&
		!types[0].Scalar().IsFloat() && types[0].Scalar().Width == types[1].Scalar().Width {
		p.move(out, in)
		return true
	}
	formulas := interp.FormulasOf(op)
	if len(formulas) != len(out) || len(in) == 0 {
		return false
	}
	for i, formula := range formulas {
		p.formula(op, formula, scalar.Types{In: types[0].Scalar(), Out: op.Result(i).Type().Scalar()}, out[i], in)
	}
	return true
}

func (p *program) formula(op *ir.Op, f interp.Formula, types scalar.Types, out *register, in []*register) {
	a, b, c := in[0], in[min(1, len(in)-1)], in[len(in)-1]
	poisons := map[scalar.Undefined]interp.Cause{}
	compute := func() {
		var why scalar.Undefined
		out.bits, why = f.Kernel(types, a.bits, b.bits, c.bits)
		out.cause = max(a.cause, b.cause, c.cause)
		if why == scalar.Defined || out.cause != 0 {
			return
		}
		if !f.Poisons || why == scalar.DivisionByZero {
			p.at(op).Undefinedf("%s", why)
		}
		if poisons[why] == 0 {
			poisons[why] = p.at(op).NewCause(why.String())
		}
		out.cause = poisons[why]
	}
	p.emit(shortcut(op, out, a, b, compute))
	if hook := p.step.Machine().Rounding; hook != nil && types.Out.IsFloat() {
		if round := hook(op); round != nil {
			p.emit(func() { out.bits = round(out.bits, [...]uint64{a.bits, b.bits, c.bits}) })
		}
	}
}

// shortcut returns a direct instruction for the arithmetic in a network's inner loops, and the general one for
// anything else. A direct one falls back to the general one on a NaN, whose bits the kernel decides.
func shortcut(op *ir.Op, out, a, b *register, general instruction) instruction {
	t := op.Type()
	read := func(r *register) float32 { return math.Float32frombits(uint32(r.bits)) }
	write := func(x float32) {
		out.bits, out.cause = uint64(math.Float32bits(x)), max(a.cause, b.cause)
		if math.IsNaN(float64(x)) {
			general()
		}
	}
	// An operation that promises not to wrap around cannot do so with operands below this.
	safe, mask := uint64(math.MaxUint64), t.Scalar().MaxUnsigned()
	if (op.Def == arith.AddI || op.Def == arith.MulI) && (arith.HasFlag(op, "nsw") || arith.HasFlag(op, "nuw")) {
		safe = 1 << ((t.Width() - 1) / 2)
	}
	writeInteger := func(n uint64) {
		out.bits, out.cause = n&mask, max(a.cause, b.cause)
		if a.bits|b.bits >= safe {
			general()
		}
	}
	switch {
	case op.Def == arith.AddF && t == ir.F32 && arith.RoundsToNearestEven(op):
		return func() { write(read(a) + read(b)) }
	case op.Def == arith.MulF && t == ir.F32 && arith.RoundsToNearestEven(op):
		return func() { write(read(a) * read(b)) }
	case op.Def == arith.AddI:
		return func() { writeInteger(a.bits + b.bits) }
	case op.Def == arith.MulI:
		return func() { writeInteger(a.bits * b.bits) }
	case op.Def == arith.CmpI && arith.IntPredicateOf(op) == arith.SLT && op.Operand(0).Type() == ir.Index:
		return func() { out.bits, out.cause = scalar.FromBool(a.int() < b.int()), max(a.cause, b.cause) }
	default:
		return general
	}
}

// choose is a select on one condition, between values of any type.
func (p *program) choose(op *ir.Op) {
	if !isScalar(op.Operand(0).Type()) {
		p.handOver(op)
		return
	}
	in, out, isBoxed := p.used(op.Operands()), p.register(op.Result(0)), !isScalar(op.Type())
	p.emit(func() {
		if isBoxed {
			p.require(op, in[0])
		}
		*out = *in[2-in[0].bits]
		out.cause = max(out.cause, in[0].cause)
	})
}
