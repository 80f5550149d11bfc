package tospirv

import (
	"errors"
	"fmt"

	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/vector"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

var (
	tensorRecipes = recipes{tensor.Extract: extract}
	vectorRecipes = recipes{vector.Broadcast: broadcast}
)

// largestTable is the most bytes of a tensor that a function copies into a variable of its own.
const largestTable = 64

// extract reads from a variable, since only memory can be indexed by a value that is not constant.
func extract(e emitter) error {
	source, table := e.op.Operand(0).Type(), e.operand(0)
	if _, isConstant := table.DefinedBy(spirv.Constant); !isConstant || !spirv.IsScalar(source.Elem()) {
		return errors.New("only constant tensors of numbers are converted")
	}
	if source.NumElements()*int64(source.Scalar().Size()) > largestTable {
		return fmt.Errorf("only tensors of up to %d bytes are converted", largestTable)
	}
	variable := spirv.NewVariable(&e.Builder, table.Type())
	e.Statement(spirv.Store, variable, table)
	offset, stride := e.integer(ir.I32, 0), source.NumElements()
	for axis, size := range source.Shape() {
		stride /= size
		step := rewrite.Simplify(&e.Builder, e.apply(spirv.IMul, e.operand(1+axis), e.integer(ir.I32, int(stride))))
		offset = rewrite.Simplify(&e.Builder, e.apply(spirv.IAdd, step, offset))
	}
	element := e.Value(spirv.AccessChain, spirv.Pointer(e.typ, spirv.FunctionStorage), variable, offset)
	return e.yield(e.Value(spirv.Load, e.typ, element))
}

func broadcast(e emitter) error {
	if e.operand(0).Type().IsVector() {
		return errors.New("only the broadcast of a scalar is converted")
	}
	return e.yield(e.splat(e.operand(0), e.typ))
}
