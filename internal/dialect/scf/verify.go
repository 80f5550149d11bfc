package scf

import (
	"slices"

	"tosa-opt/internal/ir"
)

// verifyBlock checks that region i has a block with the given arguments, which ends in a yield of the given types.
func verifyBlock(op *ir.Op, i int, args, yielded []*ir.Type) error {
	block := op.Region(i).Entry()
	switch {
	case block == nil:
		return op.Errorf("region #%d failed to verify constraint: region with 1 blocks", i)
	case len(args) == 0 && len(block.Args()) > 0:
		return op.Errorf("region #%d should have no arguments", i)
	case block.Last().Def != Yield:
		return op.Errorf("expects regions to end with 'scf.yield', found '%s'", block.Last().Name())
	}
	if err := verifyFlow(op, "the arguments of its region", args, ir.TypesOf(block.Args())); err != nil {
		return err
	}
	return verifyFlow(op, "what follows scf.yield", block.Last().Operands().Types(), yielded)
}

// verifyFlow checks the values that go to some place against the types which that takes.
func verifyFlow(op *ir.Op, place string, given, taken []*ir.Type) error {
	if len(given) != len(taken) {
		return op.Errorf("along control flow edge to %s: region branch point has %d operands, but region successor needs %d inputs", place, len(given), len(taken))
	}
	for i := range given {
		if given[i] != taken[i] {
			return op.Errorf("along control flow edge to %s: successor operand type #%d '%s' should match successor input type #%[2]d '%[4]s'", place, i, given[i], taken[i])
		}
	}
	return nil
}

func verifyIf(op *ir.Op) error {
	hasElse := IfOp{op}.Else() != nil
	if op.NumResults() > 0 && !hasElse {
		return op.Errorf("must have an else block if defining values")
	}
	if err := verifyBlock(op, 0, nil, op.ResultTypes()); err != nil || !hasElse {
		return err
	}
	return verifyBlock(op, 1, nil, op.ResultTypes())
}

func verifyFor(op *ir.Op) error {
	loop, types := ForOp{op}, op.ResultTypes()
	t := loop.Lower().Type()
	switch {
	case loop.Upper().Type() != t || loop.Step().Type() != t:
		return op.Errorf("failed to verify that all of {lowerBound, upperBound, step} have same type")
	case len(loop.Inits()) != len(types):
		return op.Errorf("mismatch in number of loop-carried values and defined values")
	}
	for i, init := range loop.Inits().Types() {
		if init != types[i] {
			return op.Errorf("types mismatch between %dth iter operand and defined value", i)
		}
	}
	return verifyBlock(op, 0, append([]*ir.Type{t}, types...), types)
}

func verifyWhile(op *ir.Op) error {
	loop, inits := WhileOp{op}, op.Operands().Types()
	if loop.Before() == nil || loop.Before().Last().Def != Condition {
		return op.Errorf("expects the 'before' region to terminate with 'scf.condition'")
	}
	if err := verifyFlow(op, "the arguments of its region", inits, ir.TypesOf(loop.Before().Args())); err != nil {
		return err
	}
	if err := verifyFlow(op, "what follows scf.condition", loop.Forwarded().Types(), op.ResultTypes()); err != nil {
		return err
	}
	if loop.After() == nil || loop.After().Last().Def != Yield {
		return op.Errorf("expects the 'after' region to terminate with 'scf.yield'")
	}
	return verifyBlock(op, 1, op.ResultTypes(), inits)
}

func verifyExecuteRegion(op *ir.Op) error {
	if op.Body() == nil {
		return op.Errorf("region needs to have at least one block")
	}
	if len(op.Body().Args()) > 0 {
		return op.Errorf("region cannot have any arguments")
	}
	for _, block := range op.Region(0).Blocks() {
		if last := block.Last(); last.Def == Yield {
			if err := verifyFlow(op, "what follows scf.yield", last.Operands().Types(), op.ResultTypes()); err != nil {
				return err
			}
		}
	}
	return nil
}

func verifyIndexSwitch(op *ir.Op) error {
	cases := slices.Sorted(slices.Values(caseValues(op)))
	if len(op.Regions()) != len(cases)+1 {
		return op.Errorf("has %d case regions but %d case values", len(op.Regions())-1, len(cases))
	}
	for i := range op.Regions() {
		if i > 1 && cases[i-1] == cases[i-2] {
			return op.Errorf("has duplicate case value: %d", cases[i-1])
		}
		if err := verifyBlock(op, i, nil, op.ResultTypes()); err != nil {
			return err
		}
	}
	return nil
}
