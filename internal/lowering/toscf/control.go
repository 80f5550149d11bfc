package toscf

import (
	"errors"
	"slices"

	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/scf"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

var (
	errCondition = errors.New("its condition must be a tensor of one i1 with a known rank: run --tosa-infer-shapes first")
	errMismatch  = errors.New("its regions must take and yield values that match its operands and results")
)

func lowerIf(l lowerer, op *ir.Op) ([]*ir.Value, error) {
	view, types := tosa.IfOp{Op: op}, op.ResultTypes()
	if !isCondition(view.Condition().Type()) {
		return nil, errCondition
	}
	for _, body := range []*ir.Block{view.Then(), view.Else()} {
		if !yields(body, types) || len(body.Args()) > 0 && !castable(view.Inputs().Types(), ir.TypesOf(body.Args())) {
			return nil, errMismatch
		}
	}
	choice := scf.NewIf(l.Builder, l.truth(view.Condition()), types...)
	for i, region := range op.Regions() {
		body := region.Entry()
		scf.Fill(l.Builder, choice.Region(i), nil, func([]*ir.Value) []*ir.Value {
			inputs := l.castEach(view.Inputs()[:len(body.Args())].Values(), ir.TypesOf(body.Args()))
			return l.castEach(l.inline(body, inputs), types)
		})
	}
	return choice.Results(), nil
}

func lowerWhile(l lowerer, op *ir.Op) ([]*ir.Value, error) {
	view := tosa.WhileOp{Op: op}
	if view.Cond() == nil || view.Body() == nil {
		return nil, errMismatch
	}
	before := ir.TypesOf(view.Cond().Args())
	after := ir.TypesOf(view.Body().Args())
	test := view.Cond().Last()
	if !castable(op.Operands().Types(), before) || !castable(before, after) ||
		!castable(after, op.ResultTypes()) || !yields(view.Body(), before) {
		return nil, errMismatch
	}
	if test == nil || test.Def != tosa.Yield || test.NumOperands() != 1 || !isCondition(test.Operand(0).Type()) {
		return nil, errCondition
	}
	b := l.Builder
	loop := scf.NewWhile(b, l.castEach(op.Operands().Values(), before), after)
	scf.Fill(b, loop.Region(1), after, func(args []*ir.Value) []*ir.Value {
		return l.inPlace(l.castEach(l.inline(view.Body(), args), before), args)
	})

	head := b.NewBlock(loop.Region(0), before...)
	defer b.MoveTo(b.MoveTo(ir.AtEnd(head)))
	goesOn := l.truth(l.inline(view.Cond(), head.Args())[0])
	scf.NewCondition(b, goesOn, l.castEach(head.Args(), after)...)
	return loop.Results(), nil
}

// inPlace copies the next values of a loop into its arguments, if that is asked for. Bufferization needs each
// to be in the buffer of the argument that it becomes. One whose size may change cannot be.
func (l lowerer) inPlace(next, args []*ir.Value) []*ir.Value {
	if !l.carriesInPlace {
		return next
	}
	isCopied := func(i int) bool {
		t := args[i].Type()
		return next[i] != args[i] && next[i].Type() == t && t.IsStatic() && t.Elem().IsNumber()
	}
	// An argument that takes the place of another is saved first, since it may be written before it is read.
	for i, v := range next {
		if isCopied(i) && slices.Contains(args, v) {
			next[i] = l.copyInto(tensor.NewEmpty(l.Builder, v.Type()), v)
		}
	}
	for i, v := range next {
		if isCopied(i) {
			next[i] = l.copyInto(args[i], v)
		}
	}
	return next
}

func (l lowerer) copyInto(destination, source *ir.Value) *ir.Value {
	return linalg.NewNamed(l.Builder, linalg.Copy, []*ir.Value{source}, destination)
}

// inline moves the operations of a body to the insertion point, and returns what it yields.
func (l lowerer) inline(body *ir.Block, args []*ir.Value) []*ir.Value {
	yield := body.Last()
	l.rw.InlineBlock(body, l.Point(), args...)
	yield.Erase()
	return yield.Operands().Values()
}

// truth returns the one element of a condition.
func (l lowerer) truth(condition *ir.Value) *ir.Value {
	if rank := condition.Type().Rank(); rank > 0 {
		return l.Extract(condition, slices.Repeat([]*ir.Value{l.Index(0)}, rank)...)
	}
	return l.Extract(condition)
}

func isCondition(t *ir.Type) bool {
	return t.HasRank() && t.Elem() == ir.I1 && !slices.ContainsFunc(t.Shape(), func(size int64) bool {
		return !ir.CompatibleDims(size, 1)
	})
}

func yields(body *ir.Block, types []*ir.Type) bool {
	return body != nil && body.Last() != nil && body.Last().Def == tosa.Yield &&
		castable(body.Last().Operands().Types(), types)
}

func castable(from, to []*ir.Type) bool { return slices.EqualFunc(from, to, tensor.CanCast) }
