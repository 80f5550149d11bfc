package tospirv

import (
	"errors"
	"slices"

	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/cf"
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

var (
	funcRecipes   = recipes{fn.Func: function, fn.Call: call, fn.Return: leave}
	branchRecipes = recipes{cf.Br: branch(spirv.Branch), cf.CondBr: branch(spirv.BranchConditional)}
)

var errSeveralResults = errors.New("a SPIR-V function has at most one result")

func function(e emitter) error {
	source := fn.Type(e.op)
	if len(source.Results()) > 1 {
		return errSeveralResults
	}
	types := slices.Concat(source.Inputs(), source.Results())
	for i, t := range types {
		types[i] = e.Type(t)
		if types[i] == nil {
			return e.target.whyNot(t)
		}
	}
	inputs, results := types[:len(source.Inputs())], types[len(source.Inputs()):]
	converted := spirv.NewFunc(&e.Builder, ir.Function(inputs, results), e.op.NamedAttrs())
	converted.Region(0).Insert(0, e.op.Region(0).TakeBlocks()...)
	if entry := converted.Body(); entry != nil {
		for i, arg := range entry.Args() {
			e.Retype(arg, inputs[i])
		}
	}
	return e.yield()
}

func call(e emitter) error {
	parts := ir.OperationState{Operands: e.operands(), Attrs: e.op.NamedAttrs()}
	switch e.op.NumResults() {
	case 0:
	case 1:
		parts.Types = []*ir.Type{e.typ}
	default:
		return errSeveralResults
	}
	return e.yield(e.Create(spirv.FunctionCall, parts).Results()...)
}

func leave(e emitter) error {
	switch e.op.NumOperands() {
	case 0:
		e.Statement(spirv.Return)
	case 1:
		e.Statement(spirv.ReturnValue, e.operand(0))
	default:
		return errSeveralResults
	}
	return e.yield()
}

func branch(def *ir.OpDef) recipe {
	return func(e emitter) error {
		converted := e.Create(def, ir.OperationState{Operands: e.operands(), Successors: e.op.Successors()})
		converted.SetNamed(ir.SegmentSizes.Name, e.op.Named(ir.SegmentSizes.Name))
		// The change to the blocks cannot be taken back.
		if err := e.target.Check(converted); err != nil {
			return err
		}
		for _, target := range e.op.Successors() {
			e.convertArguments(target)
		}
		return e.yield()
	}
}

// convertArguments leaves casts that are no part of the conversion, as mlir-opt does: they stay even if
// nothing uses them.
func (e emitter) convertArguments(block *ir.Block) {
	var b ir.Builder
	b.MoveTo(ir.AtStart(block))
	for _, arg := range block.Args() {
		if from, to := arg.Type(), e.Type(arg.Type()); from != to {
			b.Loc = e.op.Loc
			cast := builtin.NewCast(&b, ir.Placeholder(to), from)
			arg.ReplaceUses(cast)
			arg.SetType(to)
			cast.Op().SetOperand(0, arg)
		}
	}
}
