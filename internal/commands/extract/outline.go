package extract

import (
	"slices"

	"tosa-opt/internal/commands/surgery"
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp/trace"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// outliner copies a span into a new function.
type outliner struct {
	*span
	inSpan map[*ir.Op]bool
	// fixed has the pure operations that depend on no argument: the weights, and whatever only rearranges them.
	fixed map[*ir.Op]bool
	// copied has the operations that the function gets.
	copied map[*ir.Op]bool
}

// outline adds the function, without a name, to the nearest module.
func (s *span) outline() (*ir.Op, error) {
	home, module := s.block.Parent(), s.block.Parent()
	for !module.Has(ir.HasSymbols) {
		home, module = module, module.Parent()
	}
	o := &outliner{span: s, inSpan: map[*ir.Op]bool{}, fixed: map[*ir.Op]bool{}, copied: map[*ir.Op]bool{}}
	for _, op := range s.ops {
		o.inSpan[op] = true
	}
	all := slices.Collect(home.Nested())
	for _, op := range all {
		o.fixed[op] = op.IsPure() && surgery.Computes(op) &&
			!slices.ContainsFunc(trace.AllInputs(op), func(v *ir.Value) bool { return !o.fixed[v.Op()] })
	}
	results := o.results()
	o.gather(results)

	b := &ir.Builder{Loc: ir.Loc{Pos: home.Loc.Pos}}
	b.MoveTo(ir.AtEnd(module.Body()))
	function := b.Create(fn.Func, ir.OperationState{
		Attrs: []ir.NamedAttr{ir.With("function_type", ir.TypeOf(ir.Function(nil, nil)))},
	})
	b.MoveTo(ir.AtEnd(b.NewBlock(function.Region(0))))
	b.MoveTo(ir.Before(b.Statement(fn.Return)))
	f, copies := surgery.Open(function), ir.Mapping{}
	take := func(values ...*ir.Value) {
		for _, v := range values {
			if copies[v] == nil && !o.copied[v.Op()] {
				copies[v] = f.AddArgument(v, argAttrsOf(v))
			}
		}
	}
	if s.openStart {
		take(s.block.Args()...) // all of them, so that the model's own inputs fit
	}
	for _, op := range all {
		if o.copied[op] {
			take(trace.AllInputs(op)...)
			b.Clone(op, copies)
		}
	}
	for i, r := range results {
		take(r.Value)
		results[i].Value = copies[r.Value]
	}
	f.SetResults(results)
	f.Close()
	for _, v := range slices.Concat(function.Body().Args(), function.Body().Last().Operands().Values()) {
		if v.Type() == ir.Untyped {
			return nil, diag.Errorf(v.Loc().Pos,
				"cannot cut the model here: only unknown operations define and use this value, so its type is unknown")
		}
	}
	return function, nil
}

// isRebuilt reports whether a function that needs v computes it again, and is not handed it.
func (o *outliner) isRebuilt(v *ir.Value) bool {
	op := v.Op()
	return op != nil && (o.fixed[op] || op.IsPure() && (tosa.IsShapeType(v.Type()) || v.Type() == ir.Index))
}

// results returns what the last layer gives, and then all else that the rest of the model takes from the span.
func (o *outliner) results() (results []surgery.Result) {
	given := map[*ir.Value]bool{}
	end := o.block.Last()
	if o.openEnd && surgery.EndsBlock(end) {
		for i, v := range end.Operands().Values() {
			if o.openStart || o.inSpan[v.Op()] {
				results, given[v] = append(results, surgery.Result{Value: v, Attrs: resultAttrsOf(end, i)}), true
			}
		}
	}
	give := func(v *ir.Value) {
		if !given[v] {
			results, given[v] = append(results, surgery.Result{Value: v}), true
		}
	}
	last := o.last
	if o.openEnd && results == nil && len(o.ops) > 0 {
		last = o.ops[len(o.ops)-1:] // of a function that returns nothing, as many tests do
	}
	for _, op := range last {
		for _, v := range op.Results() {
			if o.leavesSpan(v) || !v.IsUsed() {
				give(v)
			}
		}
	}
	for _, op := range o.ops {
		for _, v := range op.Results() {
			if o.leavesSpan(v) && (o.named[op] || !o.isRebuilt(v)) {
				give(v)
			}
		}
	}
	return results
}

func (o *outliner) leavesSpan(v *ir.Value) bool {
	for use := range v.Uses() {
		if !o.inSpan[ancestorIn(o.block, use.Owner())] {
			return true
		}
	}
	return false
}

// gather finds what the function needs. The weights of other layers are left out, even if they stand in the span.
func (o *outliner) gather(results []surgery.Result) {
	var needed []*ir.Value
	include := func(op *ir.Op) {
		if !o.copied[op] {
			o.copied[op], needed = true, append(needed, trace.AllInputs(op)...)
		}
	}
	for _, op := range o.ops {
		if o.named[op] || !o.fixed[op] {
			include(op)
		}
	}
	for _, r := range results {
		needed = append(needed, r.Value)
	}
	for i := 0; i < len(needed); i++ {
		if v := needed[i]; o.inSpan[v.Op()] || o.isRebuilt(v) {
			include(v.Op())
		}
	}
}

func argAttrsOf(v *ir.Value) *ir.Attr {
	if function := v.Block().Parent(); v.Op() == nil && function.Def == fn.Func && v.Block() == function.Body() {
		return fn.AttrsAt(function, fn.ArgAttrs, v.Index())
	}
	return nil
}

func resultAttrsOf(terminator *ir.Op, i int) *ir.Attr {
	if terminator.Def == fn.Return {
		return fn.AttrsAt(terminator.Parent(), fn.ResultAttrs, i)
	}
	return nil
}
