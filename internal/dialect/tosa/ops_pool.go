package tosa

import (
	"slices"

	"tosa-opt/internal/ir"
)

// AvgPool2D averages the elements of each window, padding aside.
var AvgPool2D = pure("avg_pool2d", ir.OpDef{
	Operands: append(ir.Slots(tensor4D, "input"), ir.Slots(zeroPointTensor, "input_zp", "output_zp")...),
	Attrs:    poolAttrs(accTypeAttr),
	Results:  output(tensor4D),
}, Operator{
	Since:      always,
	Parameters: 2,
	Types:      typed("AAABA", averaged...),
	shape:      averageShape,
	Rules:      avgPoolRules,
	Numerics:   computes(Mean, OnIntegers, bySign),
	Level:      PoolWindow,
	Wire:       Wire{2, "kernel stride pad acc_type"},
})

// MaxPool2D takes the greatest element of each window.
var MaxPool2D = pure("max_pool2d", ir.OpDef{
	Operands: ir.Slots(tensor4D, "input"),
	Attrs:    poolAttrs(nanModeAttr),
	Results:  output(tensor4D),
}, Operator{
	Since:    always,
	Types:    typed("AA", maximized...),
	shape:    poolShape,
	Rules:    maxPoolRules,
	Numerics: picks(EitherZero, bySign),
	Level:    PoolWindow,
	Wire:     Wire{8, "kernel stride pad nan_mode"},
})

// AvgPool2DAdaptive is an AvgPool2D whose kernel, stride and padding are shapes.
var AvgPool2DAdaptive = pure("avg_pool2d_adaptive", ir.OpDef{
	Operands: slices.Concat(ir.Slots(tensor4D, "input"),
		ir.Slots(zeroPointTensor, "input_zp", "output_zp"), windowOperands),
	Attrs:   []ir.AttrSlot{accTypeAttr},
	Results: output(tensor4D),
}, Operator{
	Since:      23,
	Parameters: 5,
	Types:      typed("AAABA", averaged...).needing(Draft),
	shape:      averageShape,
	Rules:      slices.Concat(adaptivePoolRules, averageRules),
	Numerics:   computes(Mean, OnIntegers, bySign),
	Level:      RankOfAll | PoolWindow,
	Wire:       Wire{96, "acc_type"},
})

// MaxPool2DAdaptive is a MaxPool2D whose kernel, stride and padding are shapes.
var MaxPool2DAdaptive = pure("max_pool2d_adaptive", ir.OpDef{
	Operands: append(ir.Slots(tensor4D, "input"), windowOperands...),
	Attrs:    []ir.AttrSlot{nanModeAttr},
	Results:  output(tensor4D),
}, Operator{
	Since:    23,
	Types:    typed("AA", maximized...).needing(Draft),
	shape:    poolShape,
	Rules:    append(rules(keepsInputType), adaptivePoolRules...),
	Numerics: picks(EitherZero, bySign),
	Level:    RankOfAll | PoolWindow,
	Wire:     Wire{95, "nan_mode"},
})

var (
	averaged = []Row{ // input and accumulator
		{ProInt, "i8,i32"}, {ProFP, "f16,f16 f16,f32 f32,f32"}, {ExtInt16, "i16,i32"},
		{ExtFP8E4M3, "fp8e4m3,f16"}, {ExtFP8E5M2, "fp8e5m2,f16"}, {ExtBF16, "bf16,f32"},
	}
	maximized = []Row{int8s, floats, int16s, e4m3s, e5m2s, bf16s}
)

func poolAttrs(last ir.AttrSlot) []ir.AttrSlot {
	return []ir.AttrSlot{intsAttr("kernel", 2), intsAttr("stride", 2), intsAttr("pad", 4), last}
}

var windowOperands = append(ir.Slots(shapeOfRank(2), "kernel", "stride"), ir.Slot{Name: "pad", Type: shapeOfRank(4)})

// Pool is a view of any of the four pools. Only those that average have zero points and an accumulator,
// and only those that are not adaptive have a Kernel, a Stride, a Pad and a Window.
type Pool struct{ *ir.Op }

// Windows returns how the kernel moves down and across. Of an adaptive pool, any number may be ir.Dynamic.
func (p Pool) Windows(known Knowledge) (windows [2]Window) {
	if !p.IsAdaptive() {
		return [2]Window{p.Window(0), p.Window(1)}
	}
	kernelOperand, strideOperand, padOperand := p.WindowOperands()
	kernel := known.Numbers(kernelOperand)
	stride := known.Numbers(strideOperand)
	pad := known.Numbers(padOperand)
	for i := range windows {
		windows[i] = Window{Kernel: kernel[i], Stride: stride[i], Dilation: 1, Before: pad[2*i], After: pad[2*i+1]}
	}
	return windows
}

// IsAdaptive reports whether the kernel, stride and padding are operands, and not attributes.
func (p Pool) IsAdaptive() bool { return IsShapeType(p.Operand(p.NumOperands() - 1).Type()) }

// WindowOperands returns the kernel, the stride and the padding of an adaptive pool.
func (p Pool) WindowOperands() (kernel, stride, pad *ir.Value) {
	first := p.NumOperands() - len(windowOperands)
	return p.Operand(first), p.Operand(first + 1), p.Operand(first + 2)
}

// Input returns the images, as NHWC.
func (p Pool) Input() *ir.Value { return p.Operand(0) }

// InputZP returns the zero point of the input.
func (p Pool) InputZP() *ir.Value { return p.Operand(1) }

// OutputZP returns the zero point of the result.
func (p Pool) OutputZP() *ir.Value { return p.Operand(2) }

// Kernel returns the height and width of a window.
func (p Pool) Kernel() []int64 { return p.Attr(0).Ints() }

// Stride returns the step down and across.
func (p Pool) Stride() []int64 { return p.Attr(1).Ints() }

// Pad returns the padding at the top, bottom, left and right.
func (p Pool) Pad() []int64 { return p.Attr(2).Ints() }

// AccType returns the type in which a window is summed.
func (p Pool) AccType() *ir.Type { return p.Named(accTypeAttr.Name).Type() }

// Window returns how the kernel moves along spatial axis i.
func (p Pool) Window(i int) Window {
	return Window{
		Kernel: p.Kernel()[i], Stride: p.Stride()[i], Dilation: 1, Before: p.Pad()[2*i], After: p.Pad()[2*i+1],
	}
}

func poolShape(q *query) Shape {
	sizes := q.ranked(0, ImageRank)
	for i, w := range (Pool{q.Op}).Windows(q) {
		sizes[i+1] = q.slide(w, sizes[i+1])
		if w.Kernel != ir.Dynamic && max(w.Before, w.After) >= w.Kernel {
			q.errorSinceV1("requires padding of less than the kernel's %d, got %s", w.Kernel, Shape{w.Before, w.After})
		}
	}
	return sizes
}

func averageShape(q *query) Shape {
	q.zeroPoints(1)
	return poolShape(q)
}
