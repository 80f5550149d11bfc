package release

import (
	"errors"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// fullyConnectedRemoved: tosa.fully_connected was a convolution of images of one pixel.
var fullyConnectedRemoved = change{
	ops: []string{conv2D}, formerName: fullyConnected,
	spelled:   func(f *form) era { return eraOf(f.name == fullyConnected, f.standsIn()) },
	upgrade:   fullyConnectedToConvolution,
	downgrade: infallible(convolutionToFullyConnected),
}

func fullyConnectedToConvolution(f *form) error {
	input, weight, bias, out := f.typeAt(0), f.typeAt(1), f.typeAt(2), f.typeAt(result)
	if slices.ContainsFunc([]*ir.Type{input, weight, out}, func(t *ir.Type) bool { return !t.IsTensor() || t.HasRank() && t.Rank() != 2 }) {
		return errors.New("it does not work on matrices")
	}
	if !ir.CompatibleDims(tosa.DimOf(input, 1), tosa.DimOf(weight, 1)) || !ir.CompatibleDims(tosa.DimOf(input, 0), tosa.DimOf(out, 0)) {
		return errors.New("the sizes of its matrices do not agree")
	}
	batch, inputs := known(tosa.DimOf(input, 0), tosa.DimOf(out, 0)), known(tosa.DimOf(input, 1), tosa.DimOf(weight, 1))
	outputs := known(tosa.DimOf(weight, 0), tosa.DimOf(out, 1), tosa.DimOf(bias, 0))
	if !reshapable(batch, inputs, outputs) {
		return errors.New("more than one of its sizes is dynamic, so that no reshape makes it a convolution")
	}
	if _, err := convolutionZeroPoints.read(f); err != nil {
		return err
	}
	f.name = conv2D
	f.operands[0] = f.reshape(f.operands[0], input.WithShape([]int64{batch, 1, 1, inputs}))
	f.operands[1] = f.reshape(f.operands[1], weight.WithShape([]int64{outputs, 1, 1, inputs}))
	f.retypeResult(f.op, out.WithShape([]int64{batch, 1, 1, outputs}), func(v *ir.Value) *ir.Value {
		return f.Value(tosa.Reshape, out, v, f.shape(batch, outputs))
	})
	f.set("pad", ir.Array(ir.I64, make([]int64, 2*imageAxes)))
	f.set("stride", ir.Array(ir.I64, []int64{1, 1}))
	f.set("dilation", f.attr("stride"))
	f.set("acc_type", convolutionAccumulator(f))
	f.markStandIn()
	return nil
}

// convolutionToFullyConnected restores the operation, unless a pass has made more of the convolution.
func convolutionToFullyConnected(f *form) {
	var matrices [3]*ir.Type
	for i, t := range [...]*ir.Type{f.typeAt(0), f.typeAt(1), f.typeAt(result)} {
		if t.Rank() != imageAxes+2 || t.Dim(1) != 1 || t.Dim(2) != 1 || !reshapable(t.Shape()...) {
			return
		}
		matrices[i] = t.WithShape([]int64{t.Dim(0), t.Dim(3)})
	}
	for _, name := range []string{"pad", "stride", "dilation", "acc_type"} {
		f.take(name)
	}
	f.name = fullyConnected
	f.operands[0], f.operands[1] = f.asMatrix(f.operands[0], matrices[0]), f.asMatrix(f.operands[1], matrices[1])
	image := f.op.Result(0)
	if user := soleReshape(image, matrices[2]); user != nil {
		user.Result(0).ReplaceUses(image)
		image.SetType(user.Type())
		user.Erase()
		f.dropped = append(f.dropped, tosa.ReshapeOp{Op: user}.Shape())
		return
	}
	t := image.Type()
	f.retypeResult(f.op, matrices[2], func(v *ir.Value) *ir.Value { return f.reshape(v, t) })
}

// asMatrix returns images of one pixel as the matrix that they were made from, or else as one of type t.
func (e *editor) asMatrix(images *ir.Value, t *ir.Type) *ir.Value {
	if from := images.Op(); from != nil && from.Name() == tosa.Reshape.Name {
		if source := from.Operand(0).Type(); source.Rank() == t.Rank() && source.Dim(1) == t.Dim(1) && t.Dim(1) != ir.Dynamic {
			return from.Operand(0)
		}
	}
	return e.reshape(images, t)
}

// soleReshape returns the one user of v if that gives it the shape of t, and otherwise nil.
func soleReshape(v *ir.Value, t *ir.Type) *ir.Op {
	if !v.HasOneUse() {
		return nil
	}
	for use := range v.Uses() {
		if user := use.Owner(); user.Def == tosa.Reshape && (tosa.ReshapeOp{Op: user}).Shape().Constant() == tosa.ShapeAttr(t.Shape()) {
			return user
		}
	}
	return nil
}
