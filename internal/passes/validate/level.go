package validate

import (
	"cmp"
	"slices"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// The limits of level 8k. Level none has none that are checked.
const (
	maxRank     = 6
	maxKernel   = 8192
	maxStride   = 8192
	maxScale    = 256
	maxBytes    = 1<<31 - 1
	maxNesting  = 6
	maxListSize = 64
)

func (t target) checkLevel(op *ir.Op) error {
	if !t.limited || op.Def == tosa.Yield || op.Def == tosa.ApplyScale {
		return nil
	}
	return cmp.Or(checkRanks(op), t.checkSizes(op), checkWindow(op), checkLists(op))
}

func levelFault(op *ir.Op, broken string) error { return op.Errorf("failed level check: %s", broken) }

func checkRanks(op *ir.Op) error {
	switch op.Def {
	case tosa.Variable:
		return checkRank(op, "variable type", tosa.VariableOp{Op: op}.TensorType(), maxRank)
	case tosa.ArgMax:
		return cmp.Or(checkRank(op, "operand", op.Operand(0).Type(), maxRank), checkRank(op, "result", op.Type(), maxRank-1))
	case tosa.Pad: // its padding has two sizes for each axis
		return cmp.Or(checkRank(op, "operand", op.Operand(0).Type(), maxRank), checkRank(op, "result", op.Type(), maxRank))
	case tosa.CondIf:
		return checkRank(op, "operand", tosa.IfOp{Op: op}.Condition().Type(), maxRank)
	case tosa.WhileLoop, tosa.Custom, tosa.ConstShape:
		return nil
	case tosa.AvgPool2D, tosa.MaxPool2D, tosa.Conv2D, tosa.Conv3D, tosa.DepthwiseConv2D, tosa.TransposeConv2D,
		tosa.FFT2D, tosa.RFFT2D, tosa.MatMul, tosa.MatMulTBlockScaled, tosa.Gather, tosa.Scatter, tosa.Resize:
		return nil // their ranks are fixed
	}
	for role, t := range typesOf(op) {
		if err := checkRank(op, role, t, maxRank); err != nil {
			return err
		}
	}
	return nil
}

func checkRank(op *ir.Op, role string, t *ir.Type, most int) error {
	switch {
	case t.IsTensor() && !t.HasRank():
		return levelFault(op, "unranked tensor")
	case tosa.IsShapeType(t) && tosa.ShapeRank(t) > most:
		return op.Errorf("failed shape type level check: '%s' exceeds MAX_RANK", t)
	case t.Rank() > most:
		return levelFault(op, role+" rank(shape) <= MAX_RANK")
	default:
		return nil
	}
}

func (t target) checkSizes(op *ir.Op) error {
	if op.Def == tosa.Variable {
		return t.checkSize(op, "variable type", tosa.VariableOp{Op: op}.TensorType())
	}
	for role, typ := range typesOf(op) {
		if err := t.checkSize(op, role, typ); err != nil {
			return err
		}
	}
	return nil
}

func (t target) checkSize(op *ir.Op, role string, typ *ir.Type) error {
	switch {
	case !typ.IsTensor():
	case !typ.HasRank():
		return levelFault(op, "unranked tensor")
	case !typ.IsStatic() && !t.allows(tosa.Draft):
		return levelFault(op, role+" shape dimension cannot be dynamic when targeting TOSA specification version 1.0 or below")
	case typ.IsStatic() && typ.NumElements() > maxBytes/int64(max(typ.Elem().Width()/8, 1)):
		return levelFault(op, role+" tensor size (in bytes) <= (1 << MAX_LOG2_SIZE - 1)")
	}
	return nil
}

// atMost fails with the given text if a value is over the limit. A dynamic size never is.
func atMost(op *ir.Op, limit int64, text string, values ...int64) error {
	if slices.Max(values) > limit {
		return levelFault(op, text)
	}
	return nil
}

func checkWindow(op *ir.Op) error {
	switch op.Def {
	case tosa.AvgPool2D, tosa.MaxPool2D:
		pool := tosa.Pool{Op: op}
		return cmp.Or(atMost(op, maxKernel, "kernel <= MAX_KERNEL", pool.Kernel()...), checkStride(op, pool.Stride()), checkPad(op, pool.Pad()))
	case tosa.Conv2D, tosa.Conv3D, tosa.DepthwiseConv2D:
		conv := tosa.Convolution{Op: op}
		return cmp.Or(atMost(op, maxKernel, "dilation <= MAX_KERNEL", conv.Dilation()...),
			checkPad(op, conv.Pad()), checkStride(op, conv.Stride()), checkDilatedKernel(conv))
	case tosa.TransposeConv2D:
		conv := tosa.Convolution{Op: op}
		return cmp.Or(atMost(op, maxKernel, "KH <= MAX_KERNEL", conv.Kernel(0)), atMost(op, maxKernel, "KW <= MAX_KERNEL", conv.Kernel(1)),
			checkPad(op, conv.Pad()), checkStride(op, conv.Stride()))
	case tosa.FFT2D, tosa.RFFT2D:
		return cmp.Or(checkSpectrum(op, op.Operand(0).Type()), checkSpectrum(op, op.Operand(op.NumOperands()-1).Type()))
	case tosa.Resize:
		axes, _ := tosa.ResizeOp{Op: op}.Samplings()
		y, x := axes[0], axes[1]
		return cmp.Or(atMost(op, maxScale, "scale_y_n/scale_y_d <= MAX_SCALE", y.Numerator/max(y.Denominator, 1)),
			atMost(op, maxScale, "scale_x_n/scale_x_d <= MAX_SCALE", x.Numerator/max(x.Denominator, 1)))
	default:
		return nil
	}
}

func checkStride(op *ir.Op, stride []int64) error {
	return atMost(op, maxStride, "stride <= MAX_STRIDE", stride...)
}

func checkPad(op *ir.Op, pad []int64) error {
	return atMost(op, maxKernel, "pad <= MAX_KERNEL", pad...)
}

// The stray bracket is in mlir-opt's text too.
var dilatedKernelLimits = []string{"dilation_d * KD <= MAX_KERNEL)", "dilation_y * KH <= MAX_KERNEL)", "dilation_x * KW <= MAX_KERNEL)"}

func checkDilatedKernel(conv tosa.Convolution) error {
	texts := dilatedKernelLimits[len(dilatedKernelLimits)-len(conv.Dilation()):]
	for i, dilation := range conv.Dilation() {
		if conv.Kernel(i) > maxKernel/max(dilation, 1) {
			return levelFault(conv.Op, texts[i])
		}
	}
	return nil
}

func checkSpectrum(op *ir.Op, t *ir.Type) error {
	return cmp.Or(atMost(op, maxKernel, "H <= MAX_KERNEL", tosa.DimOf(t, 1)), atMost(op, maxKernel, "W <= MAX_KERNEL", tosa.DimOf(t, 2)))
}

func checkLists(op *ir.Op) error {
	list := func(name string, size int) error {
		if size > maxListSize {
			return op.Errorf("failed level check for MAX_TENSOR_LIST_SIZE: %s", name)
		}
		return nil
	}
	switch op.Def {
	case tosa.Concat, tosa.ConcatShape:
		return list(op.Def.Operands[0].Name, op.NumOperands())
	case tosa.Custom:
		return cmp.Or(list("input_list", op.NumOperands()), list("output_list", op.NumResults()))
	case tosa.CondIf, tosa.WhileLoop:
		inputs := op.Group(len(op.Def.Operands) - 1)
		return cmp.Or(list("inputs", len(inputs)), list("outputs", op.NumResults()), checkNesting(op))
	default:
		return nil
	}
}

func checkNesting(op *ir.Op) error {
	depth := 0
	for around := op; around != nil && around.Def != fn.Func && !around.Has(ir.HasSymbols); around = around.Parent() {
		depth++
	}
	if depth >= maxNesting {
		return op.Errorf("failed level check: %d >= MAX_NESTING", depth)
	}
	return nil
}
