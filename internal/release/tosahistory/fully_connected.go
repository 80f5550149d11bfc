package tosahistory

import (
	"errors"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

// fullyConnectedRemoved: tosa.fully_connected was a convolution of images of one pixel.
var fullyConnectedRemoved = change.Change{
	Ops: []string{conv2D}, FormerName: fullyConnected,
	Spelled:   func(f *change.Form) change.Era { return change.EraOf(f.Name == fullyConnected, f.WasReplaced()) },
	Upgrade:   fullyConnectedToConvolution,
	Downgrade: change.Infallible(convolutionToFullyConnected),
}

func fullyConnectedToConvolution(f *change.Form) error {
	input, weight, bias, out := f.TypeAt(0), f.TypeAt(1), f.TypeAt(2), f.TypeAt(change.Result)
	if slices.ContainsFunc([]*ir.Type{input, weight, out}, func(t *ir.Type) bool {
		return !t.IsTensor() || t.HasRank() && t.Rank() != 2
	}) {
		return errors.New("it does not work on matrices")
	}
	if !ir.CompatibleDims(tosa.DimOf(input, 1), tosa.DimOf(weight, 1)) ||
		!ir.CompatibleDims(tosa.DimOf(input, 0), tosa.DimOf(out, 0)) {
		return errors.New("the sizes of its matrices do not agree")
	}
	batch := tosa.FirstStatic(tosa.DimOf(input, 0), tosa.DimOf(out, 0))
	inputs := tosa.FirstStatic(tosa.DimOf(input, 1), tosa.DimOf(weight, 1))
	outputs := tosa.FirstStatic(tosa.DimOf(weight, 0), tosa.DimOf(out, 1), tosa.DimOf(bias, 0))
	if !change.Reshapable(batch, inputs, outputs) {
		return errors.New("more than one of its sizes is dynamic, so that no reshape makes it a convolution")
	}
	if _, err := convolutionZeroPoints.read(f); err != nil {
		return err
	}
	f.Name = conv2D
	f.Operands[0] = f.Reshape(f.Operands[0], input.WithShape([]int64{batch, 1, 1, inputs}))
	f.Operands[1] = f.Reshape(f.Operands[1], weight.WithShape([]int64{outputs, 1, 1, inputs}))
	f.RetypeResult(f.Op, out.WithShape([]int64{batch, 1, 1, outputs}), func(v *ir.Value) *ir.Value {
		return f.Value(tosa.Reshape, out, v, f.Shape(batch, outputs))
	})
	f.Set("pad", ir.Array(ir.I64, make([]int64, 2*imageAxes)))
	f.Set("stride", ir.Array(ir.I64, []int64{1, 1}))
	f.Set("dilation", f.Attr("stride"))
	f.Set("acc_type", convolutionAccumulator(f))
	f.MarkReplaced()
	return nil
}

// convolutionToFullyConnected restores the operation, unless a pass has made more of the convolution.
func convolutionToFullyConnected(f *change.Form) {
	var matrices [3]*ir.Type
	for i, t := range [...]*ir.Type{f.TypeAt(0), f.TypeAt(1), f.TypeAt(change.Result)} {
		if t.Rank() != imageAxes+2 || t.Dim(1) != 1 || t.Dim(2) != 1 || !change.Reshapable(t.Shape()...) {
			return
		}
		matrices[i] = t.WithShape([]int64{t.Dim(0), t.Dim(3)})
	}
	for _, name := range []string{"pad", "stride", "dilation", "acc_type"} {
		f.Take(name)
	}
	f.Name = fullyConnected
	f.Operands[0], f.Operands[1] = asMatrix(f.Editor, f.Operands[0],
		matrices[0]), asMatrix(f.Editor, f.Operands[1], matrices[1])
	image := f.Op.Result(0)
	if user := soleReshape(image, matrices[2]); user != nil {
		user.Result(0).ReplaceUses(image)
		image.SetType(user.Type())
		user.Erase()
		f.Dropped = append(f.Dropped, tosa.ReshapeOp{Op: user}.Shape())
		return
	}
	t := image.Type()
	f.RetypeResult(f.Op, matrices[2], func(v *ir.Value) *ir.Value { return f.Reshape(v, t) })
}

// asMatrix returns images of one pixel as the matrix that they were made from, or else as one of type t.
func asMatrix(e *change.Editor, images *ir.Value, t *ir.Type) *ir.Value {
	if from := images.Op(); from != nil && from.Name() == tosa.Reshape.Name {
		if source := from.Operand(0).Type(); source.Rank() == t.Rank() &&
			source.Dim(1) == t.Dim(1) && t.Dim(1) != ir.Dynamic {
			return from.Operand(0)
		}
	}
	return e.Reshape(images, t)
}

// soleReshape returns the one user of v if that gives it the shape of t, and otherwise nil.
func soleReshape(v *ir.Value, t *ir.Type) *ir.Op {
	if !v.HasOneUse() {
		return nil
	}
	for use := range v.Uses() {
		if user := use.Owner(); user.Def == tosa.Reshape &&
			(tosa.ReshapeOp{Op: user}).Shape().Constant() == tosa.ShapeAttr(t.Shape()) {
			return user
		}
	}
	return nil
}

// matMulGotBatches: in snapshots from before LLVM 13, tosa.matmul took plain matrices.
var matMulGotBatches = change.Change{
	Ops: []string{tosa.MatMul.Name},
	Spelled: func(f *change.Form) change.Era {
		isMatrix := func(operand int) bool { return f.TypeAt(operand).IsTensor() && f.TypeAt(operand).Rank() == 2 }
		return change.EraOf(len(f.Operands) == 2 && isMatrix(0) && isMatrix(1) && isMatrix(change.Result), false)
	},
	Upgrade: func(f *change.Form) error {
		out := f.TypeAt(change.Result)
		for _, t := range []*ir.Type{f.TypeAt(0), f.TypeAt(1), out} {
			if !change.Reshapable(t.Shape()...) {
				return errors.New("both sizes of a matrix are dynamic, so that no reshape gives it a batch")
			}
		}
		batched := func(t *ir.Type) *ir.Type { return t.WithShape([]int64{1, t.Dim(0), t.Dim(1)}) }
		for i, matrix := range f.Operands {
			f.Operands[i] = f.Reshape(matrix, batched(matrix.Type()))
		}
		f.RetypeResult(f.Op, batched(out), func(v *ir.Value) *ir.Value {
			return f.Value(tosa.Reshape, out, v, f.Shape(out.Shape()...))
		})
		return nil
	},
}
