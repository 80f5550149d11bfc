package spirv

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// The folds are those that simplify the address of an element.
func init() {
	rewrite.Register(rewrite.Rules{
		Dialect:     "spirv",
		Folds:       map[*ir.OpDef]rewrite.Fold{IAdd: foldAdd, IMul: foldMul},
		Materialize: NewConstant,
	})
}

func integerOperands(op *ir.Op) (lhs, rhs *ir.Attr) {
	if op.Type().IsVector() {
		return nil, nil
	}
	return op.Operand(0).Constant().SplatValue(), op.Operand(1).Constant().SplatValue()
}

func foldAdd(op *ir.Op) rewrite.Folded {
	switch lhs, rhs := integerOperands(op); {
	case rhs != nil && rhs.Bits() == 0:
		return rewrite.ToValue(op.Operand(0))
	case rhs != nil && lhs != nil:
		return rewrite.ToConstant(ir.Number(op.Type(), lhs.Bits()+rhs.Bits()))
	default:
		return rewrite.NoFold
	}
}

func foldMul(op *ir.Op) rewrite.Folded {
	switch lhs, rhs := integerOperands(op); {
	case rhs != nil && rhs.Bits() == 0:
		return rewrite.ToValue(op.Operand(1))
	case rhs != nil && rhs.Bits() == 1:
		return rewrite.ToValue(op.Operand(0))
	case rhs != nil && lhs != nil:
		return rewrite.ToConstant(ir.Number(op.Type(), lhs.Bits()*rhs.Bits()))
	default:
		return rewrite.NoFold
	}
}
