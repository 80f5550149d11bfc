package arith

import (
	"math"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/scalar"
)

// laws are the folds of each operation, in the order in which they are tried.
var laws = map[*ir.OpDef][]rewrite.Fold{
	AddI:       {neutral(isZero), addBack, evaluate},
	SubI:       {zeroOnItself, neutral(isZero), undoing(AddI), evaluate},
	MulI:       {absorbing(isZero), neutral(isOne), evaluate},
	DivSI:      {neutral(isOne), undoingProduct("nsw"), evaluate},
	DivUI:      {neutral(isOne), undoingProduct("nuw"), evaluate},
	CeilDivSI:  {neutral(isOne), evaluate},
	CeilDivUI:  {neutral(isOne), evaluate},
	FloorDivSI: {neutral(isOne), evaluate},
	RemSI:      {remainderByOne, evaluate},
	RemUI:      {remainderByOne, evaluate},
	AndI:       {absorbing(isZero), neutral(isAllOnes), withComplement, maskAgain, evaluate},
	OrI:        {neutral(isZero), saturating, withComplement, evaluate},
	XOrI:       {neutral(isZero), zeroOnItself, undoing(XOrI), flipBack, evaluate},
	ShLI:       {neutral(isZero), evaluate},
	ShRSI:      {neutral(isZero), evaluate},
	ShRUI:      {neutral(isZero), evaluate},
	MaxSI:      {idempotent, absorbing(isMaxSigned), neutral(isMinSigned), evaluate},
	MinSI:      {idempotent, absorbing(isMinSigned), neutral(isMaxSigned), evaluate},
	MaxUI:      {idempotent, absorbing(isAllOnes), neutral(isZero), evaluate},
	MinUI:      {idempotent, absorbing(isZero), neutral(isAllOnes), evaluate},

	NegF:           {negateBack, evaluate},
	AddF:           {unlessDownward(neutral(isNegativeZero)), evaluate},
	SubF:           {unlessDownward(neutral(isPositiveZero)), evaluate},
	MulF:           {neutral(isOne), fastTimesZero, evaluate},
	DivF:           {neutral(isOne), evaluate},
	RemF:           {evaluate},
	FlushDenormals: {evaluate},
	MaximumF:       {idempotent, neutral(isInfinity(-1)), evaluate},
	MinimumF:       {idempotent, neutral(isInfinity(+1)), evaluate},
	MaxNumF:        {idempotent, neutral(isNaN), evaluate},
	MinNumF:        {idempotent, neutral(isNaN), evaluate},

	ExtSI:       {castOnce, evaluate},
	ExtUI:       {extendOnce, evaluate},
	TruncI:      {truncateExtended(ExtSI), truncateExtended(ExtUI), truncateOnce, evaluate},
	ExtF:        {extendBack, convertExactly},
	TruncF:      {truncateExtended(ExtF), convertExactly},
	ConvertF:    {convertExactly},
	SIToFP:      {evaluate},
	UIToFP:      {evaluate},
	FPToSI:      {evaluate},
	FPToUI:      {evaluate},
	IndexCast:   {evaluate},
	IndexCastUI: {evaluate},
	Bitcast:     {evaluate, rewrite.SameTypeCast},

	CmpI:   {compareWithItself, testBoolean, constantToTheRight, evaluate},
	CmpF:   {compareFloats},
	Select: {selectKnown, selectOnEquality, evaluate},
}

func init() {
	folds := make(map[*ir.OpDef]rewrite.Fold, len(laws))
	for def, list := range laws {
		folds[def] = firstThatFolds(list)
	}
	rewrite.Register(rewrite.Rules{Dialect: "arith", Folds: folds, Patterns: patterns, Materialize: Materialize})
}

func firstThatFolds(folds []rewrite.Fold) rewrite.Fold {
	return func(op *ir.Op) rewrite.Folded {
		for _, fold := range folds {
			if outcome := fold(op); outcome != rewrite.NoFold {
				return outcome
			}
		}
		return rewrite.NoFold
	}
}

// property is something that can be true of an element.
type property func(t scalar.Type, bits uint64) bool

func isZero(_ scalar.Type, bits uint64) bool         { return bits == 0 }
func isOne(t scalar.Type, bits uint64) bool          { return bits == t.One() }
func isAllOnes(t scalar.Type, bits uint64) bool      { return bits == t.MaxUnsigned() }
func isMinSigned(t scalar.Type, bits uint64) bool    { return t.Signed(bits) == t.MinSigned() }
func isMaxSigned(t scalar.Type, bits uint64) bool    { return t.Signed(bits) == t.MaxSigned() }
func isNegativeZero(t scalar.Type, bits uint64) bool { return bits != 0 && t.Float(bits) == 0 }
func isAnyZero(t scalar.Type, bits uint64) bool      { return t.Float(bits) == 0 }
func isNaN(t scalar.Type, bits uint64) bool          { return math.IsNaN(t.Float(bits)) }

func isInfinity(sign int) property {
	return func(t scalar.Type, bits uint64) bool { return math.IsInf(t.Float(bits), sign) }
}

// holds reports whether v is a number, or a splat of one, with the property.
func holds(p property, v *ir.Value) bool {
	a := v.Constant().SplatValue()
	return a != nil && p(a.Type().Scalar(), a.Bits())
}

// filledIf folds op to a number or a splat if the condition holds.
func filledIf(condition bool, op *ir.Op, bits uint64) rewrite.Folded {
	if !condition {
		return rewrite.NoFold
	}
	return rewrite.ToConstant(Filled(op.Type(), bits))
}

