package tosa

import (
	"cmp"
	"slices"

	"tosa-opt/internal/ir"
)

var (
	keepsInputType = keepsElementType(0)

	padRules = rules(resolvableShapes, keepsElementType(0, 2), rule(OutputRankRule, verifyPadRank),
		rule(OperandLengthRule, verifyPaddingLength), rule(PaddingRule, verifyPadding),
		rule(OutputShapeRule, verifyPaddedShape))
	reshapeRules = rules(resolvableShapes, keepsInputType, rule(SizesRule, verifyOneInferredSize),
		rule(OutputShapeRule, verifyNewShape), rule(OperandShapesRule, verifyElementCount))
	reverseRules = append(rules(keepsInputType), alongAxis("reverse", "expected non-negative reverse axis")...)
	sliceRules   = rules(resolvableShapes, keepsInputType, rule(OutputRankRule, verifySliceRank),
		rule(OperandLengthRule, verifySliceLengths), rule(RuleOf23, verifySliceBox))
	tileRules = rules(resolvableShapes, keepsInputType, rule(OperandLengthRule, verifyMultiplesLength),
		keepsRank("expect same input and output tensor rank."), rule(SizesRule, verifyMultiples))
	transposeRules = rules(rule(ElementTypesRule, verifyTransposeType), permsLength(0, "input"),
		keepsRank("expected input tensor rank to equal result tensor rank"), permsLength(result, "output"),
		rule(PermutationRule, verifyPermutation), rule(OutputShapeRule, verifyPermutedShape))

	gatherRules  = rules(keepsInputType, rule(OperandShapesRule, verifyGatherShapes))
	scatterRules = rules(keepsElementType(0, 2), rule(OperandShapesRule, verifyScatterShapes))
)

func verifyPadRank(op *ir.Op) error {
	if input := inputType(op); ranksDiffer(input, op.Type()) {
		return op.Errorf("expect same input and output tensor rank, but got inputRank: %d, outputRank: %d",
			input.Rank(), op.Type().Rank())
	}
	return nil
}

func verifyPaddingLength(op *ir.Op) error {
	if input, length := inputType(op), shapeLength(PadOp{Op: op}.Padding()); input.HasRank() &&
		length != 2*input.Rank() {
		return op.Errorf("padding tensor must have %d * 2 = %d elements, but got %d",
			input.Rank(), 2*input.Rank(), length)
	}
	return nil
}

func verifyPadding(op *ir.Op) error {
	padding := appendSizes(make([]int64, 0, 2*shapeRoom), PadOp{Op: op}.Padding())
	for axis := range min(len(padding)/2, inputType(op).Rank(), op.Type().Rank()) {
		if before, after := padding[2*axis], padding[2*axis+1]; min(before, after) < InferredSize {
			return op.Errorf("invalid padding values at dimension %d: values must be non-negative or -1 for dynamic padding, got [%d, %d]", axis, before, after)
		}
	}
	return nil
}

func verifyPaddedShape(op *ir.Op) error {
	padding := appendSizes(make([]int64, 0, 2*shapeRoom), PadOp{Op: op}.Padding())
	for axis := range len(padding) / 2 {
		before := padding[2*axis]
		after := padding[2*axis+1]
		input := DimOf(inputType(op), axis)
		out := DimOf(op.Type(), axis)
		if input != ir.Dynamic && !ir.CompatibleDims(input+before+after, out) {
			return op.Errorf("mismatch in output shape at dimension %d: expected %d + %d + %d = %d, but got %d",
				axis, input, before, after, input+before+after, out)
		}
	}
	return nil
}

func verifyOneInferredSize(op *ir.Op) error {
	sizes := appendSizes(make([]int64, 0, shapeRoom), ReshapeOp{Op: op}.Shape())
	if first := slices.Index(sizes, InferredSize); first >= 0 && slices.Contains(sizes[first+1:], InferredSize) {
		return op.Errorf("expected at most one target dimension to be -1")
	}
	return nil
}

func verifyNewShape(op *ir.Op) error {
	shape := ReshapeOp{Op: op}.Shape()
	if !op.Type().HasRank() {
		return nil
	}
	if shapeLength(shape) != op.Type().Rank() {
		return op.Errorf("new shape does not match result rank")
	}
	for axis, size := range appendSizes(make([]int64, 0, shapeRoom), shape) {
		if size != InferredSize && !ir.CompatibleDims(size, op.Type().Dim(axis)) {
			return op.Errorf("new shape is inconsistent with result shape")
		}
		if size < InferredSize && size != ir.Dynamic {
			return op.Errorf("new shape has invalid tensor dimension size %d", size)
		}
	}
	return nil
}

