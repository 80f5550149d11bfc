package tensor

import (
	"slices"

	"tosa-opt/internal/ir"
)

// CanCast reports whether a Cast can join two types.
func CanCast(from, to *ir.Type) bool {
	return from.Elem() == to.Elem() && ir.CompatibleShapes(from, to)
}

func verifyDynamicSizes(op *ir.Op, given int) error {
	if want := ir.CountDynamic(op.Type().Shape()); given != want {
		return op.Errorf("incorrect number of dynamic sizes, has %d, expected %d", given, want)
	}
	return nil
}

func verifySplat(op *ir.Op) error {
	if op.Operand(0).Type() != op.Type().Elem() {
		return op.Errorf("failed to verify that operand type matches element type of result")
	}
	return verifyDynamicSizes(op, op.NumOperands()-1)
}

func verifyFromElements(op *ir.Op) error {
	mistyped := func(use ir.Use) bool { return use.Value().Type() != op.Type().Elem() }
	if int64(op.NumOperands()) != op.Type().NumElements() || slices.ContainsFunc(op.Operands(), mistyped) {
		return op.Errorf("failed to verify that operand types match result element type")
	}
	return nil
}

// verifyElementBody checks a body that takes an index for each axis of the result, and yields its element.
func verifyElementBody(op *ir.Op) error {
	body := op.Body()
	switch {
	case body == nil:
		return op.Errorf("region #0 ('region') failed to verify constraint: region with 1 blocks")
	case len(body.Args()) != op.Type().Rank():
		return op.Failf("expected the block to have %d arguments", op.Type().Rank())
	case body.Last().Name() != "tensor.yield":
		return op.Errorf("expects regions to end with 'tensor.yield', found '%s'", body.Last().Name())
	case body.Last().Operand(0).Type() != op.Type().Elem():
		return op.Errorf("expected yield type to match shape element type")
	}
	if i := slices.IndexFunc(body.Args(), func(arg *ir.Value) bool { return arg.Type() != ir.Index }); i >= 0 {
		return op.Errorf("expected block argument %d to be an index", i+1)
	}
	return nil
}

func verifyExtract(op *ir.Op) error {
	switch source := op.Operand(0).Type(); {
	case source.Elem() != op.Type():
		return op.Errorf("failed to verify that result type matches element type of tensor")
	case source.Rank() != op.NumOperands()-1:
		return op.Errorf("incorrect number of indices for extract_element")
	default:
		return nil
	}
}

func verifyInsert(op *ir.Op) error {
	switch dest := op.Operand(1).Type(); {
	case dest != op.Type():
		return op.Errorf("failed to verify that result type matches type of dest")
	case dest.Elem() != op.Operand(0).Type():
		return op.Errorf("failed to verify that scalar type matches element type of dest")
	case dest.Rank() != op.NumOperands()-2:
		return op.Errorf("incorrect number of indices")
	default:
		return nil
	}
}

func verifyReshape(op *ir.Op) error {
	switch source, rank, result := op.Operand(0).Type(), op.Operand(1).Type().Dim(0), op.Type(); {
	case source.Elem() != result.Elem():
		return op.Errorf("element types of source and destination tensor types should be the same")
	case !result.HasRank():
		return nil
	case source.IsStatic() && result.IsStatic() && source.NumElements() != result.NumElements():
		return op.Errorf("source and destination tensor should have the same number of elements")
	case rank == ir.Dynamic:
		return op.Errorf("cannot use shape operand with dynamic length to reshape to statically-ranked tensor type")
	case rank != int64(result.Rank()):
		return op.Errorf("length of shape operand differs from the result's tensor rank")
	default:
		return nil
	}
}

func verifyConcat(op *ir.Op) error {
	inputs, result, axis := op.Operands().Types(), op.Type(), ConcatOp{op}.Axis()
	switch {
	case len(inputs) == 0:
		return op.Errorf("requires at least one input")
	case slices.ContainsFunc(inputs, func(t *ir.Type) bool { return t.Rank() != result.Rank() }):
		return op.Errorf("rank of concatenated inputs must match result rank")
	case slices.ContainsFunc(inputs, func(t *ir.Type) bool { return t.Elem() != result.Elem() }):
		return op.Errorf("inputs and result element type must match")
	case axis < 0 || axis >= result.Rank():
		return op.Errorf("concatenation dim must be less than the tensor rank")
	}
	shape, conflict := concatShape(inputs, axis)
	if conflict >= 0 {
		return op.Errorf("static concatenation size mismatch along non-concatenated dimension %d", conflict)
	}
	if !ir.CompatibleSizes(shape, result.Shape()) {
		return op.Errorf("result type '%s'does not match inferred shape '%s' static sizes",
			result, result.WithShape(shape))
	}
	return nil
}

// concatShape returns all that the inputs say of their concatenation, and an axis on which they disagree or -1.
func concatShape(inputs []*ir.Type, axis int) (shape []int64, conflict int) {
	shape = slices.Clone(inputs[0].Shape())
	for _, input := range inputs[1:] {
		for i, size := range input.Shape() {
			switch {
			case i == axis:
				shape[i] = ir.AddDims(shape[i], size)
			case !ir.CompatibleDims(shape[i], size):
				return nil, i
			case size != ir.Dynamic:
				shape[i] = size
			}
		}
	}
	return shape, -1
}
