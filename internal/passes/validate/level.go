package validate

import (
	"cmp"
	"math"
	"slices"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// level is the limits that a target puts on every operation.
type level struct {
	maxRank, maxShapeLength, maxNesting, maxListSize int
	maxKernel, maxStride, maxScale, maxBytes         int64
}

var (
	level8K = level{
		maxRank: 6, maxShapeLength: 16, maxNesting: 6, maxListSize: tosa.MaxListSize8K,
		maxKernel: 8192, maxStride: 8192, maxScale: 256, maxBytes: math.MaxInt32,
	}
	levelNone = level{
		maxRank: 32, maxShapeLength: 64, maxNesting: 256, maxListSize: tosa.MaxListSize,
		maxKernel: math.MaxInt32, maxStride: math.MaxInt32, maxScale: 2048, maxBytes: math.MaxInt64,
	}
)

func (t target) level() *level {
	if t.limited {
		return &level8K
	}
	return &levelNone
}

func (t target) checkLevel(op *ir.Op) error {
	if binds(op, tosa.Unchecked) {
		return nil
	}
	return cmp.Or(t.checkRanks(op), t.checkSizes(op), t.checkWindow(op), t.checkLists(op))
}

func binds(op *ir.Op, check tosa.LevelChecks) bool { return tosa.OperatorOf(op.Def).Level&check != 0 }

func levelFault(op *ir.Op, broken string) error { return op.Errorf("failed level check: %s", broken) }

func (t target) checkRanks(op *ir.Op) error {
	if op.Def == tosa.Variable {
		return t.checkRank(op, "variable type", tosa.VariableOp{Op: op}.TensorType())
	}
	switch {
	case binds(op, tosa.RankOfCondition):
		return t.checkRank(op, "operand", op.Operand(0).Type())
	case binds(op, tosa.RankOfTensors):
		return cmp.Or(t.checkRank(op, "operand", op.Operand(0).Type()), t.checkRank(op, "result", op.Type()))
	case binds(op, tosa.RankOfAll):
		for role, typ := range typesOf(op) {
			if err := t.checkRank(op, role, typ); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t target) checkRank(op *ir.Op, role string, typ *ir.Type) error {
	most := t.level().maxRank
	if tosa.Has(op, tosa.Locating) && role == "result" { // it has dropped an axis
		most--
	}
	switch {
	case t.limited && typ.IsTensor() && !typ.HasRank():
		return levelFault(op, "unranked tensor")
	case tosa.IsShapeType(typ):
		return t.checkShapeLength(op, typ)
	case typ.Rank() > most:
		return levelFault(op, role+" rank(shape) <= MAX_RANK")
	default:
		return nil
	}
}

func (t target) checkShapeLength(op *ir.Op, typ *ir.Type) error {
	most, limit := t.level().maxShapeLength, "MAX_SHAPE_LEN"
	if !tosa.IsOf23(op) {
		limit = "MAX_RANK"
		if t.limited {
			most = t.level().maxRank
		}
	}
	if tosa.ShapeRank(typ) > most {
		return op.Errorf("failed shape type level check: '%s' exceeds %s", typ, limit)
	}
	return nil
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
	case !typ.IsTensor() || !t.limited && !typ.IsStatic():
	case !typ.HasRank():
		return levelFault(op, "unranked tensor")
	case !typ.IsStatic() && !t.allows(tosa.Draft):
		return levelFault(op,
			role+" shape dimension cannot be dynamic when targeting TOSA specification version 1.0 or below")
	case typ.IsStatic() && typ.NumElements() > t.level().maxBytes/int64(max(typ.Elem().Width()/8, 1)):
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

func (t target) checkWindow(op *ir.Op) error {
	switch {
	case binds(op, tosa.PoolWindow):
		windows := tosa.Pool{Op: op}.Windows(tosa.FromTypes{})
		y, x := windows[0], windows[1]
		return cmp.Or(atMost(op, t.level().maxKernel, "kernel <= MAX_KERNEL", y.Kernel, x.Kernel),
			t.checkStride(op, []int64{y.Stride, x.Stride}),
			t.checkPad(op, []int64{y.Before, y.After, x.Before, x.After}))
	case binds(op, tosa.ConvolutionWindow):
		conv := tosa.Convolution{Op: op}
		windows := make([]tosa.Window, len(conv.Dilation()))
		for i := range windows {
			windows[i] = conv.Window(i)
		}
		return cmp.Or(atMost(op, t.level().maxKernel, "dilation <= MAX_KERNEL", conv.Dilation()...),
			t.checkPad(op, conv.Pad()), t.checkStride(op, conv.Stride()), t.checkDilatedKernels(op, windows...))
	case binds(op, tosa.BlockConvolutionWindow):
		windows := tosa.BlockConvolution{Op: op}.Windows(tosa.FromTypes{})
		y, x := windows[0], windows[1]
		return cmp.Or(t.checkPad(op, []int64{y.Before, y.After, x.Before, x.After}),
			t.checkStride(op, []int64{y.Stride, x.Stride}), t.checkDilatedKernels(op, y, x))
	case binds(op, tosa.TransposedWindow):
		conv := tosa.Convolution{Op: op}
		return cmp.Or(atMost(op, t.level().maxKernel, "KH <= MAX_KERNEL", conv.Kernel(0)),
			atMost(op, t.level().maxKernel, "KW <= MAX_KERNEL", conv.Kernel(1)),
			t.checkPad(op, conv.Pad()), t.checkStride(op, conv.Stride()))
	case binds(op, tosa.Spectrum):
		return cmp.Or(t.checkSpectrum(op, op.Operand(0).Type()),
			t.checkSpectrum(op, op.Operand(op.NumOperands()-1).Type()))
	case binds(op, tosa.ResizeScale):
		axes, _ := tosa.ResizeOp{Op: op}.Samplings()
		y, x := axes[0], axes[1]
		return cmp.Or(atMost(op, t.level().maxScale, "scale_y_n/scale_y_d <= MAX_SCALE",
			y.Numerator/max(y.Denominator, 1)),
			atMost(op, t.level().maxScale, "scale_x_n/scale_x_d <= MAX_SCALE", x.Numerator/max(x.Denominator, 1)))
	default:
		return nil
	}
}

func (t target) checkStride(op *ir.Op, stride []int64) error {
	return atMost(op, t.level().maxStride, "stride <= MAX_STRIDE", stride...)
}

func (t target) checkPad(op *ir.Op, pad []int64) error {
	return atMost(op, t.level().maxKernel, "pad <= MAX_KERNEL", pad...)
}

// The stray bracket is in mlir-opt's text too.
var dilatedKernelLimits = []string{"dilation_d * KD <= MAX_KERNEL)",
	"dilation_y * KH <= MAX_KERNEL)", "dilation_x * KW <= MAX_KERNEL)"}

func (t target) checkDilatedKernels(op *ir.Op, windows ...tosa.Window) error {
	texts := dilatedKernelLimits[len(dilatedKernelLimits)-len(windows):]
	for i, w := range windows {
		if w.Kernel > t.level().maxKernel/max(w.Dilation, 1) {
			return levelFault(op, texts[i])
		}
	}
	return nil
}

func (t target) checkSpectrum(op *ir.Op, typ *ir.Type) error {
	return cmp.Or(atMost(op, t.level().maxKernel, "H <= MAX_KERNEL", tosa.DimOf(typ, 1)),
		atMost(op, t.level().maxKernel, "W <= MAX_KERNEL", tosa.DimOf(typ, 2)))
}

func (t target) checkLists(op *ir.Op) error {
	list := func(name string, size int) error {
		if size > t.level().maxListSize {
			return op.Errorf("failed level check for MAX_TENSOR_LIST_SIZE: %s", name)
		}
		return nil
	}
	switch {
	case binds(op, tosa.ListOfOperands):
		return list(op.Def.Operands[0].Name, op.NumOperands())
	case binds(op, tosa.CustomLists):
		return cmp.Or(list("input_list", op.NumOperands()), list("output_list", op.NumResults()))
	case binds(op, tosa.ControlFlow):
		inputs := op.OperandSegment(len(op.Def.Operands) - 1)
		return cmp.Or(list("inputs", len(inputs)), list("outputs", op.NumResults()), t.checkNesting(op))
	default:
		return nil
	}
}

func (t target) checkNesting(op *ir.Op) error {
	depth := 0 // of the operations around this one
	for around := op.Parent(); around != nil && around.Def != fn.Func &&
		!around.Has(ir.HasSymbols); around = around.Parent() {
		depth++
	}
	if depth >= t.level().maxNesting {
		return op.Errorf("failed level check: %d >= MAX_NESTING", depth)
	}
	return nil
}
