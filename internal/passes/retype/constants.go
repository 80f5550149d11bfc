package retype

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/rewrite"
)

// arithConstToTosaConst gives a model one kind of tensor constant.
var arithConstToTosaConst = &passes.Pass{
	Name:           "tosa-arith-const-to-tosa-const",
	Class:          "TosaArithConstantToTosaConstPass",
	InterpretsTOSA: true,
	Summary:        "Turn arith.constant tensors into tosa.const",
	Anchor:         passes.OnFunction,
	New: func(passes.Options) (passes.Run, error) {
		return passes.Greedily([]rewrite.Pattern{{Root: arith.Constant, Apply: toTosaConst}}), nil
	},
}

func toTosaConst(rw *rewrite.Rewriter, op *ir.Op) bool {
	t := op.Type()
	if !t.IsTensor() || !t.IsStatic() || !tosa.Const.Results[0].Type.Holds(t) {
		return false
	}
	rw.Replace(op, tosa.NewConstant(&rw.Builder, op.Result(0).Constant(), t))
	return true
}
