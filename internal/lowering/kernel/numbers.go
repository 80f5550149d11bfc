package kernel

import (
	"fmt"
	gomath "math"
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/index"
	"tosa-opt/internal/dialect/math"
	"tosa-opt/internal/ir"
)

// This file gives the operations of arith and math their meaning on nodes. A narrow integer is held
// sign-extended, which keeps both its signed and its unsigned order. A narrow float is held as an equal f32.

const wordBits = 32

// RegisterType returns the type of the nodes that hold numbers of type t, or nil if none can.
func RegisterType(t *ir.Type) *ir.Type {
	t = t.Storage()
	switch {
	case t == ir.F32 || t == ir.F16 || t == ir.BF16:
		return ir.F32
	case !t.IsIntOrIndex() || !t.IsNumber():
		return nil
	case t.Width() == 1:
		return ir.I1
	case widthOf(t) <= wordBits:
		return ir.I32
	default:
		return ir.I64
	}
}

// widthOf returns the bits of a number in a kernel, where an index is a word.
func widthOf(t *ir.Type) int {
	if t == ir.Index {
		return wordBits
	}
	return t.Storage().Width()
}

// Constant returns the number of type t with the given bits.
func (g *Graph) Constant(t *ir.Type, bits uint64) *Node {
	if t.Storage().IsFloat() {
		return g.float(t.Scalar().Float(bits))
	}
	return g.constant(RegisterType(t), uint64(t.Scalar().Signed(bits)))
}

// wrap extends the sign of an integer of type t whose upper bits are junk.
func (g *Graph) wrap(x *Node, t *ir.Type) *Node {
	spare := int64(x.typ.Width() - widthOf(t))
	if spare == 0 {
		return x
	}
	return g.opImm(arith.ShRSI, g.opImm(arith.ShLI, x, spare), spare)
}

// unsigned clears the upper bits of an integer of type t.
func (g *Graph) unsigned(x *Node, t *ir.Type) *Node {
	if widthOf(t) == x.typ.Width() {
		return x
	}
	return g.opImm(arith.AndI, x, 1<<widthOf(t)-1)
}

// resize converts between the three types of integer nodes.
func (g *Graph) resize(x *Node, to *ir.Type, extend *ir.OpDef) *Node {
	switch {
	case x.typ == to:
		return x
	case x.kind == pair:
		return g.resize(x.low(), to, extend)
	case x.typ.Width() > to.Width():
		return g.cast(arith.TruncI, x, to)
	case to == ir.I64 && !g.hasInt64:
		low := g.resize(x, ir.I32, extend)
		if extend == arith.ExtUI {
			return g.pair(low, g.word(0))
		}
		return g.pair(low, g.opImm(arith.ShRSI, low, wordBits-1))
	default:
		return g.cast(extend, x, to)
	}
}

// The operations that need more than their own instruction.
var (
	overflowing = []*ir.OpDef{arith.AddI, arith.SubI, arith.MulI, arith.ShLI, math.AbsI}
	// readingUnsigned need the upper bits of their operands clear.
	readingUnsigned = []*ir.OpDef{arith.DivUI, arith.RemUI, arith.CeilDivUI, arith.ShRUI, math.CtPop}
	// exactOnFloats give a number of their operands' type, which needs no rounding.
	exactOnFloats = []*ir.OpDef{
		arith.NegF, arith.MaximumF, arith.MinimumF, math.AbsF, math.Ceil, math.Floor, math.RoundEven,
	}
)

// Apply computes a scalar operation of one result on nodes, or says why it cannot.
func (g *Graph) Apply(op *ir.Op, args []*Node) (*Node, error) {
	to := op.Type()
	if op.Def == arith.Constant {
		return g.applyConstant(op.Attr(0), to)
	}
	if len(args) == 0 || len(args) > len(identity{}.args) || !arith.RoundsToNearestEven(op) {
		return nil, errUnknown(op)
	}
	x, from := args[0], op.Operand(0).Type()
	isFloatToPair := to.IsInteger() && from.IsFloat() && widthOf(to) > wordBits && !g.hasInt64
	if isFloatToPair || x.kind == pair && !worksOnPairs(op.Def) {
		return nil, fmt.Errorf("'%s' on 64 bits needs the Int64 capability, which the target lacks", op.Name())
	}
	switch op.Def {
	case arith.Select:
		return g.Select(x, args[1], args[2]), nil
	case arith.CmpI:
		return g.compare(arith.IntPredicateOf(op), x, args[1]), nil
	case arith.CmpF:
		return g.compareFloats(arith.FloatPredicateOf(op), x, args[1]), nil
	case index.Mul:
		return g.op(arith.MulI, args...), nil
	case index.RemU:
		return g.op(arith.RemUI, args...), nil
	}
	if cast := g.convert(op.Def, x, from, to); cast != nil {
		return cast, nil
	}
	switch {
	case from != to || !hasCode(op.Def, to):
		return nil, errUnknown(op)
	case to.IsFloat():
		return g.applyToFloats(op.Def, args, to), nil
	default:
		return g.applyToIntegers(op.Def, args, to), nil
	}
}

