// Package extract makes a function of its own out of some layers of a model.
package extract

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tosa-opt/internal/commands/surgery"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// Request says which layers are wanted. Each of its parts may be empty.
type Request struct {
	// From and To are names or lines.
	From, To string
	// Function is the one to look in.
	Function string
}

// Layers leaves in a model only a function of the layers, and the symbols that they use.
func Layers(model driver.Model, request Request) error {
	root, err := scopeOf(model.Module, request)
	if err != nil {
		return err
	}
	s, err := findSpan(newFinder(root, model.Source), request)
	if err != nil {
		return err
	}
	function, err := s.outline()
	if err != nil {
		return err
	}
	isolate(function, nameFor(s.block))
	// The verifier remembers what has passed, so it is asked about a copy.
	if err := ir.Verify(model.Copy().Module, model.Module.Waiver()); err != nil {
		return diag.List(err)[0].Notef(diag.NoPos, "these layers are not valid in a function of their own")
	}
	return nil
}

// scopeOf returns the operation that the layers are looked for in.
func scopeOf(module *ir.Op, request Request) (*ir.Op, error) {
	if request.Function == "" {
		return module, nil
	}
	var names []string
	for op := range module.Nested() {
		if name := surgery.SymbolOf(op); name == request.Function && len(op.Regions()) > 0 {
			return op, nil
		} else if name != "" {
			names = append(names, name)
		}
	}
	return nil, fmt.Errorf("there is no function '%s'%s", request.Function,
		diag.DidYouMean("", request.Function, names))
}

// span is a run of operations in one block.
type span struct {
	block *ir.Block
	ops   []*ir.Op
	// named has those that were asked for by name, and last those of them that end the span.
	named map[*ir.Op]bool
	last  []*ir.Op
	// An end that was not given is that of the block.
	openStart, openEnd bool
}

func findSpan(f finder, request Request) (*span, error) {
	var ends [2][]*ir.Op
	for i, name := range []string{request.From, request.To} {
		if name != "" {
			var err error
			ends[i], err = f.find(name)
			if err != nil {
				return nil, err
			}
		}
	}
	anchors := slices.Concat(ends[0], ends[1])
	if len(anchors) == 0 {
		anchors = f.ops
	}
	block, err := commonBlock(anchors)
	if err != nil {
		return nil, err
	}
	s := &span{block: block, named: map[*ir.Op]bool{}, openStart: ends[0] == nil, openEnd: ends[1] == nil}
	from, to := standingIn(block, ends[0]), standingIn(block, ends[1])
	for _, op := range slices.Concat(from, to) {
		s.named[op] = true
	}
	first, last := block.First(), block.Last()
	if !s.openStart {
		first = from[0]
	}
	if !s.openEnd {
		last, s.last = to[len(to)-1], to
	}
	if last.IsBefore(first) {
		return nil, first.Failf("--from=%s comes after --to=%s", request.From, request.To).
			Notef(last.Loc.Pos, "that layer is here")
	}
	for op := first; op != last.Next(); op = op.Next() {
		if surgery.Computes(op) {
			s.ops = append(s.ops, op)
		}
	}
	return s, nil
}

// commonBlock returns the innermost block that holds all of the operations, directly or not.
func commonBlock(ops []*ir.Op) (*ir.Block, error) {
	if len(ops) == 0 {
		return nil, errors.New("there is no layer to extract")
	}
	around := ops[0]
	for _, op := range ops {
		for ancestorIn(around.Block(), op) == nil {
			around = around.Parent()
			if around.Block() == nil || !surgery.Computes(around) {
				return nil, op.Failf("the layers are not all in one function, or in one of its blocks").
					Notef(ops[0].Loc.Pos, "another is here; --function chooses a function")
			}
		}
	}
	return around.Block(), nil
}

// ancestorIn returns op or the operation around it that stands directly in a block, or nil.
func ancestorIn(block *ir.Block, op *ir.Op) *ir.Op {
	for op != nil && op.Block() != block {
		op = op.Parent()
	}
	return op
}

func standingIn(block *ir.Block, ops []*ir.Op) (outer []*ir.Op) {
	for _, op := range ops {
		outer = append(outer, ancestorIn(block, op))
	}
	return slices.Compact(outer)
}

// nameFor returns the name of the function that holds a block, so that equiv pairs the extracts of two files.
func nameFor(block *ir.Block) string {
	var name string
	for op := block.Parent(); name == "" && !op.Has(ir.HasSymbols); op = op.Parent() {
		name = surgery.SymbolOf(op)
	}
	return cmp.Or(name, "main")
}
