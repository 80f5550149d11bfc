package verify

import (
	"cmp"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

var (
	keepsInputType = keepsElementType(0)

	padRules = rules(resolvableShapes, keepsElementType(0, 2), rule(OutputRankRule, verifyPadRank),
		rule(OperandLengthRule, verifyPaddingLength), rule(PaddingRule, verifyPadding), rule(OutputShapeRule, verifyPaddedShape))
	reshapeRules = rules(resolvableShapes, keepsInputType, rule(SizesRule, verifyOneInferredSize),
		rule(OutputShapeRule, verifyNewShape), rule(OperandShapesRule, verifyElementCount))
	reverseRules = append(rules(keepsInputType), alongAxis("reverse", "expected non-negative reverse axis")...)
	sliceRules   = rules(resolvableShapes, keepsInputType, rule(OutputRankRule, verifySliceRank), rule(OperandLengthRule, verifySliceLengths))
	tileRules    = rules(resolvableShapes, keepsInputType, rule(OperandLengthRule, verifyMultiplesLength),
		keepsRank("expect same input and output tensor rank."), rule(SizesRule, verifyMultiples))
	transposeRules = rules(rule(ElementTypesRule, verifyTransposeType), permsLength(0, "input"),
		keepsRank("expected input tensor rank to equal result tensor rank"), permsLength(result, "output"),
		rule(PermutationRule, verifyPermutation), rule(OutputShapeRule, verifyPermutedShape))

	gatherRules  = rules(keepsInputType, rule(OperandShapesRule, verifyGatherShapes))
	scatterRules = rules(keepsElementType(0, 2), rule(OperandShapesRule, verifyScatterShapes))
)

func verifyPadRank(op *ir.Op) error {
	if input := inputType(op); ranksDiffer(input, op.Type()) {
		return op.Errorf("expect same input and output tensor rank, but got inputRank: %d, outputRank: %d", input.Rank(), op.Type().Rank())
	}
	return nil
}

func verifyPaddingLength(op *ir.Op) error {
	if input, length := inputType(op), shapeLength(tosa.PadOp{Op: op}.Padding()); input.HasRank() && length != 2*input.Rank() {
		return op.Errorf("padding tensor must have %d * 2 = %d elements, but got %d", input.Rank(), 2*input.Rank(), length)
	}
	return nil
}

func verifyPadding(op *ir.Op) error {
	padding := appendSizes(make([]int64, 0, 2*shapeRoom), tosa.PadOp{Op: op}.Padding())
	for axis := range min(len(padding)/2, inputType(op).Rank(), op.Type().Rank()) {
		if before, after := padding[2*axis], padding[2*axis+1]; min(before, after) < tosa.InferredSize {
			return op.Errorf("invalid padding values at dimension %d: values must be non-negative or -1 for dynamic padding, got [%d, %d]", axis, before, after)
		}
	}
	return nil
}

func verifyPaddedShape(op *ir.Op) error {
	padding := appendSizes(make([]int64, 0, 2*shapeRoom), tosa.PadOp{Op: op}.Padding())
	for axis := range len(padding) / 2 {
		before, after, input, out := padding[2*axis], padding[2*axis+1], tosa.DimOf(inputType(op), axis), tosa.DimOf(op.Type(), axis)
		if input != ir.Dynamic && !ir.CompatibleDims(input+before+after, out) {
			return op.Errorf("mismatch in output shape at dimension %d: expected %d + %d + %d = %d, but got %d",
				axis, input, before, after, input+before+after, out)
		}
	}
	return nil
}

func verifyOneInferredSize(op *ir.Op) error {
	sizes := appendSizes(make([]int64, 0, shapeRoom), tosa.ReshapeOp{Op: op}.Shape())
	if first := slices.Index(sizes, tosa.InferredSize); first >= 0 && slices.Contains(sizes[first+1:], tosa.InferredSize) {
		return op.Errorf("expected at most one target dimension to be -1")
	}
	return nil
}

func verifyNewShape(op *ir.Op) error {
	shape := tosa.ReshapeOp{Op: op}.Shape()
	if !op.Type().HasRank() {
		return nil
	}
	if shapeLength(shape) != op.Type().Rank() {
		return op.Errorf("new shape does not match result rank")
	}
	for axis, size := range appendSizes(make([]int64, 0, shapeRoom), shape) {
		if size != tosa.InferredSize && !ir.CompatibleDims(size, op.Type().Dim(axis)) {
			return op.Errorf("new shape is inconsistent with result shape")
		}
		if size < tosa.InferredSize && size != ir.Dynamic {
			return op.Errorf("new shape has invalid tensor dimension size %d", size)
		}
	}
	return nil
}

func verifyElementCount(op *ir.Op) error {
	input, out, shape := inputType(op), op.Type(), tosa.ReshapeOp{Op: op}.Shape()
	if !input.IsStatic() || !out.HasRank() || tosa.ShapeElements(shape) == nil {
		return nil
	}
	have, want, exact := input.NumElements(), out.NumElements(), true
	if !out.IsStatic() || have == want {
		known := slices.DeleteFunc(appendSizes(make([]int64, 0, shapeRoom), shape), func(size int64) bool { return size < 1 })
		want, exact = ir.NumElements(known), len(known) == shapeLength(shape)
	}
	if want > have || exact && want != have {
		return op.Errorf("cannot reshape %d elements into %d", have, want)
	}
	return nil
}

func verifySliceRank(op *ir.Op) error {
	if input := inputType(op); ranksDiffer(input, op.Type()) {
		return op.Errorf("expect input1 and output to have the same ranks, got %d and %d", input.Rank(), op.Type().Rank())
	}
	return nil
}

func verifySliceLengths(op *ir.Op) error {
	for i := 1; inputType(op).HasRank() && i < op.NumOperands(); i++ {
		if shapeLength(op.Operand(i)) != inputType(op).Rank() {
			return op.Errorf("length of %s is not equal to rank of input shape", op.Def.Operands[i].Name)
		}
	}
	return nil
}

func verifyMultiplesLength(op *ir.Op) error {
	switch input, out, length := inputType(op), op.Type(), shapeLength(tosa.TileOp{Op: op}.Multiples()); {
	case input.HasRank() && input.Rank() != length:
		return op.Errorf("expect 'multiples' to have rank %d but got %d.", input.Rank(), length)
	case !input.HasRank() && out.HasRank() && out.Rank() != length:
		return op.Errorf("expect 'multiples' array to have length %d but got %d.", out.Rank(), length)
	default:
		return nil
	}
}

func verifyMultiples(op *ir.Op) error {
	for _, multiple := range appendSizes(make([]int64, 0, shapeRoom), tosa.TileOp{Op: op}.Multiples()) {
		if multiple < 1 && multiple != tosa.InferredSize {
			return op.Errorf("expect element of 'multiples' to be positive integer or -1.")
		}
	}
	return nil
}

func verifyTransposeType(op *ir.Op) error {
	if inputType(op).Elem() != op.Type().Elem() {
		return op.Errorf("failed to verify that all of {input1, output} have same element type")
	}
	return nil
}

func permsLength(operand int, role string) *ir.Rule {
	return rule(OperandLengthRule, func(op *ir.Op) error {
		if t, perms := typeAt(op, operand), (tosa.TransposeOp{Op: op}).Perms(); t.HasRank() && t.Rank() != len(perms) {
			return op.Errorf("expected perms attribute to have size %d (%s rank) but got size %d", t.Rank(), role, len(perms))
		}
		return nil
	})
}

func verifyPermutation(op *ir.Op) error {
	sorted := append(make([]int64, 0, shapeRoom), tosa.TransposeOp{Op: op}.Perms()...)
	slices.Sort(sorted)
	for i, axis := range sorted {
		if axis != int64(i) {
			return op.Errorf("expected valid permutation indices")
		}
	}
	return nil
}

func verifyPermutedShape(op *ir.Op) error {
	input, out := inputType(op), op.Type()
	if input.IsStatic() && out.IsStatic() && input.NumElements() != out.NumElements() {
		return op.Errorf("expected input1 and output to have same numbers of elements, got %d and %d", input.NumElements(), out.NumElements())
	}
	for axis, from := range (tosa.TransposeOp{Op: op}).Perms() {
		if size := tosa.DimOf(input, int(from)); !ir.CompatibleDims(size, tosa.DimOf(out, axis)) {
			return op.Errorf("expected output tensor dim %d to match input dim %d with value of %d", axis, from, size)
		}
	}
	return nil
}

// verifyGatherShapes matches values NKC, indices NW and output NWC.
func verifyGatherShapes(op *ir.Op) error {
	sizes := tosa.NewNamedSizes()
	return cmp.Or(matchLayout(op, &sizes, 0, "NKC"), matchLayout(op, &sizes, 1, "NW"), matchLayout(op, &sizes, result, "NWC"))
}

// verifyScatterShapes matches values NKC, indices NW, input NWC and output NKC.
func verifyScatterShapes(op *ir.Op) error {
	sizes := tosa.NewNamedSizes()
	err := cmp.Or(matchLayout(op, &sizes, 0, "NKC"), matchLayout(op, &sizes, 1, "NW"), matchLayout(op, &sizes, 2, "NWC"), matchLayout(op, &sizes, result, "NKC"))
	if k, w := sizes.Size('K'), sizes.Size('W'); err == nil && k != ir.Dynamic && k < w {
		return op.Errorf("requires dimensions K >= W, got K=%d and W=%d", k, w)
	}
	return err
}
