// Package cf defines the cf dialect: branches between blocks, and assertions.
package cf

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// Br goes on in another block.
var Br = ir.Define(ir.OpDef{
	Name:       "cf.br",
	Operands:   []ir.Slot{{Name: "destOperands", Arity: ir.Variadic}},
	Successors: 1,
	Traits:     ir.Pure | ir.Terminator,
	Syntax:     syntax.Form("edge($destOperands) attr-dict"),
})

// newBr branches to a block.
func newBr(b *ir.Builder, target *ir.Block, operands ...*ir.Value) {
	b.Create(Br, ir.OperationState{Operands: operands, Successors: []*ir.Block{target}})
}

const weightsSlot = 0

// CondBr goes on in its first successor if the condition holds, and otherwise in its second.
var CondBr = ir.Define(ir.OpDef{
	Name: "cf.cond_br",
	Operands: []ir.Slot{
		{Name: "condition", Type: ir.BoolOnly},
		{Name: "trueDestOperands", Arity: ir.Variadic},
		{Name: "falseDestOperands", Arity: ir.Variadic},
	},
	Attrs: []ir.AttrSlot{
		weightsSlot: {Name: "branch_weights", Kind: ir.DenseI32Array, Optional: true},
		ir.SegmentSizes,
	},
	Successors:      2,
	FirstBranchSlot: 1,
	Traits:          ir.Pure | ir.Terminator,
	Syntax:          syntax.Form("$condition (`weights` `(` ints($branch_weights)^ `)`)? `,` edge($trueDestOperands) `,` edge($falseDestOperands) attr-dict"),
	Verify: func(op *ir.Op) error {
		if op.HasAttr(weightsSlot) && len(op.Attr(weightsSlot).Ints()) != len(op.Successors()) {
			return op.Failf("expects number of branch weights to match number of successors: %d vs %d",
				len(op.Attr(weightsSlot).Ints()), len(op.Successors()))
		}
		return nil
	},
})

// The attribute slots of Switch.
const (
	caseValuesSlot = iota
	caseSegmentsSlot
)

// Switch goes on in the successor of the case that equals its flag. Successor 0 is the default.
var Switch = ir.Define(ir.OpDef{
	Name: "cf.switch",
	Operands: []ir.Slot{
		{
			Name: "flag", Type: &ir.TypeConstraint{
				Summary: "integer", Holds: func(t *ir.Type) bool { return t.IsInteger() && t.IsNumber() },
			},
		},
		{Name: "defaultOperands", Arity: ir.Variadic},
		{Name: "caseOperands", Arity: ir.Variadic},
	},
	Attrs: []ir.AttrSlot{
		caseValuesSlot: {
			Name: "case_values", Kind: ir.OfKind(ir.DenseAttr, "integer elements attribute"), Optional: true,
		},
		caseSegmentsSlot: ir.CaseSegments,
		ir.SegmentSizes,
	},
	Successors:      ir.AnyNumber,
	FirstBranchSlot: 1,
	Traits:          ir.Pure | ir.Terminator,
	Syntax:          &syntax.Irregular{Read: parseSwitch, Write: printSwitch, Spells: []string{"case_values"}},
	Verify:          verifySwitch,
})

// CaseValues returns the value of each case of a Switch; case i has successor i+1.
func CaseValues(op *ir.Op) []int64 {
	if !op.HasAttr(caseValuesSlot) {
		return nil
	}
	return op.Attr(caseValuesSlot).Elements().Ints()
}

// ChosenEdge returns the edge that a CondBr or a Switch takes when its first operand has the given bits.
func ChosenEdge(op *ir.Op, bits uint64) ir.Edge {
	if op.Def == CondBr {
		return ir.Edge{Branch: op, Index: int(1 - bits)}
	}
	return ir.Edge{Branch: op, Index: slices.Index(CaseValues(op), op.Operand(0).Type().Scalar().Int(bits)) + 1}
}

// Assert stops the program with a message unless its operand is true.
var Assert = ir.Define(ir.OpDef{
	Name:     "cf.assert",
	Operands: []ir.Slot{{Name: "arg", Type: ir.BoolOnly}},
	Attrs:    []ir.AttrSlot{{Name: "msg", Kind: ir.AnyString}},
	Syntax:   syntax.Form("$arg `,` $msg attr-dict"),
})

func verifySwitch(op *ir.Op) error {
	cases, sizes := int64(0), op.Attr(caseSegmentsSlot).Ints()
	if values, flag := op.Attr(caseValuesSlot), op.Operand(0).Type(); values != nil {
		cases = values.Type().NumElements()
		if values.Type().Elem() != flag {
			return op.Errorf("'flag' type ('%s') should match case value type ('%s')", flag, values.Type().Elem())
		}
	}
	if targets := len(op.Successors()) - 1; cases != int64(targets) {
		return op.Errorf("number of case values (%d) should match number of case destinations (%d)", cases, targets)
	}
	spare := int64(len(op.OperandSegment(op.Def.FirstBranchSlot + 1)))
	for _, size := range sizes {
		spare -= size
	}
	if spare != 0 || int64(len(sizes)) != cases || slices.ContainsFunc(sizes, func(size int64) bool {
		return size < 0
	}) {
		return op.Errorf("attribute '%s' must share the case operands among the cases", ir.CaseSegments.Name)
	}
	for i, target := range op.Successors() {
		if !slices.Equal(ir.Edge{Branch: op, Index: i}.Operands().Types(), ir.TypesOf(target.Args())) {
			return op.Failf("operands for successor #%d do not match the arguments of the target block", i)
		}
	}
	return nil
}