func (g *Graph) applyConstant(value *ir.Attr, t *ir.Type) (*Node, error) {
	if t == ir.Index && value.Int() != int64(int32(value.Int())) {
		return nil, fmt.Errorf("an index has %d bits in a kernel, and %d does not fit", wordBits, value.Int())
	}
	return g.Constant(t, value.Bits()), nil
}

// hasCode reports whether a kernel can compute an operation whose operands and result have type t.
func hasCode(def *ir.OpDef, t *ir.Type) bool {
	switch def {
	case math.Cttz:
		return false
	case arith.FlushDenormals: // a narrower float is held in an f32, where it is normal
		return t == ir.F32
	default:
		return def.Dialect == arith.AddI.Dialect || def.Dialect == math.Exp.Dialect
	}
}

func errUnknown(op *ir.Op) error { return fmt.Errorf("a kernel has no code for '%s'", op.Name()) }

// convert returns nil unless the operation is a cast.
func (g *Graph) convert(def *ir.OpDef, x *Node, from, to *ir.Type) *Node {
	switch def {
	case builtin.UnrealizedCast:
		if widthOf(from) != widthOf(to) || from.Storage().IsFloat() || to.Storage().IsFloat() {
			return nil
		}
		return x
	case arith.ExtSI, arith.ExtUI, arith.TruncI, arith.IndexCast, arith.IndexCastUI:
		switch {
		case widthOf(to) <= widthOf(from):
			return g.wrap(g.resize(x, RegisterType(to), arith.ExtSI), to)
		case def == arith.ExtUI || def == arith.IndexCastUI:
			return g.resize(g.unsigned(x, from), RegisterType(to), arith.ExtUI)
		default:
			return g.resize(x, RegisterType(to), arith.ExtSI)
		}
	case arith.SIToFP:
		return g.toFloat(def, x, from, to)
	case arith.UIToFP:
		return g.toFloat(def, g.unsigned(x, from), from, to)
	case arith.FPToSI, arith.FPToUI:
		return g.wrap(g.cast(def, x, RegisterType(to)), to)
	case arith.ExtF:
		return x
	case arith.TruncF:
		return g.round(x, to)
	default:
		return nil
	}
}

func (g *Graph) toFloat(def *ir.OpDef, x *Node, from, to *ir.Type) *Node {
	const exactBits = 24 // of an f32
	float := g.cast(def, x, ir.F32)
	if to != ir.BF16 { // an f16 overflows before an f32 rounds
		return g.round(float, to)
	}
	// Rounding to f32 and then to bf16 could make a tie where there is none. So a long integer is first rounded to odd:
	// its low bits are cleared, and the lowest that stays is set if any of them was. That converts exactly.
	const step = 14
	magnitude := g.op(math.AbsF, float)
	for cut := step; cut-step+exactBits < widthOf(from); cut += step {
		lowBits := int64(1)<<cut - 1
		carry := g.opImm(arith.AddI, g.opImm(arith.AndI, x, lowBits), lowBits)
		odd := g.opImm(arith.AndI, g.op(arith.OrI, x, carry), ^lowBits)
		isShort := g.less(magnitude, g.float(gomath.Ldexp(1, cut-step+exactBits)))
		float = g.Select(isShort, float, g.cast(def, odd, ir.F32))
	}
	return g.round(float, to)
}

func (g *Graph) applyToIntegers(def *ir.OpDef, args []*Node, t *ir.Type) *Node {
	switch {
	case def == math.Ctlz:
		spare := int64(args[0].typ.Width() - widthOf(t))
		return g.opImm(arith.SubI, g.op(def, g.unsigned(args[0], t)), spare)
	case slices.Contains(readingUnsigned, def):
		cleared := make([]*Node, len(args))
		for i, arg := range args {
			cleared[i] = g.unsigned(arg, t)
		}
		return g.wrap(g.op(def, cleared...), t)
	case slices.Contains(overflowing, def) || def == math.IPowI:
		return g.wrap(g.op(def, args...), t)
	default:
		return g.op(def, args...)
	}
}

func (g *Graph) applyToFloats(def *ir.OpDef, args []*Node, t *ir.Type) *Node {
	result := g.expand(def, args)
	if slices.Contains(exactOnFloats, def) {
		return result
	}
	return g.round(result, t)
}