// partnerOf returns y if v is def(x, y) or def(y, x), and otherwise nil.
func partnerOf(x, v *ir.Value, def *ir.OpDef) *ir.Value {
	switch op, ok := v.DefinedBy(def); {
	case ok && op.Operand(1) == x:
		return op.Operand(0)
	case ok && op.Operand(0) == x:
		return op.Operand(1)
	default:
		return nil
	}
}

// inputOf returns x if v is def(x, ...), and otherwise nil.
func inputOf(v *ir.Value, def *ir.OpDef) *ir.Value {
	if op, ok := v.DefinedBy(def); ok {
		return op.Operand(0)
	}
	return nil
}

// Complemented returns x if v is xori(x, -1), which for a boolean is "not x", and otherwise nil.
func Complemented(v *ir.Value) *ir.Value {
	if x := inputOf(v, XOrI); x != nil && holds(isAllOnes, v.Op().Operand(1)) {
		return x
	}
	return nil
}

func evaluate(op *ir.Op) rewrite.Folded {
	if !hasConstantOperands(op) {
		return rewrite.NoFold
	}
	return rewrite.ToConstant(Evaluate(op, Kernel(op), op.Type()))
}

// neutral folds x ∘ c to x.
func neutral(p property) rewrite.Fold {
	return func(op *ir.Op) rewrite.Folded { return rewrite.ToValueIf(holds(p, op.Operand(1)), op.Operand(0)) }
}

// unlessDownward keeps a fold from the one rounding mode in which 0.0 + -0.0 is -0.0.
func unlessDownward(fold rewrite.Fold) rewrite.Fold {
	return func(op *ir.Op) rewrite.Folded {
		if RoundingMode(op) == "downward" {
			return rewrite.NoFold
		}
		return fold(op)
	}
}

// absorbing folds x ∘ c to c.
func absorbing(p property) rewrite.Fold {
	return func(op *ir.Op) rewrite.Folded { return rewrite.ToValueIf(holds(p, op.Operand(1)), op.Operand(1)) }
}

// undoing folds def(x, y) ∘ y and def(y, x) ∘ y to x.
func undoing(def *ir.OpDef) rewrite.Fold {
	return func(op *ir.Op) rewrite.Folded { return rewrite.ToValue(partnerOf(op.Operand(1), op.Operand(0), def)) }
}

// undoingProduct folds (x * y) / y to x, if a flag promises that the product did not overflow.
func undoingProduct(flag string) rewrite.Fold {
	return func(op *ir.Op) rewrite.Folded {
		x := partnerOf(op.Operand(1), op.Operand(0), MulI)
		return rewrite.ToValueIf(x != nil && HasFlag(op.Operand(0).Op(), flag), x)
	}
}

func idempotent(op *ir.Op) rewrite.Folded {
	return rewrite.ToValueIf(op.Operand(0) == op.Operand(1), op.Operand(0))
}
func zeroOnItself(op *ir.Op) rewrite.Folded { return filledIf(op.Operand(0) == op.Operand(1), op, 0) }
func negateBack(op *ir.Op) rewrite.Folded   { return rewrite.ToValue(inputOf(op.Operand(0), NegF)) }

func remainderByOne(op *ir.Op) rewrite.Folded { return filledIf(holds(isOne, op.Operand(1)), op, 0) }

// saturating folds x | -1 to a new constant, which is placed otherwise than its operand.
func saturating(op *ir.Op) rewrite.Folded {
	return filledIf(holds(isAllOnes, op.Operand(1)), op, math.MaxUint64)
}

// flipBack folds y ^ (x ^ y) to x.
func flipBack(op *ir.Op) rewrite.Folded {
	return rewrite.ToValue(partnerOf(op.Operand(0), op.Operand(1), XOrI))
}

// addBack folds (x - y) + y, in either order, to x.
func addBack(op *ir.Op) rewrite.Folded {
	for i := range 2 {
		if sub, ok := op.Operand(i).DefinedBy(SubI); ok && sub.Operand(1) == op.Operand(1-i) {
			return rewrite.ToValue(sub.Operand(0))
		}
	}
	return rewrite.NoFold
}

// withComplement folds x & ^x to 0 and x | ^x to -1, in either order.
func withComplement(op *ir.Op) rewrite.Folded {
	for i := range 2 {
		switch not := op.Operand(i); {
		case Complemented(not) != op.Operand(1-i):
		case op.Def == OrI:
			return rewrite.ToValue(not.Op().Operand(1))
		default:
			return rewrite.ToConstant(Filled(op.Type(), 0))
		}
	}
	return rewrite.NoFold
}

// maskAgain folds x & (x & y), in any order, to x & y.
func maskAgain(op *ir.Op) rewrite.Folded {
	for i := range 2 {
		if partnerOf(op.Operand(i), op.Operand(1-i), AndI) != nil {
			return rewrite.ToValue(op.Operand(1 - i))
		}
	}
	return rewrite.NoFold
}

// fastTimesZero folds x * 0 to 0, if flags rule out NaN and make the sign of zero unimportant.
func fastTimesZero(op *ir.Op) rewrite.Folded {
	return rewrite.ToValueIf(holds(isAnyZero, op.Operand(1)) && HasFlag(op, "nnan") && HasFlag(op, "nsz"),
		op.Operand(1))
}

// isPositiveZero is isZero for a float. In a format without a zero, the same bits are its least number.
func isPositiveZero(t scalar.Type, bits uint64) bool { return bits == 0 && t.Float(bits) == 0 }
