package peers

import (
	"slices"
	"strings"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release"
)

// loweringFaults are the places where LLVM's own lowering, up to some release, departs from the specification.
var loweringFaults = []struct {
	last      release.Release
	operators string // all, if there are none
	when      func(op *ir.Op) bool
	what      string
}{
	{13, "table", always, "a table of i8 is indexed without its offset"},
	{15, "cast", narrowsIntegers, "a cast to a narrower integer saturates"},
	{16, "avg_pool2d", isOfIntegers, "an average of integers is scaled by too coarse a reciprocal"},
	{16, "avg_pool2d", hasPadding, "an average miscounts the padding"},
	{16, "", broadcastsDynamically, "a dynamic size of 1 is not broadcast"},
	{20, "arithmetic_right_shift", tosa.RoundsShift, "rounding a shift by 0 shifts by -1"},
	{21, "resize", interpolatesInFront, "interpolation in front of the first pixel overshoots"},
	{21, "cast clamp mul", isOfUnsigned, "unsigned elements are taken as signed"},
	{21, "argmax concat conv2d conv3d depthwise_conv2d matmul transpose", hasDynamicSize,
		"a dynamic size is taken from the wrong axis"},
}

// knownFault returns what a release is known to get wrong about an operator of f, or "".
func knownFault(old release.Release, f interp.Function) string {
	for op := range f.Nested() {
		for _, fault := range loweringFaults {
			named := fault.operators == "" ||
				slices.Contains(strings.Fields(fault.operators), strings.TrimPrefix(op.Name(), "tosa."))
			if old <= fault.last && tosa.Is(op) && named && fault.when(op) {
				return fault.what
			}
		}
	}
	return ""
}

func always(*ir.Op) bool { return true }

func hasPadding(op *ir.Op) bool { return slices.Max(op.Named("pad").Ints()) > 0 }

func isOfIntegers(op *ir.Op) bool { return !op.Type().Elem().IsFloat() }

func narrowsIntegers(op *ir.Op) bool {
	from, to := op.Operand(0).Type().Storage(), op.Type().Storage()
	return from.IsInteger() && to.IsInteger() && from.Width() > to.Width()
}

func isOfUnsigned(op *ir.Op) bool {
	return op.Type().Storage().IsUnsigned() || op.Operand(0).Type().Storage().IsUnsigned()
}

func hasDynamicSize(op *ir.Op) bool {
	return slices.ContainsFunc(append(op.Operands().Types(), op.Type()), func(t *ir.Type) bool {
		return t.IsTensor() && !t.IsStatic()
	})
}

func broadcastsDynamically(op *ir.Op) bool {
	return tosa.Has(op, tosa.Broadcasting) && hasDynamicSize(op)
}

func interpolatesInFront(op *ir.Op) bool {
	resize := tosa.ResizeOp{Op: op}
	axes, _ := resize.Samplings()
	return resize.Mode() == tosa.Bilinear && min(axes[0].Offset, axes[1].Offset) < 0
}
