package optimize

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/tosa/infer"
	"tosa-opt/internal/ir"
)

// refineShape fills in the sizes that follow from the operands, where every user takes any shape.
func (o *optimizer) refineShape(op *ir.Op) bool {
	if op.NumResults() != 1 || len(op.Regions()) > 0 || !op.Type().IsTensor() || op.Type().IsStatic() {
		return false
	}
	result := op.Result(0)
	t, err := infer.Type(result, tosa.FromTypes{})
	if err != nil || t == op.Type() {
		return false
	}
	for use := range result.Uses() {
		if user := use.Owner(); !tosa.Is(user) || !user.IsPure() || user.Has(ir.Terminator) || len(user.Regions()) > 0 {
			return false
		}
	}
	result.SetType(t)
	for use := range result.Uses() {
		o.Changed(use.Owner())
	}
	o.Changed(op)
	return true
}

// equalizeRanks spells the broadcast of a lower rank, which older releases allow and the other rules do not know.
func (o *optimizer) equalizeRanks(op *ir.Op) (changed bool) {
	for i := range tosa.DataOperands(op) {
		if raised, ok := tosa.RaiseRank(&o.Builder, op.Operand(i), op.Type().Rank()); ok && raised != op.Operand(i) {
			o.SetOperand(op, i, raised)
			changed = true
		}
	}
	return changed
}

// foldConstants has the interpreter compute an operation on constants.
func (o *optimizer) foldConstants(op *ir.Op) bool {
	if op.NumResults() != 1 || op.Has(ir.Constant) || !op.IsPure() {
		return false
	}
	operands, t := constantsOf(op), op.Type()
	if !infer.ComputesShape(op) && !o.isWorthComputing(op, operands) {
		return false
	}
	values := o.folder.Compute(op)
	if values == nil {
		o.unfoldable[op] = true
		return false
	}
	if !o.weights.exchange(operands, values) {
		return false
	}
	// The constant takes over every use of the result. The exchange has already counted one.
	for range op.Result(0).Uses() {
		o.weights.use(values[0], 1)
	}
	o.weights.use(values[0], -1)
	return o.replace(op, tosa.NewConstant(&o.Builder, values[0], t))
}

// isWorthComputing reports whether op has only constant operands, and a result for which the weights have room.
func (o *optimizer) isWorthComputing(op *ir.Op, operands []*ir.Attr) bool {
	if slices.Contains(operands, nil) || !op.Type().IsStatic() || o.unfoldable[op] {
		return false
	}
	return o.weights.hasRoom(operands, bytesOf(op.Type()))
}

// takeBranch replaces a branch on a constant by the body that it runs.
func (o *optimizer) takeBranch(op *ir.Op) bool {
	branch := tosa.IfOp{Op: op}
	condition, known := tosa.ScalarValue(branch.Condition())
	body := branch.Then()
	if condition == 0 {
		body = branch.Else()
	}
	if !known || body == nil || !slices.Equal(ir.TypesOf(body.Args()), branch.Inputs().Types()) ||
		!slices.Equal(body.Last().Operands().Types(), op.ResultTypes()) {
		return false
	}
	yield := body.Last()
	o.InlineBlock(body, ir.Before(op), branch.Inputs().Values()...)
	results := yield.Operands().Values()
	o.Erase(yield)
	o.report.book(op, 1)
	o.Replace(op, results...)
	return true
}

// shareResources gives the constants whose blobs are equal one of those blobs, so that they can be merged.
func (o *optimizer) shareResources() {
	type content struct {
		t    *ir.Type
		data string
	}
	first := map[content]*ir.Attr{}
	for op := range o.function.Nested() {
		if !op.Has(ir.Constant) || !op.Attr(0).Is(ir.ResourceAttr) || op.Attr(0).Elements() == nil {
			continue
		}
		value := op.Attr(0)
		data, isHex := value.Resource().SourceHex()
		if !isHex {
			data = string(value.Resource().Bytes())
		}
		key := content{value.Type(), data}
		if first[key] == nil {
			first[key] = value
		}
		op.SetAttr(0, first[key])
	}
}
