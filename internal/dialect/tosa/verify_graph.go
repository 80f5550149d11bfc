package tosa

import (
	"cmp"
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

var (
	constRules  = rules(rule(StructureRule, verifyConstSizes), rule(ElementTypesRule, verifyConstType))
	condIfRules = rules(oneBlockIn("then_graph", "else_graph"), rule(RegionTypesRule, verifyBranches))
	whileRules  = rules(oneBlockIn("cond_graph", "body_graph"), rule(RegionTypesRule, verifyLoop),
		rule(RegionTypesRule, verifyLoopCondition))
	variableRules = rules(rule(VariableScopeRule, ir.VerifySymbolScope), rule(StructureRule, verifyVariableType))
)

func verifyConstSizes(op *ir.Op) error {
	switch values := op.Attr(0).Type(); {
	case values == op.Type():
		return nil
	case !op.Type().HasRank() || !slices.Equal(values.Shape(), op.Type().Shape()):
		return op.Errorf("failed to verify that all of {values, output} have same shape")
	case !values.IsTensor():
		return op.Errorf("expected tensors for attr/result type")
	default:
		return nil
	}
}

func verifyConstType(op *ir.Op) error {
	if IsBlockScaled(op.Attr(0).Type().Elem()) || IsBlockScaled(op.Type().Elem()) {
		return verifyBlockScaledConst(op)
	}
	if elem := op.Attr(0).Type().Elem(); elem != op.Type().Elem() && elem != op.Type().Storage() {
		return op.Errorf("expected same attr/result element types")
	}
	return nil
}

func oneBlockIn(regions ...string) *ir.Rule {
	return rule(StructureRule, func(op *ir.Op) error {
		for i, name := range regions {
			switch blocks := op.Region(i).Blocks(); {
			case len(blocks) > 1:
				return op.Errorf("expects region #%d to have 0 or 1 blocks", i)
			case len(blocks) == 0:
				return op.Errorf("region #%d ('%s') failed to verify constraint: region with 1 blocks", i, name)
			case blocks[0].Last() == nil:
				return op.Errorf("expects a non-empty block")
			}
		}
		return nil
	})
}

// yieldOf returns the Yield that ends a block, or nil.
func yieldOf(block *ir.Block) *ir.Op {
	if block == nil || block.Last() == nil || block.Last().Name() != Yield.Name {
		return nil
	}
	return block.Last()
}

func verifyEndsInYield(op *ir.Op) error {
	for _, region := range op.Regions() {
		if block := region.Entry(); block != nil && block.Last() != nil && yieldOf(block) == nil {
			return op.Errorf("expects regions to end with 'tosa.yield', found '%s'", block.Last().Name()).
				Notef(diag.NoPos, "in custom textual format, the absence of terminator implies 'tosa.yield'")
		}
	}
	return nil
}

// typeList is the types of some values, under the name that messages give them.
type typeList struct {
	name  string
	types []*ir.Type
}

func (a typeList) mustMatch(op *ir.Op, b typeList) error {
	if len(a.types) != len(b.types) {
		return op.Errorf("require same number of values in %s (%d) and %s (%d)",
			a.name, len(a.types), b.name, len(b.types))
	}
	for i, t := range a.types {
		switch other := b.types[i]; {
		case !t.IsShaped() || !other.IsShaped():
			return op.Errorf("require tensors for %s ('%s') and %s ('%s')", a.name, t, b.name, other)
		case t.Elem() != other.Elem():
			return op.Errorf("require same element type for %s ('%s') and %s ('%s')",
				a.name, t.Elem(), b.name, other.Elem())
		case !ir.CompatibleShapes(t, other):
			return op.Errorf("require same shapes for %s ('%s') and %s ('%s')", a.name, t, b.name, other)
		}
	}
	return nil
}

func verifyTakes(op *ir.Op, block *ir.Block, name string, want typeList) error {
	if block == nil {
		return nil
	}
	return typeList{name, ir.TypesOf(block.Args())}.mustMatch(op, want)
}

func verifyYields(op *ir.Op, block *ir.Block, name string, want typeList) error {
	if yield := yieldOf(block); yield != nil {
		return typeList{name, yield.Operands().Types()}.mustMatch(op, want)
	}
	return nil
}

func verifyOneElement(op *ir.Op, name string, t *ir.Type) error {
	if t.IsStatic() && t.NumElements() != 1 {
		return op.Errorf("%s must be a size 1 tensor, got '%s'", name, t)
	}
	return nil
}

func verifyBranches(op *ir.Op) error {
	branch := IfOp{Op: op}
	inputs := typeList{"'input_list'", branch.Inputs().Types()}
	outputs := typeList{"'output_list'", op.ResultTypes()}
	return cmp.Or(
		verifyTakes(op, branch.Then(), "'then_graph' arguments", inputs),
		verifyTakes(op, branch.Else(), "'else_graph' arguments", inputs),
		verifyYields(op, branch.Then(), "'then_graph' results", outputs),
		verifyYields(op, branch.Else(), "'else_graph' results", outputs),
		verifyOneElement(op, "'condition'", branch.Condition().Type()))
}

func verifyLoop(op *ir.Op) error {
	loop, inputs := WhileOp{Op: op}, typeList{"'input_list'", op.Operands().Types()}
	return cmp.Or(
		inputs.mustMatch(op, typeList{"'output_list'", op.ResultTypes()}),
		verifyTakes(op, loop.Cond(), "'cond_graph' arguments", inputs),
		verifyTakes(op, loop.Body(), "'body_graph' arguments", inputs),
		verifyYields(op, loop.Body(), "'body_graph' results", inputs))
}

func verifyLoopCondition(op *ir.Op) error {
	yield := yieldOf(WhileOp{Op: op}.Cond())
	if yield == nil {
		return nil
	}
	if yield.NumOperands() != 1 {
		return op.Errorf("require 'cond_graph' only have one result")
	}
	t := inputType(yield)
	if err := verifyOneElement(op, "'cond_graph' result", t); err != nil {
		return err
	}
	if !isIntegerOfWidth(t.Elem(), 1) {
		return op.Errorf("'cond_graph' result must be a boolean tensor, got '%s'", t)
	}
	return nil
}

func verifyVariableType(op *ir.Op) error {
	shape, elem := VariableOp{Op: op}.Sizes(), VariableOp{Op: op}.Elem()
	if shape.Len() > MaxShapeRank || slices.ContainsFunc(shape.Ints(), func(size int64) bool {
		return size < InferredSize
	}) {
		return op.Errorf("attribute 'var_shape' is not the shape of a tensor")
	}
	if elem.IsTensor() || elem.Kind() == ir.FunctionType {
		return op.Errorf("attribute 'type' is not the element type of a tensor")
	}
	return nil
}

// verifyVariableUse checks a read or a write against the declaration.
func verifyVariableUse(op *ir.Op, symbols *ir.SymbolTable) error {
	declaration := symbols.Lookup(VariableName(op))
	if declaration == nil || declaration.Def != Variable {
		return op.Errorf("'%s' has not been declared by 'tosa.variable'", VariableName(op))
	}
	used := typeList{"'output1'", op.ResultTypes()}
	if op.NumResults() == 0 {
		used = typeList{"'input1'", op.Operands().Types()}
	}
	return used.mustMatch(op, typeList{"the input tensor", []*ir.Type{VariableOp{Op: declaration}.TensorType()}})
}
