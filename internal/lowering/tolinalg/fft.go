package tolinalg

import (
	gomath "math"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/index"
	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/math"
	"tosa-opt/internal/dialect/scf"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/rewrite"
)

// The loops of a Fourier transform, which sums over the whole input for each element of the result.
const (
	batchLoop = iota
	outRowLoop
	outColumnLoop
	inRowLoop
	inColumnLoop
	fourierLoops
)

// fourier builds a transform straight from its definition.
type fourier struct {
	emit.Emitter
	elem *ir.Type
	// reduceAngle takes each product of indices modulo the size while it is an integer.
	// Otherwise the angle grows with the size, and a float holds ever less of its fraction.
	reduceAngle bool
	// accumulate adds the term of one input element, given the arguments of the body.
	accumulate func(args []*ir.Value, angle *ir.Value) (re, im *ir.Value)
}

func lowerFFT(c *rewrite.Converter, op *ir.Op) error {
	if err := checkFourier(op); err != nil {
		return err
	}
	b, elem := emit.On(&c.Builder), op.Type().Elem()
	f := fourier{b, elem, true, func(args []*ir.Value, angle *ir.Value) (re, im *ir.Value) {
		if (tosa.FFTOp{Op: op}).Inverse() {
			angle = b.Op(arith.MulF, angle, b.Float(angle.Type(), -1))
		}
		x, y := args[0], args[1]
		cos, sin := cosAndSin(b, angle, elem)
		re = b.Op(arith.AddF, b.Op(arith.MulF, x, cos), b.Op(arith.MulF, y, sin))
		im = b.Op(arith.SubF, b.Op(arith.MulF, y, cos), b.Op(arith.MulF, x, sin))
		return b.Op(arith.AddF, args[2], re), b.Op(arith.AddF, args[3], im)
	}}
	return replace(c, op, f.transform(op.Operands().Values(), tensor.SizesOf(b.Builder, op.Operand(0)))...)
}

func lowerRFFT(reduceAngle bool) rewrite.Lowering {
	return func(c *rewrite.Converter, op *ir.Op) error {
		if err := checkFourier(op); err != nil {
			return err
		}
		b := emit.On(&c.Builder)
		reduceAngle := reduceAngle || !mayBeSmall(op.Operand(0).Type())
		f := fourier{b, op.Type().Elem(), reduceAngle, func(args []*ir.Value, angle *ir.Value) (re, im *ir.Value) {
			cos, sin := cosAndSin(b, angle, op.Type().Elem())
			re, im = b.Op(arith.MulF, args[0], cos), b.Op(arith.MulF, args[0], sin)
			return b.Op(arith.AddF, args[1], re), b.Op(arith.SubF, args[2], im)
		}}
		sizes, one, two := tensor.SizesOf(b.Builder, op.Operand(0)), b.Index(1), b.Index(2)
		half := b.Folded(b.Op(arith.DivUI, sizes[outColumnLoop].Materialize(b.Builder), two))
		sizes[outColumnLoop] = tensor.SizeOf(b.Folded(b.Op(arith.AddI, half, one)))
		return replace(c, op, f.transform(op.Operands().Values(), sizes)...)
	}
}

// longestUnreduced is the greatest height and width at which an angle loses too little to be worth reducing.
const longestUnreduced = 8

func mayBeSmall(t *ir.Type) bool {
	return t.Elem() == angleType(t.Elem()) && max(t.Dim(outRowLoop), t.Dim(outColumnLoop)) <= longestUnreduced
}

// angleType is at least f32, since a narrower float cannot even count the places of a long row.
func angleType(elem *ir.Type) *ir.Type {
	if elem.Width() < ir.F32.Width() {
		return ir.F32
	}
	return elem
}

func cosAndSin(b emit.Emitter, angle *ir.Value, elem *ir.Type) (cos, sin *ir.Value) {
	cos, sin = b.Op(math.Cos, angle), b.Op(math.Sin, angle)
	if angle.Type() == elem {
		return cos, sin
	}
	return b.Convert(arith.TruncF, cos, elem), b.Convert(arith.TruncF, sin, elem)
}

