package arith

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// kernels say what each operation computes, or its first result.
var kernels = map[*ir.OpDef]scalar.Kernel{
	AddI: scalar.AddI, SubI: scalar.SubI, MulI: scalar.MulI,
	DivSI: scalar.DivSI, CeilDivSI: scalar.CeilDivSI, RemSI: scalar.RemSI, FloorDivSI: scalar.FloorDivSI,
	DivUI: scalar.DivUI, CeilDivUI: scalar.CeilDivUI, RemUI: scalar.RemUI,
	AndI: scalar.AndI, OrI: scalar.OrI, XOrI: scalar.XOrI,
	ShLI: scalar.ShLI, ShRSI: scalar.ShRSI, ShRUI: scalar.ShRUI,
	MaxSI: scalar.MaxSI, MinSI: scalar.MinSI, MaxUI: scalar.MaxUI, MinUI: scalar.MinUI,
	AddUIExtended: scalar.AddI, SubUIExtended: scalar.SubI, MulSIExtended: scalar.MulI, MulUIExtended: scalar.MulI,

	NegF: scalar.NegF, AddF: scalar.AddF, SubF: scalar.SubF, MulF: scalar.MulF, DivF: scalar.DivF, RemF: scalar.RemF,
	MaximumF: scalar.MaximumF, MinimumF: scalar.MinimumF, MaxNumF: scalar.MaxNumF, MinNumF: scalar.MinNumF,

	ExtSI: scalar.ExtSI, IndexCast: scalar.ExtSI,
	ExtUI: scalar.ExtUI, IndexCastUI: scalar.ExtUI, TruncI: scalar.ExtUI, Bitcast: scalar.ExtUI,
	ExtF: scalar.ConvertF, TruncF: scalar.ConvertF, ConvertF: scalar.ConvertF, FlushDenormals: flushDenormal,
	SIToFP: scalar.SIToFP, UIToFP: scalar.UIToFP, FPToSI: scalar.FPToSI, FPToUI: scalar.FPToUI,

	Select: scalar.Select,
}

var secondKernels = map[*ir.OpDef]scalar.Kernel{
	AddUIExtended: scalar.AddCarry, MulSIExtended: scalar.MulHighSI, MulUIExtended: scalar.MulHighUI,
	SubUIExtended: scalar.CmpI[ULT],
}

// Kernel returns what computes an element of the first result of op, or nil if nothing does.
func Kernel(op *ir.Op) scalar.Kernel {
	switch {
	case op.Def == CmpI:
		return scalar.CmpI[IntPredicateOf(op)]
	case op.Def == CmpF:
		return scalar.CmpF[FloatPredicateOf(op)]
	case op.Def == ScalingExtF || op.Def == ScalingTruncF:
		return scalingKernel(op)
	case !RoundsToNearestEven(op):
		return roundingKernel(op)
	default:
		return kernels[op.Def]
	}
}

// SecondKernel is Kernel for the second result of an extended operation.
func SecondKernel(op *ir.Op) scalar.Kernel { return secondKernels[op.Def] }

// hasConstantOperands reports whether each operand of op is a number or a dense constant.
func hasConstantOperands(op *ir.Op) bool {
	for i := range op.NumOperands() {
		if a := op.Operand(i).Constant(); !a.Is(ir.IntegerAttr) && !a.Is(ir.FloatAttr) && !a.Is(ir.DenseAttr) {
			return false
		}
	}
	return true
}

// Evaluate applies a kernel to the elements of the operands of op, and returns the constant
// of type t that it gives. It returns nil unless all are constant and every result is defined.
func Evaluate(op *ir.Op, kernel scalar.Kernel, t *ir.Type) *ir.Attr {
	if kernel == nil || !hasConstantOperands(op) || !t.Storage().IsNumber() || t.IsShaped() && !t.IsStatic() {
		return nil
	}
	types, defined := scalar.Types{In: op.Operand(0).Type().Scalar(), Out: t.Scalar()}, true
	element := func(i int) uint64 {
		var operands [3]uint64
		for j := range op.NumOperands() {
			operands[j] = elementOf(op.Operand(j).Constant(), i)
		}
		bits, why := kernel(types, operands[0], operands[1], operands[2])
		defined = defined && why == scalar.Defined
		return bits
	}
	var result *ir.Attr
	if hasUniformOperands(op) {
		result = Filled(t, element(0))
	} else {
		result = ir.DenseOf(t, element)
	}
	if !defined {
		return nil
	}
	return result
}

func elementOf(a *ir.Attr, i int) uint64 {
	if a.Is(ir.DenseAttr) {
		return a.Elements().Bits(i)
	}
	return a.Bits()
}

func hasUniformOperands(op *ir.Op) bool {
	for i := range op.NumOperands() {
		if a := op.Operand(i).Constant(); a.Is(ir.DenseAttr) && !a.Elements().IsSplat() {
			return false
		}
	}
	return true
}
