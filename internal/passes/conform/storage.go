package conform

import (
	"slices"

	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

// storageOf returns the signless integer that holds the bits of an element type, and any other type itself.
func storageOf(elem *ir.Type) *ir.Type {
	if stored := elem.Storage(); stored.IsInteger() && elem != tosa.MXInt8 {
		return ir.Integer(stored.Width(), ir.Signless)
	}
	return elem
}

func isUnsigned(v *ir.Value) bool { return v.Type().IsTensor() && v.Type().Scalar().Unsigned }

// toStorageTypes gives every tensor the signless type with the same bits. An operation that read those as
// unsigned is first spelled so that it need not.
func toStorageTypes(module *ir.Op, _ *passes.Context) error {
	var b ir.Builder
	for _, op := range slices.Collect(module.Nested()) {
		b.StandAt(op)
		if op.Def == quant.SCast && op.Type().IsTensor() {
			op.Redefine(tosa.Identity)
		}
		if !tosa.Is(op) {
			continue
		}
		if err := respellUnsigned(&b, op); err != nil {
			return err
		}
	}
	for _, v := range valuesIn(module) {
		stored := v.Type().WithElem(storageOf(v.Type().Elem()))
		if !v.Type().IsTensor() || stored == v.Type() {
			continue
		}
		if operator, fixed := neighboursOf(v); fixed == nil {
			v.SetType(stored)
		} else if operator != nil {
			return neededAs(fixed, v)
		}
	}
	for op := range module.Nested() {
		if tosa.Is(op) {
			storeAttributes(op)
		}
	}
	updateSignatures(module)
	return nil
}

func storeAttributes(op *ir.Op) {
	for slot := range op.Def.Attrs {
		if a := op.Attr(slot); a != nil && a.Type() != nil && storageOf(a.Type().Elem()) != a.Type().Elem() {
			op.SetAttr(slot, a.Reinterpreted(storageOf(a.Type().Elem())))
		}
	}
}

// respellUnsigned makes an operation give the same bits once its tensors are signless.
func respellUnsigned(b *ir.Builder, op *ir.Op) error {
	hasUnsigned := slices.ContainsFunc(append(op.Operands().Values(), op.Results()...), isUnsigned)
	switch numerics := tosa.NumericsOf(op); {
	case op.Def == tosa.Rescale:
		return respellRescale(b, tosa.RescaleOp{Op: op})
	case op.Def == tosa.Cast:
		return respellUnsignedCast(b, op)
	case !hasUnsigned, op.Def == tosa.Resize && tosa.ResizeOp{Op: op}.Mode() == tosa.NearestNeighbor:
	case numerics.IgnoresSigns && numerics.Precision == tosa.Exact:
	case numerics.Flow == tosa.Picks, tosa.Has(op, tosa.Comparing|tosa.Locating), hasByteZeroPoints(op):
		centre(b, op)
	default:
		return refusal(op, "it computes on unsigned integers")
	}
	return nil
}

// hasByteZeroPoints reports whether each unsigned tensor of op has 8 bits and a zero point.
func hasByteZeroPoints(op *ir.Op) bool {
	var relative []*ir.Value
	switch {
	case op.Def == tosa.AvgPool2D, op.Def == tosa.Negate:
		relative = append(op.Operands().Values(), op.Result(0))
	case op.Def == tosa.MatMul:
		relative = op.Operands().Values()
	case tosa.NumericsOf(op).Precision == tosa.WindowedSum:
		conv := tosa.Convolution{Op: op}
		relative = []*ir.Value{conv.Input(), conv.Weight(), conv.InputZP(), conv.WeightZP()}
	}
	return !slices.ContainsFunc(append(op.Operands().Values(), op.Results()...), func(v *ir.Value) bool {
		return isUnsigned(v) && (v.Type().Scalar().Width != ir.I8.Width() || !slices.Contains(relative, v))
	})
}

// centre moves the unsigned tensors of op into the signed range, and its result back. That keeps their order, and
// their distance from their zero points, which move with them.
func centre(b *ir.Builder, op *ir.Op) {
	for i, v := range op.Operands().Values() {
		if isUnsigned(v) {
			op.SetOperand(i, flipped(b, v))
		}
	}
	if op.Def == tosa.Clamp {
		for _, name := range [...]string{"min_val", "max_val"} {
			bound := op.Named(name)
			op.SetNamed(name, ir.Number(bound.Type(), bound.Bits()^topBit(bound.Type())))
		}
	}
	if isUnsigned(op.Result(0)) && !tosa.Has(op, tosa.Locating) {
		flipResult(b, op)
	}
}

func topBit(t *ir.Type) uint64 { return 1 << (t.Scalar().Width - 1) }

// flipped returns v with the top bit of each element inverted.
func flipped(b *ir.Builder, v *ir.Value) *ir.Value {
	t := v.Type()
	if elements := v.Constant().Elements(); elements != nil {
		return tosa.NewConst(b, converted(elements, t.Storage(), func(n int64) int64 { return n ^ int64(topBit(t)) }))
	}
	return b.Value(tosa.BitwiseXor, t, v, splatFor(b, t, topBit(t)))
}

func flipResult(b *ir.Builder, op *ir.Op) {
	adaptResult(b, op, op.Type(), func(v *ir.Value) *ir.Value { return flipped(b, v) })
}

// adaptResult changes the type of the result of op. The users get the value that adapt builds from the result.
func adaptResult(b *ir.Builder, op *ir.Op, t *ir.Type, adapt func(*ir.Value) *ir.Value) {
	result := op.Result(0)
	uses := slices.Collect(result.Uses())
	result.SetType(t)
	previous := b.MoveTo(ir.After(op))
	defer b.MoveTo(previous)
	adapted := adapt(result)
	for _, use := range uses {
		use.Set(adapted)
	}
}

// splatFor makes a constant of one element that broadcasts to a type.
func splatFor(b *ir.Builder, t *ir.Type, bits uint64) *ir.Value {
	return tosa.NewConst(b, ir.Splat(ir.Tensor(slices.Repeat([]int64{1}, t.Rank()), t.Storage()), bits))
}

// respellRescale keeps the flags of a rescale where TOSA 1.0 allows them: on one side, and between 8 and 16 bits.
// Elsewhere it centres unsigned bytes.
func respellRescale(b *ir.Builder, r tosa.RescaleOp) error {
	if r.InputZPUnsigned() != r.InputUnsigned() || r.OutputZPUnsigned() != r.OutputUnsigned() {
		return refusal(r.Op, "a zero point is unsigned, and its tensor is not")
	}
	from, to, narrow := r.Input().Type().Scalar().Width, r.Type().Scalar().Width, ir.I16.Width()
	if r.InputUnsigned() && from == ir.I8.Width() && (r.OutputUnsigned() || to > narrow) {
		r.SetOperand(0, flipped(b, r.Input()))
		r.SetOperand(inputZPOperand, flipped(b, r.InputZP()))
		r.SetNamed("input_unsigned", ir.False)
	}
	if r.OutputUnsigned() && to == ir.I8.Width() && (r.InputUnsigned() || from > narrow) {
		r.SetOperand(outputZPOperand, flipped(b, r.OutputZP()))
		r.SetNamed("output_unsigned", ir.False)
		flipResult(b, r.Op)
	}
	return nil
}

// respellUnsignedCast goes by way of i32, which holds every unsigned number of up to 16 bits.
func respellUnsignedCast(b *ir.Builder, op *ir.Op) error {
	input, from, to := op.Operand(0), op.Operand(0).Type().Scalar(), op.Type().Scalar()
	extends := (from.Unsigned || tosa.CastsUnsigned(op)) && from.Width > 1 && (to.IsFloat() || to.Width > from.Width)
	saturates := from.IsFloat() && to.Unsigned
	op.SetNamed(tosa.InputUnsignedAttr, nil)
	switch {
	case extends && from.Width <= ir.I16.Width():
		wide := tosa.NewCast(b, input, ir.I32)
		op.SetOperand(0, b.Value(tosa.BitwiseAnd, wide.Type(), wide, splatFor(b, wide.Type(), from.MaxUnsigned())))
	case saturates && to.Width <= ir.I16.Width():
		op.SetOperand(0, limited(b, tosa.NewCast(b, input, ir.I32), 0, to.MaxUnsigned()))
	case extends, saturates:
		return refusal(op, "no signed type holds every unsigned number of its width")
	}
	return nil
}

// limited clamps a tensor of i32, for which TOSA has no clamp.
func limited(b *ir.Builder, v *ir.Value, low, high uint64) *ir.Value {
	t := v.Type()
	return b.Value(tosa.Minimum, t, b.Value(tosa.Maximum, t, v, splatFor(b, t, low)), splatFor(b, t, high))
}