func verifyElementCount(op *ir.Op) error {
	input, out, shape := inputType(op), op.Type(), ReshapeOp{Op: op}.Shape()
	if !input.IsStatic() || !out.HasRank() || ShapeElements(shape) == nil {
		return nil
	}
	have, want, exact := input.NumElements(), out.NumElements(), true
	if !out.IsStatic() || have == want {
		known := slices.DeleteFunc(appendSizes(make([]int64, 0, shapeRoom), shape), func(size int64) bool {
			return size < 1
		})
		want, exact = ir.NumElements(known), len(known) == shapeLength(shape)
	}
	if want > have || exact && want != have {
		return op.Errorf("cannot reshape %d elements into %d", have, want)
	}
	return nil
}

func verifySliceRank(op *ir.Op) error {
	if input := inputType(op); ranksDiffer(input, op.Type()) {
		return op.Errorf("expect input1 and output to have the same ranks, got %d and %d",
			input.Rank(), op.Type().Rank())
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
	switch input, out, length := inputType(op), op.Type(), shapeLength(TileOp{Op: op}.Multiples()); {
	case input.HasRank() && input.Rank() != length:
		return op.Errorf("expect 'multiples' to have rank %d but got %d.", input.Rank(), length)
	case !input.HasRank() && out.HasRank() && out.Rank() != length:
		return op.Errorf("expect 'multiples' array to have length %d but got %d.", out.Rank(), length)
	default:
		return nil
	}
}

func verifyMultiples(op *ir.Op) error {
	for _, multiple := range appendSizes(make([]int64, 0, shapeRoom), TileOp{Op: op}.Multiples()) {
		if multiple < 1 && multiple != InferredSize {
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
		if t, perms := typeAt(op, operand), (TransposeOp{Op: op}).Perms(); t.HasRank() && t.Rank() != len(perms) {
			return op.Errorf("expected perms attribute to have size %d (%s rank) but got size %d",
				t.Rank(), role, len(perms))
		}
		return nil
	})
}

func verifyPermutation(op *ir.Op) error {
	sorted := append(make([]int64, 0, shapeRoom), TransposeOp{Op: op}.Perms()...)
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
		return op.Errorf("expected input1 and output to have same numbers of elements, got %d and %d",
			input.NumElements(), out.NumElements())
	}
	for axis, from := range (TransposeOp{Op: op}).Perms() {
		if size := DimOf(input, int(from)); !ir.CompatibleDims(size, DimOf(out, axis)) {
			return op.Errorf("expected output tensor dim %d to match input dim %d with value of %d", axis, from, size)
		}
	}
	return nil
}

// verifyGatherShapes matches values NKC, indices NW and output NWC.
func verifyGatherShapes(op *ir.Op) error {
	sizes := NewNamedSizes()
	return cmp.Or(matchLayout(op, &sizes, 0, "NKC"), matchLayout(op, &sizes, 1, "NW"),
		matchLayout(op, &sizes, result, "NWC"))
}

// verifyScatterShapes matches values NKC, indices NW, input NWC and output NKC.
func verifyScatterShapes(op *ir.Op) error {
	sizes := NewNamedSizes()
	err := cmp.Or(matchLayout(op, &sizes, 0, "NKC"), matchLayout(op, &sizes, 1, "NW"),
		matchLayout(op, &sizes, 2, "NWC"), matchLayout(op, &sizes, result, "NKC"))
	if k, w := sizes.Size('K'), sizes.Size('W'); err == nil && k != ir.Dynamic && k < w {
		return op.Errorf("requires dimensions K >= W, got K=%d and W=%d", k, w)
	}
	return err
}

var concatRules = rules(rule(StructureRule, verifyHasInput),
	rule(ElementTypesRule, verifyConcatTypes), rule(AxisRule, verifyConcatAxis),
	rule(OperandShapesRule, verifyConcatOperands), rule(OutputRankRule, verifyConcatRank),
	rule(OutputShapeRule, verifyConcatSize), rule(InferredTypeRule, verifyConcatType))

func verifyHasInput(op *ir.Op) error {
	if op.NumOperands() == 0 {
		return op.Errorf("expect at least one input")
	}
	return nil
}

func verifyConcatTypes(op *ir.Op) error {
	for i := range op.NumOperands() {
		if err := sameElementType(op, "input and output", typeAt(op, i), op.Type()); err != nil {
			return err
		}
	}
	return nil
}