func checkFourier(op *ir.Op) error {
	for _, t := range op.Operands().Types() {
		if t.Elem() != op.Type().Elem() || !t.Elem().IsFloat() || !t.Elem().IsNumber() {
			return unsupportedTypes(op)
		}
	}
	return emit.RequireArithmetic(op)
}

// transform returns the real and the imaginary part, which have the given sizes.
func (f fourier) transform(inputs []*ir.Value, sizes tensor.Sizes) []*ir.Value {
	outType, zero := ir.Tensor(sizes.Shape(), f.elem), emit.Zero(f.elem)
	sums := []*ir.Value{f.Filled(outType, zero, sizes.Values()...), f.Filled(outType, zero, sizes.Values()...)}
	height, width := f.FoldedDim(inputs[0], outRowLoop), f.FoldedDim(inputs[0], outColumnLoop)
	turn := f.Float(angleType(f.elem), 2*gomath.Pi)
	rows := f.toFloat(height)
	columns := f.toFloat(width)
	in := ir.ProjectionMap(fourierLoops, batchLoop, inRowLoop, inColumnLoop)
	out := ir.ProjectionMap(fourierLoops, batchLoop, outRowLoop, outColumnLoop)
	nest := linalg.Nest{
		Maps:      []*ir.Attr{in, in, out, out}[2-len(inputs):],
		Iterators: linalg.Iterators(fourierLoops, inRowLoop, inColumnLoop),
	}
	sum := func(f fourier) []*ir.Value {
		return linalg.NewGeneric(f.Builder, inputs, sums, nest, func(args []*ir.Value) []*ir.Value {
			down, across := f.phases(height, width)
			turns := f.Op(arith.AddF, f.Op(arith.DivF, down, rows), f.Op(arith.DivF, across, columns))
			re, im := f.accumulate(args, f.Op(arith.MulF, turn, turns))
			return []*ir.Value{re, im}
		}).Results()
	}
	if f.reduceAngle || ir.CountDynamic(inputs[0].Type().Shape()[outRowLoop:]) == 0 {
		return sum(f)
	}
	// Only the run tells whether the sizes are small.
	longest := f.Op(arith.MaxUI, height, width)
	isSmall := arith.NewCmpI(f.Builder, arith.ULE, longest, f.Index(longestUnreduced))
	choice := scf.NewIf(f.Builder, isSmall, outType, outType)
	scf.Fill(f.Builder, choice.Region(0), nil, func([]*ir.Value) []*ir.Value { return sum(f) })
	f.reduceAngle = true
	scf.Fill(f.Builder, choice.Region(1), nil, func([]*ir.Value) []*ir.Value { return sum(f) })
	return choice.Results()
}

// phases returns the product of the two row counters and that of the two column counters, as floats.
func (f fourier) phases(height, width *ir.Value) (down, across *ir.Value) {
	var at [fourierLoops]*ir.Value
	for loop := outRowLoop; loop < fourierLoops; loop++ {
		at[loop] = f.Counter(loop)
		if !f.reduceAngle {
			at[loop] = f.toFloat(at[loop])
		}
	}
	if !f.reduceAngle {
		return f.Op(arith.MulF, at[inRowLoop], at[outRowLoop]), f.Op(arith.MulF, at[inColumnLoop], at[outColumnLoop])
	}
	down, across = f.Op(index.Mul, at[inRowLoop], at[outRowLoop]), f.Op(index.Mul, at[inColumnLoop], at[outColumnLoop])
	down, across = f.Op(index.RemU, down, height), f.Op(index.RemU, across, width)
	return f.toFloat(down), f.toFloat(across)
}

func (f fourier) toFloat(n *ir.Value) *ir.Value {
	integer := ir.I64
	if f.reduceAngle && f.elem.Width() <= 32 {
		integer = ir.I32
	}
	return f.Convert(arith.UIToFP, f.Convert(arith.IndexCastUI, n, integer), angleType(f.elem))
}
