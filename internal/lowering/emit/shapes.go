package emit

import (
	"errors"
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/math"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/tosa/infer"
	"tosa-opt/internal/ir"
)

// ShapeSizes returns the numbers in a shape operand: static where constants and types
// settle them, and otherwise computed here. The shape operations stay, for a later pass to erase once they are unused.
func (b Emitter) ShapeSizes(shape *ir.Value) (tensor.Sizes, error) {
	if numbers, constant := tosa.ShapeValues(shape); constant {
		return staticSizes(numbers), nil
	}
	return shapeLowerer{b, map[*ir.Value]tensor.Sizes{}}.sizes(shape)
}

// staticSizes spells a dynamic size as the InferredSize that it stands for.
func staticSizes(numbers []int64) tensor.Sizes {
	sizes := make(tensor.Sizes, len(numbers))
	for i, n := range numbers {
		sizes[i] = tensor.Static(tosa.FirstStatic(n, tosa.InferredSize))
	}
	return sizes
}

// Combine applies an operation of arith to two sizes, and folds it.
func (b Emitter) Combine(def *ir.OpDef, x, y tensor.Size) tensor.Size {
	return tensor.SizeOf(b.Folded(b.Op(def, x.Materialize(b.Builder), y.Materialize(b.Builder))))
}

// shapeLowerer computes each shape once, however often an expression uses it.
type shapeLowerer struct {
	Emitter
	done map[*ir.Value]tensor.Sizes
}

// sizeFormula computes one number of a shape. A formula of one operand gets that twice.
type sizeFormula func(b Emitter, x, y tensor.Size) tensor.Size

func combining(def *ir.OpDef) sizeFormula {
	return func(b Emitter, x, y tensor.Size) tensor.Size { return b.Combine(def, x, y) }
}

var sizeFormulas = Register(WithUsers, map[*ir.OpDef]sizeFormula{
	tosa.AddShape:      combining(arith.AddI),
	tosa.SubShape:      combining(arith.SubI),
	tosa.MulShape:      combining(arith.MulI),
	tosa.MaxShape:      combining(arith.MaxSI),
	tosa.MinShape:      combining(arith.MinSI),
	tosa.DivFloorShape: combining(arith.DivUI),
	tosa.ModShape:      combining(arith.RemUI),
	tosa.DivCeilShape: func(b Emitter, x, y tensor.Size) tensor.Size {
		return b.Combine(arith.DivUI, b.Combine(arith.AddI, x, b.Combine(arith.SubI, y, tensor.Static(1))), y)
	},
	tosa.Exp2Shape: func(b Emitter, x, _ tensor.Size) tensor.Size { return b.Combine(arith.ShLI, tensor.Static(1), x) },
	tosa.Log2CeilShape: func(b Emitter, x, _ tensor.Size) tensor.Size {
		return b.bitLength(b.Combine(arith.SubI, x, tensor.Static(1)))
	},
	tosa.Log2FloorShape: func(b Emitter, x, _ tensor.Size) tensor.Size {
		return b.Combine(arith.SubI, b.bitLength(x), tensor.Static(1))
	},
})

func (b Emitter) bitLength(x tensor.Size) tensor.Size {
	zeros := b.Op(math.Ctlz, b.Convert(arith.IndexCast, x.Materialize(b.Builder), ir.I64))
	return b.Combine(arith.SubI, tensor.Static(int64(ir.I64.Width())),
		tensor.Dynamic(b.Convert(arith.IndexCast, zeros, ir.Index)))
}

func (l shapeLowerer) sizes(shape *ir.Value) (sizes tensor.Sizes, err error) {
	if numbers, constant := tosa.ShapeValues(shape); constant {
		return staticSizes(numbers), nil
	}
	if sizes, seen := l.done[shape]; seen {
		return sizes, nil
	}
	op := shape.Op()
	if op == nil || !infer.ComputesShape(op) {
		return nil, errors.New("its shape operand comes neither from tosa.const_shape nor from tosa.dim and the operations on shapes")
	}
	var operands []tensor.Sizes
	for _, operand := range op.Operands().Values() {
		if tosa.IsShapeType(operand.Type()) {
			sizes, err = l.sizes(operand)
			if err != nil {
				return nil, err
			}
			operands = append(operands, sizes)
		}
	}
	l.done[shape] = l.compute(op, operands)
	return l.done[shape], nil
}

func (l shapeLowerer) compute(op *ir.Op, operands []tensor.Sizes) tensor.Sizes {
	if lower := shapeMoves[op.Def]; lower != nil {
		return lower(l.Emitter, op, operands)
	}
	sizes := make(tensor.Sizes, len(operands[0]))
	for i := range sizes {
		sizes[i] = sizeFormulas[op.Def](l.Emitter, operands[0][i], operands[len(operands)-1][i])
	}
	return sizes
}

// shapeMoves holds the operations that compute no number of their own.
var shapeMoves = Register(WithUsers, map[*ir.OpDef]func(b Emitter, op *ir.Op, operands []tensor.Sizes) tensor.Sizes{
	tosa.ConcatShape: func(_ Emitter, _ *ir.Op, operands []tensor.Sizes) tensor.Sizes {
		return slices.Concat(operands...)
	},
	tosa.SliceShape: sliceShape,
	tosa.Dim: func(b Emitter, op *ir.Op, _ []tensor.Sizes) tensor.Sizes {
		return tensor.Sizes{tensor.SizeOf(b.FoldedDim(op.Operand(0), tosa.Axis(op)))}
	},
})

// sliceShape takes as many numbers as its type has.
// If its start is not constant, it picks each among those that it could be.
func sliceShape(b Emitter, op *ir.Op, operands []tensor.Sizes) tensor.Sizes {
	whole, length := operands[0], tosa.ShapeRank(op.Type())
	if start, constant := tosa.ScalarValue(op.Operand(1)); constant && int(start)+length <= len(whole) {
		return whole[start:][:length]
	}
	start, sizes := b.OnlyElement(op.Operand(1)), tensor.RepeatSize(0, length)
	for first := 0; first+length <= len(whole); first++ {
		chosen := b.CmpI(arith.EQ, start, b.Int(start.Type(), int64(first)))
		for i, size := range sizes {
			sizes[i] = tensor.Dynamic(b.Select(chosen, whole[first+i].Materialize(b.Builder),
				size.Materialize(b.Builder)))
		}
	}
	return sizes
}

// OnlyElement reads the element of a tensor<1xT>, whose type may lack its rank.
func (b Emitter) OnlyElement(v *ir.Value) *ir.Value {
	return b.Extract(b.CastTo(v, tosa.ScalarType(v.Type().Elem())), b.Index(0))
}