// firstRanked returns the type of the first operand that has a rank, or nil, and whether all have one.
func firstRanked(op *ir.Op) (first *ir.Type, all bool) {
	all = op.NumOperands() > 0
	for i := range op.NumOperands() {
		if t := typeAt(op, i); !t.HasRank() {
			all = false
		} else if first == nil {
			first = t
		}
	}
	return first, all
}

func verifyConcatAxis(op *ir.Op) error {
	if first, _ := firstRanked(op); first != nil && !hasAxis(first, Axis(op)) {
		return op.Errorf("expect axis to be within range 0 < axis < rank(input1[firstRankedTensorIdx]), got %d",
			Axis(op))
	}
	return nil
}

func verifyConcatOperands(op *ir.Op) error {
	first, all := firstRanked(op)
	for i := 1; first != nil && i < op.NumOperands(); i++ {
		t := typeAt(op, i)
		if ranksDiffer(first, t) {
			return op.Errorf("expect all operands to have the same rank, but got %d vs %d on operands 0 and %d",
				first.Rank(), t.Rank(), i)
		}
		for axis, size := range t.Shape() {
			if all && axis != Axis(op) && !ir.CompatibleDims(size, first.Dim(axis)) {
				return op.Errorf("expect all operand shapes to have the same sizes on non-axis dimensions, but got %d vs %d at index %d on operands 0 and %d",
					size, first.Dim(axis), axis, i)
			}
		}
	}
	return nil
}

func verifyConcatRank(op *ir.Op) error {
	if first, all := firstRanked(op); all && ranksDiffer(first, op.Type()) {
		return op.Errorf("expect output rank to match inputs rank, got %d vs %d", op.Type().Rank(), first.Rank())
	}
	return nil
}

// joinedSize returns the size of a Concat's result along its axis.
func joinedSize(op *ir.Op) (sum int64) {
	for i := range op.NumOperands() {
		sum = ir.AddDims(sum, DimOf(typeAt(op, i), Axis(op)))
	}
	return sum
}

func verifyConcatSize(op *ir.Op) error {
	if sum, size := joinedSize(op), DimOf(op.Type(), Axis(op)); !ir.CompatibleDims(sum, size) {
		return op.Errorf("requires sum of axis dimensions of input1 equal to output axis dimension, got %d and %d",
			sum, size)
	}
	return nil
}

func verifyConcatType(op *ir.Op) error {
	first, _ := firstRanked(op)
	if op.NumOperands() == 0 {
		return nil
	}
	if first == nil || !hasAxis(first, Axis(op)) {
		return verifyInferredElem(op, inputType(op).Elem())
	}
	shape := append(make([]int64, 0, shapeRoom), first.Shape()...)
	for axis := range shape {
		for i := 1; axis != Axis(op) && i < op.NumOperands(); i++ {
			size := DimOf(typeAt(op, i), axis)
			shape[axis] = FirstStatic(shape[axis], size)
			if !ir.CompatibleDims(shape[axis], size) {
				return inferenceFailure(op,
					op.Failf("Cannot concat tensors with different sizes on the non-axis dimension %d", axis))
			}
		}
	}
	shape[Axis(op)] = joinedSize(op)
	return verifyInferred(op, shape, inputType(op).Elem())
}

func verifySliceBox(op *ir.Op) error {
	starts := appendSizes(make([]int64, 0, shapeRoom), SliceOp{Op: op}.Start())
	sizes := appendSizes(make([]int64, 0, shapeRoom), SliceOp{Op: op}.Size())
	switch {
	case below(InferredSize, starts...):
		return op.Errorf("start values must be non-negative, got [%s]", listed(starts))
	case below(InferredSize, sizes...) || slices.Contains(sizes, 0):
		return op.Errorf("size values must be > 0, got [%s]", listed(sizes))
	case len(sizes) > 0 && !slices.Contains(sizes, InferredSize) && !Shape(sizes).Fits(op.Type()):
		return op.Errorf("expected output shape to match size values, got '%s' vs [%s]", op.Type(), listed(sizes))
	}
	for axis := range min(len(starts), len(sizes)) {
		start, size, whole := starts[axis], sizes[axis], DimOf(inputType(op), axis)
		if min(start, size, whole) >= 0 && size > whole-start {
			return op.Errorf("start + size must be less than or equal to input dimension size, got start=%d, size=%d vs input dim size=%d at dimension %d",
				start, size, whole, axis)
		}
	}
	return nil
}
