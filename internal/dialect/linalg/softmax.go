package linalg

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// Softmax is the exponential of each element, divided by the sum of those along one axis. It is not structured.
var Softmax = ir.Define(ir.OpDef{
	Name:     "linalg.softmax",
	Operands: ir.Slots(ir.AnyShaped, "input", "output"),
	Attrs:    []ir.AttrSlot{{Name: "dimension", Kind: ir.I64Value}},
	Results:  []ir.Slot{ir.Many(ir.RankedTensor, "result")},
	Traits:   ir.RecursiveEffects,
	Syntax: syntax.Form("attr-dict `dimension` `(` int($dimension) `)` `ins` `(` $input `:` type($input) `)` " +
		"`outs` `(` $output `:` type($output) `)` (`->` type($result)^)?"),
	Verify: verifySoftmax,
})

// SoftmaxAxis returns the axis along which the results of a Softmax add up to 1.
func SoftmaxAxis(op *ir.Op) int64 { return op.Attr(0).Int() }

func verifySoftmax(op *ir.Op) error {
	switch input, output := op.Operand(0).Type(), op.Operand(1).Type(); {
	case input.Elem() != output.Elem():
		return op.Errorf("failed to verify that input and output have same element type")
	case !input.HasRank() || !output.HasRank() || !ir.CompatibleShapes(input, output):
		return op.Errorf("incompatible output shape")
	case !areAxes([]int64{SoftmaxAxis(op)}, input.Rank()):
		return op.Errorf("incorrect dimension specified")
	default:
		return verifyResults(op, 1)
	}
}
