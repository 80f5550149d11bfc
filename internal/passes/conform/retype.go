package conform

import (
	"fmt"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/tosa/bounds"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
)

// valuesIn returns the results and the block arguments inside a module, in the order of the text.
func valuesIn(module *ir.Op) (values []*ir.Value) {
	for op := range module.Nested() {
		for _, region := range op.Regions() {
			for _, block := range region.Blocks() {
				values = append(values, block.Args()...)
			}
		}
		values = append(values, op.Results()...)
	}
	return values
}

// ownerOf returns the operation that has v as a result, or as an argument of a region.
func ownerOf(v *ir.Value) *ir.Op {
	if v.Op() != nil {
		return v.Op()
	}
	return v.Block().Parent()
}

// neighboursOf looks at the operations that define or use v. It returns one of TOSA, a custom one if there is any,
// and one of another dialect that needs v to keep its type. Either may be nil.
func neighboursOf(v *ir.Value) (operator, fixed *ir.Op) {
	note := func(op *ir.Op) {
		switch {
		case tosa.Is(op):
			if operator == nil || operator.Def != tosa.Custom {
				operator = op
			}
		case op.Def == fn.Func && op.Body() == v.Block() && !op.MustKeepType(op.SymbolName()), hasFreeType(op):
		default:
			fixed = op
		}
	}
	for use := range v.Uses() {
		note(use.Owner())
	}
	note(ownerOf(v))
	return operator, fixed
}

func neededAs(fixed *ir.Op, v *ir.Value) error {
	return refusal(fixed, fmt.Sprintf("it shares a '%s' with TOSA, which lacks that type", v.Type()))
}

// updateSignatures gives each function the types of its arguments, and of what it returns.
func updateSignatures(module *ir.Op) {
	for op := range module.Nested() {
		if hasFreeType(op) {
			fn.SetType(op.Parent(), ir.Function(ir.TypesOf(op.Block().Args()), op.Operands().Types()))
		}
	}
}

// narrowIndices gives 32 bits to the integers of 64 that TOSA works on. Each must be known to fit.
func narrowIndices(module *ir.Op, _ *passes.Context) error {
	ranges := map[*ir.Value]bounds.Range{}
	rangeOf := func(v *ir.Value) bounds.Range {
		if r, ok := ranges[v]; ok {
			return r
		}
		return bounds.Of(v)
	}
	var narrowed []*ir.Value
	for _, v := range valuesIn(module) {
		if elem := v.Type().Elem(); !v.Type().IsTensor() || !elem.IsInteger() || elem.Width() != ir.I64.Width() {
			continue
		}
		ranges[v] = bounds.Following(v, rangeOf)
		switch operator, fixed := neighboursOf(v); {
		case operator == nil:
		case fixed != nil:
			return neededAs(fixed, v)
		case operator.Def == tosa.Custom:
			return refusal(operator, fmt.Sprintf("what it computes on a '%s' is not known", v.Type()))
		case !ranges[v].Within(bounds.OfType(ir.I32)):
			return refusal(operator, fmt.Sprintf("the elements of a '%s' may not fit in 32 bits", v.Type())).
				Notef(diag.NoPos,
					"if they do, first run --tosa-narrow-i64-to-i32='aggressive-rewrite convert-function-boundaries'")
		default:
			narrowed = append(narrowed, v)
		}
	}
	for _, v := range narrowed {
		if op := v.Op(); op.Def == tosa.Const {
			op.SetAttr(0, converted(op.Attr(0).Elements(), ir.I32, unchanged))
		} else if op.Def == tosa.Clamp {
			limits := bounds.OfClamp(tosa.ClampOp{Op: op}).Clamped(bounds.OfType(ir.I32))
			op.SetNamed("min_val", ir.Int(ir.I32, int64(limits.Low)))
			op.SetNamed("max_val", ir.Int(ir.I32, int64(limits.High)))
		}
		v.SetType(v.Type().WithElem(ir.I32))
	}
	updateSignatures(module)
	return nil
}

func unchanged(n int64) int64 { return n }

// converted returns a constant of integers in another type, with a function of each element.
func converted(elements *ir.Elements, elem *ir.Type, f func(int64) int64) *ir.Attr {
	t := elements.Type().WithElem(elem)
	if elements.IsSplat() {
		return ir.Splat(t, uint64(f(elements.Int(0))))
	}
	return ir.DenseOf(t, func(i int) uint64 { return uint64(f(elements.Int(i))) })
}
