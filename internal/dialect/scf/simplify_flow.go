package scf

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// flow is a list of values on their way into, between or out of the regions of an operation.
// What any sender has in some place can arrive in that place of any receiver.
type flow struct {
	senders   []sender
	receivers [][]*ir.Value // block arguments, or results
}

// sender is the operands of an operation, from some index on.
type sender struct {
	op    *ir.Op
	first int
}

func flowsOf(op *ir.Op) []flow {
	switch op.Def {
	case For:
		return []flow{{[]sender{{op, initsSlot}, {op.Body().Last(), 0}},
			[][]*ir.Value{ForOp{op}.Carried(), op.Results()}}}
	case While:
		before, after := WhileOp{op}.Before(), WhileOp{op}.After()
		return []flow{
			{[]sender{{op, 0}, {after.Last(), 0}}, [][]*ir.Value{before.Args()}},
			{[]sender{{before.Last(), 1}}, [][]*ir.Value{after.Args(), op.Results()}},
		}
	}
	out := flow{receivers: [][]*ir.Value{op.Results()}}
	for _, region := range op.Regions() {
		for _, block := range region.Blocks() {
			if block.Last().Def == Yield {
				out.senders = append(out.senders, sender{block.Last(), 0})
			}
		}
	}
	return []flow{out}
}

func (f flow) places() int { return len(f.receivers[0]) }

func (f flow) sent(place int) []*ir.Value {
	values := make([]*ir.Value, len(f.senders))
	for i, s := range f.senders {
		values[i] = s.op.Operand(s.first + place)
	}
	return values
}

// redirect gives the uses of a receiver to v, and reports whether it had any.
func redirect(rw *rewrite.Rewriter, receiver, v *ir.Value) bool {
	used := receiver.IsUsed()
	rw.ReplaceUses(receiver, v)
	return used
}

// bypassInvariants uses a value from outside directly where nothing else can arrive.
func bypassInvariants(rw *rewrite.Rewriter, op *ir.Op) (changed bool) {
	flows, arriving := flowsOf(op), map[*ir.Value][]*ir.Value{}
	var receivers []*ir.Value
	for _, f := range flows {
		for _, list := range f.receivers {
			for place, receiver := range list {
				receivers, arriving[receiver] = append(receivers, receiver), f.sent(place)
			}
		}
	}
	for _, receiver := range receivers {
		if origin := onlyOrigin(receiver, arriving); origin != nil && !op.Contains(origin.Block().Parent()) {
			changed = redirect(rw, receiver, origin) || changed
		}
	}
	return changed
}

// onlyOrigin returns the one value that can reach a receiver, through any others, or nil.
func onlyOrigin(receiver *ir.Value, arriving map[*ir.Value][]*ir.Value) (origin *ir.Value) {
	for reached, i := []*ir.Value{receiver}, 0; i < len(reached); i++ {
		for _, v := range arriving[reached[i]] {
			switch _, relayed := arriving[v]; {
			case relayed && !slices.Contains(reached, v):
				reached = append(reached, v)
			case relayed:
			case origin != nil && origin != v:
				return nil
			default:
				origin = v
			}
		}
	}
	return origin
}

// mergeDuplicates uses the first of the places that are sent the same values.
func mergeDuplicates(rw *rewrite.Rewriter, op *ir.Op) (changed bool) {
	for _, f := range flowsOf(op) {
		sent := make([][]*ir.Value, f.places())
		for place := range sent {
			sent[place] = f.sent(place)
		}
		for place := range sent {
			first := slices.IndexFunc(sent, func(values []*ir.Value) bool { return slices.Equal(values, sent[place]) })
			if first == place || len(f.senders) == 0 {
				continue
			}
			for _, list := range f.receivers {
				changed = redirect(rw, list[place], list[first]) || changed
			}
		}
	}
	return changed
}

// dropUnused removes each place of which no receiver is used.
func dropUnused(rw *rewrite.Rewriter, op *ir.Op) (changed bool) {
	flows := flowsOf(op)
	kept := make([][]int, len(flows))
	for i, f := range flows {
		for place := range f.places() {
			if slices.ContainsFunc(f.receivers, func(list []*ir.Value) bool { return list[place].IsUsed() }) {
				kept[i] = append(kept[i], place)
			}
		}
	}
	for i, f := range flows {
		if len(kept[i]) < f.places() {
			f.keepOnly(rw, kept[i])
			changed = true
		}
	}
	if results := kept[len(kept)-1]; len(results) < op.NumResults() {
		rest := remake(rw, op, pick(op.ResultTypes(), results))
		for i, place := range results {
			rw.ReplaceUses(op.Result(place), rest.Result(i))
		}
		rw.Erase(op)
	} else if changed {
		rw.Changed(op)
	}
	return changed
}

func pick[T *ir.Type | *ir.Value](items []T, indices []int) []T {
	picked := make([]T, len(indices))
	for i, from := range indices {
		picked[i] = items[from]
	}
	return picked
}

// keepOnly drops the other places from operands and block arguments. Results are left to the caller.
func (f flow) keepOnly(rw *rewrite.Rewriter, places []int) {
	for _, s := range f.senders {
		operands := s.op.Operands().Values()
		rw.SetOperands(s.op, append(operands[:s.first], pick(operands[s.first:], places)...)...)
	}
	for _, list := range f.receivers {
		for place, receiver := range slices.Backward(slices.Clone(list)) {
			if receiver.Op() == nil && !slices.Contains(places, place) {
				receiver.Block().EraseArg(receiver.Index())
			}
		}
	}
}
