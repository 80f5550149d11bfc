package affine

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
	"tosa-opt/internal/rewrite"
)

func init() {
	rules := rewrite.Rules{
		Dialect:     "affine",
		Materialize: arith.Materialize,
		Folds:       map[*ir.OpDef]rewrite.Fold{Apply: foldEvaluation, Min: foldEvaluation, Max: foldEvaluation},
		Patterns: []rewrite.Pattern{{Root: tensor.Pad, Label: "FoldConsecutiveConstantPadding",
			Apply: func(rw *rewrite.Rewriter, op *ir.Op) bool {
				return tensor.MergePads(rw, op, SumOf)
			}}},
	}
	for _, def := range []*ir.OpDef{Apply, Min, Max, Load, Store, VectorLoad, VectorStore} {
		rules.Patterns = append(rules.Patterns,
			rewrite.Pattern{Root: def, Label: "SimplifyAffineOp", Apply: simplifyMap})
	}
	rewrite.Register(rules)
}

// evaluate returns the result of an Apply, a Min or a Max, given its operands.
// It reports false if the map divides by a number that is not positive.
func evaluate(op *ir.Op, operands []int64) (result int64, ok bool) {
	m := MapOf(op)
	for i, expr := range m.Results {
		n, ok := expr.Eval(operands[:m.NumDims], operands[m.NumDims:])
		if !ok {
			return 0, false
		}
		if i == 0 || op.Def == Min && n < result || op.Def == Max && n > result {
			result = n
		}
	}
	return result, true
}

func foldEvaluation(op *ir.Op) rewrite.Folded {
	switch m := MapOf(op); {
	case len(m.Results) > 1:
	case m.Results[0].Kind == affine.Dimension:
		return rewrite.ToValue(op.Operand(m.Results[0].Position))
	case m.Results[0].Kind == affine.Symbol:
		return rewrite.ToValue(op.Operand(m.NumDims + m.Results[0].Position))
	}
	operands := make([]int64, op.NumOperands())
	for i := range operands {
		var known bool
		operands[i], known = arith.IntValue(op.Operand(i))
		if !known {
			return rewrite.NoFold
		}
	}
	if n, ok := evaluate(op, operands); ok {
		return rewrite.ToConstant(ir.Int(ir.Index, n))
	}
	return rewrite.NoFold
}

// simplifyMap moves constants and Apply operations into a map, and leaves it one input for each value that it uses.
func simplifyMap(rw *rewrite.Rewriter, op *ir.Op) bool {
	slot := len(op.Def.Operands) - 1
	var c composer
	m := MapOf(op)
	results := c.compose(m, op.OperandSegment(slot), true)
	simpler := ir.Map(len(c.dims), len(c.symbols), results...)
	inputs := slices.Concat(c.dims, c.symbols)
	if simpler == op.Attr(0) && slices.Equal(inputs, op.OperandSegment(slot).Values()) {
		return false
	}
	replaced := op.OperandSegment(slot).Values()
	op.SetAttr(0, simpler)
	op.SetOperandSegment(slot, inputs...)
	rw.Changed(op)
	for _, v := range replaced {
		if v.Op() != nil {
			rw.Changed(v.Op())
		}
	}
	return true
}

// composer numbers the inputs of a new map.
type composer struct{ dims, symbols []*ir.Value }

// maxComposedText keeps a chain of Apply operations from doubling an expression without end.
const maxComposedText = 1000

func isShort(apply *ir.Op) bool { return len(MapOf(apply).Results[0].String()) < maxComposedText }

// compose returns the results of m in terms of the new inputs, looking through one level of Apply if asked to.
func (c *composer) compose(m *affine.Map, operands ir.Uses, throughApply bool) []*affine.Expr {
	inputs := make([]*affine.Expr, len(operands))
	used := make([]bool, len(operands))
	for _, result := range m.Results {
		markInputs(result, used[:m.NumDims], used[m.NumDims:])
	}
	// Dimensions that become symbols go after those that were symbols already.
	for _, promoted := range [...]bool{false, true} {
		for i := range operands {
			if v := operands[i].Value(); used[i] && promoted == (i < m.NumDims && isSymbol(v)) {
				inputs[i] = c.input(v, promoted || i >= m.NumDims, throughApply)
			}
		}
	}
	results := make([]*affine.Expr, len(m.Results))
	for i, result := range m.Results {
		results[i] = result.Substitute(inputs[:m.NumDims], inputs[m.NumDims:])
	}
	return results
}

func (c *composer) input(v *ir.Value, symbol, throughApply bool) *affine.Expr {
	if n, ok := arith.IntValue(v); ok {
		return affine.Const(n)
	}
	if apply, ok := v.DefinedBy(Apply); ok && throughApply && isShort(apply) && (!symbol || isSymbol(v)) {
		return c.compose(MapOf(apply), apply.Operands(), false)[0]
	}
	list, expr := &c.dims, affine.Dim
	if symbol {
		list, expr = &c.symbols, affine.Sym
	}
	if !slices.Contains(*list, v) {
		*list = append(*list, v)
	}
	return expr(slices.Index(*list, v))
}

// isSymbol reports whether v is the same in all iterations of every loop, since it is defined outside them.
func isSymbol(v *ir.Value) bool { return v.Block().Parent().Has(ir.Isolated) }

func markInputs(e *affine.Expr, dims, symbols []bool) {
	switch e.Kind {
	case affine.Constant:
	case affine.Dimension:
		dims[e.Position] = true
	case affine.Symbol:
		symbols[e.Position] = true
	default:
		markInputs(e.LHS, dims, symbols)
		markInputs(e.RHS, dims, symbols)
	}
}
