package tospirv

import (
	"errors"
	"fmt"
	"math"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

// valueRecipes are for the arith operations that only move bits, whatever they mean.
var valueRecipes = recipes{arith.Constant: constant, arith.Select: selectValue, arith.Bitcast: bitcast}

func selectValue(e emitter) error {
	const firstWithScalarCondition = 4 // SPIR-V 1.4
	condition := e.operand(0)
	if !condition.Type().IsVector() && e.target.MinorVersion < firstWithScalarCondition {
		condition = e.splat(condition, e.typ)
	}
	return e.yield(e.pick(condition, e.operand(1), e.operand(2)))
}

// constant gives a scalar for any constant of one element.
func constant(e emitter) error {
	value, source := e.op.Attr(0), e.op.Type()
	if source.IsShaped() && source.NumElements() == 1 {
		source = source.Elem()
	}
	t := e.target.convert(source)
	if t == nil {
		return e.target.whyNot(source)
	}
	if err := e.checkReadable(); err != nil {
		return err
	}
	if !t.IsVector() && t.Kind() != ir.DialectType {
		return e.yield(e.bits(t, convertNumber(firstBits(value), source.Elem(), t)))
	}
	flat := t
	if elem, count, isArray := spirv.ArrayOf(t); isArray {
		flat = ir.Tensor([]int64{count}, elem)
	}
	return e.yield(spirv.NewConstant(&e.Builder, convertElements(value.Elements(), flat), t))
}

func (e emitter) checkReadable() error {
	op, value := e.op, e.op.Attr(0)
	switch elements := value.Elements(); {
	case elements == nil && value.Is(ir.ResourceAttr) && !value.Resource().IsHeld():
		return op.Failf("could not find resource blob")
	case elements == nil && value.Is(ir.ResourceAttr):
		return op.Failf("resource is not a valid buffer")
	case elements == nil && value.SplatValue() == nil:
		return errors.New("only numbers and dense constants of them are converted")
	case op.Type().Elem() != ir.Index:
		return nil
	case elements == nil || elements.IsSplat():
		return e.checkIndex(int64(firstBits(value)))
	default:
		var err error
		for i := 0; i < elements.Len() && err == nil; i++ {
			err = e.checkIndex(elements.Int(i))
		}
		return err
	}
}

// checkIndex refuses what a signed operation would read as another number, unless mlir-opt's forms are asked for.
func (e emitter) checkIndex(n int64) error {
	if n < math.MinInt32 || n > math.MaxUint32 || e.exactEdges && n > math.MaxInt32 {
		return fmt.Errorf("the index %d does not fit in %d bits", n, wordBits)
	}
	return nil
}

func firstBits(value *ir.Attr) uint64 {
	if elements := value.Elements(); elements != nil {
		return elements.Bits(0)
	}
	return value.Bits()
}

// convertNumber keeps the value of a number, or the bits of a float that is held as an integer.
func convertNumber(bits uint64, from, to *ir.Type) uint64 {
	switch {
	case from == to || from.IsFloat() != to.IsFloat():
		return bits
	case from.IsFloat():
		return to.Scalar().FromFloat(from.Scalar().Float(bits))
	default:
		return uint64(from.Scalar().Int(bits))
	}
}

func convertElements(elements *ir.Elements, t *ir.Type) *ir.Attr {
	from, to := elements.Type().Elem(), t.Elem()
	if elements.IsSplat() {
		return ir.Splat(t, convertNumber(elements.Bits(0), from, to))
	}
	return ir.DenseOf(t, func(i int) uint64 { return convertNumber(elements.Bits(i), from, to) })
}
