package arith

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

var patterns = []rewrite.Pattern{
	{Root: AddI, Label: "AddIAddConstant", Apply: gatherConstants},
	{Root: AddI, Label: "AddIMulNegativeOneRhs", Apply: subtractNegated(1)},
	{Root: AddI, Label: "AddIMulNegativeOneLhs", Apply: subtractNegated(0)},
	{Root: SubI, Label: "SubIRHSAddConstant", Apply: gatherConstants},
	{Root: SubI, Label: "SubISubILHSRHSLHS", Apply: cancelMinuend},
	{Root: MulI, Label: "MulIMulIConstant", Apply: gatherFactors},
	{Root: MulF, Label: "MulFOfNegF", Apply: cancelSigns},
	{Root: DivF, Label: "DivFOfNegF", Apply: cancelSigns},

	{Root: AddUIExtended, Apply: foldExtended},
	{Root: MulSIExtended, Apply: foldExtended},
	{Root: MulUIExtended, Apply: foldExtended},
	{Root: AddUIExtended, Label: "AddUIExtendedToAddI", Apply: firstResultOnly(AddI)},
	{Root: MulSIExtended, Label: "MulSIExtendedToMulI", Apply: firstResultOnly(MulI)},
	{Root: MulUIExtended, Label: "MulUIExtendedToMulI", Apply: firstResultOnly(MulI)},
	{Root: MulSIExtended, Label: "MulSIExtendedRHSOne", Apply: signOfProductWithOne},

	{Root: XOrI, Label: "XOrINotCmpI", Apply: invertComparison},
	{Root: XOrI, Label: "XOrIOfExtUI", Apply: extendAfterwards(ExtUI)},
	{Root: XOrI, Label: "XOrIOfExtSI", Apply: extendAfterwards(ExtSI)},
	{Root: AndI, Label: "AndOfExtUI", Apply: extendAfterwards(ExtUI)},
	{Root: AndI, Label: "AndOfExtSI", Apply: extendAfterwards(ExtSI)},
	{Root: OrI, Label: "OrOfExtUI", Apply: extendAfterwards(ExtUI)},
	{Root: OrI, Label: "OrOfExtSI", Apply: extendAfterwards(ExtSI)},

	{Root: ExtSI, Label: "ExtSIOfExtUI", Apply: castDirectly(ExtUI, ExtUI, nil)},
	{Root: TruncI, Label: "TruncIExtSIToExtSI", Apply: castDirectly(ExtSI, ExtSI, endsWider)},
	{Root: TruncI, Label: "TruncIExtUIToExtUI", Apply: castDirectly(ExtUI, ExtUI, endsWider)},
	{Root: TruncI, Label: "TruncIShrSIToTrunciShrUI", Apply: shiftInZeros},
	{Root: TruncF, Label: "TruncFSIToFPToSIToFP", Apply: castDirectly(SIToFP, SIToFP, roundsOnce)},
	{Root: TruncF, Label: "TruncFUIToFPToUIToFP", Apply: castDirectly(UIToFP, UIToFP, roundsOnce)},
	{Root: IndexCast, Label: "IndexCastOfIndexCast", Apply: castBack},
	{Root: IndexCast, Label: "IndexCastOfExtSI", Apply: castDirectly(ExtSI, IndexCast, nil)},
	{Root: IndexCastUI, Label: "IndexCastUIOfIndexCastUI", Apply: castBack},
	{Root: IndexCastUI, Label: "IndexCastUIOfExtUI", Apply: castDirectly(ExtUI, IndexCastUI, nil)},
	{Root: Bitcast, Label: "BitcastOfBitcast", Apply: castDirectly(Bitcast, Bitcast, nil)},

	{Root: CmpI, Label: "CmpIExtSI", Apply: compareUnextended(ExtSI)},
	{Root: CmpI, Label: "CmpIExtUI", Apply: compareUnextended(ExtUI)},
	{Root: CmpF, Label: "CmpFIntToFPConst", Apply: compareAsIntegers},
	{Root: Select, Label: "RedundantSelectFalse", Apply: skipSelect(2)},
	{Root: Select, Label: "RedundantSelectTrue", Apply: skipSelect(1)},
	{Root: Select, Label: "SelectNotCond", Apply: swapChoices},
	{Root: Select, Label: "SelectI1ToNot", Apply: selectAsNot},
	{Root: Select, Label: "SelectToExtUI", Apply: selectAsExtension},
}

// subtractNegated rewrites x + y * -1 to x - y, where the product is operand i.
func subtractNegated(i int) rewrite.Rewrite {
	return func(rw *rewrite.Rewriter, op *ir.Op) bool {
		product, ok := op.Operand(i).DefinedBy(MulI)
		if !ok || !holds(isAllOnes, product.Operand(1)) {
			return false
		}
		rw.Replace(op, New(&rw.Builder, SubI, op.Operand(1-i), product.Operand(0)))
		return true
	}
}

// cancelSigns rewrites -x * -y to x * y, and likewise a quotient.
func cancelSigns(rw *rewrite.Rewriter, op *ir.Op) bool {
	x, y := inputOf(op.Operand(0), NegF), inputOf(op.Operand(1), NegF)
	if x == nil || y == nil {
		return false
	}
	rw.Replace(op, rw.ValueWith(op.Def, op.Type(), []*ir.Value{x, y}, op.OwnAttrs()...))
	return true
}

// foldExtended is the fold of the extended operations, written as a pattern since it gives two results.
func foldExtended(rw *rewrite.Rewriter, op *ir.Op) bool {
	b, rhs, second := &rw.Builder, op.Operand(1), op.Result(1).Type()
	switch zero := holds(isZero, rhs); {
	case op.Def == AddUIExtended && zero || op.Def == MulUIExtended && holds(isOne, rhs):
		rw.Replace(op, op.Operand(0), NewZero(b, second))
	case zero:
		rw.Replace(op, NewZero(b, second), NewZero(b, second))
	case hasConstantOperands(op) && (!second.IsShaped() || second.IsStatic()):
		rw.Replace(op, NewConstant(b, Evaluate(op, Kernel(op), op.Type())),
			NewConstant(b, Evaluate(op, SecondKernel(op), second)))
	default:
		return false
	}
	return true
}

// firstResultOnly rewrites an extended operation whose second result is unused to the plain one.
func firstResultOnly(plain *ir.OpDef) rewrite.Rewrite {
	return func(rw *rewrite.Rewriter, op *ir.Op) bool {
		if op.Result(1).IsUsed() {
			return false
		}
		rw.Replace(op, New(&rw.Builder, plain, op.Operand(0), op.Operand(1)))
		return true
	}
}

// signOfProductWithOne rewrites mulsi_extended(x, 1) to x and copies of its sign.
func signOfProductWithOne(rw *rewrite.Rewriter, op *ir.Op) bool {
	b, x := &rw.Builder, op.Operand(0)
	if one, _ := IntValue(op.Operand(1)); one != 1 || x.Type().Elem() == ir.Index {
		return false
	}
	rw.Replace(op, x, b.Value(ExtSI, op.Type(), NewCmpI(b, SLT, x, NewZero(b, op.Type()))))
	return true
}
