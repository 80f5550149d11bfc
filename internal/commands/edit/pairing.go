package edit

import (
	"slices"
	"sort"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// pairing tells what each piece of the wanted document was in the original. All keys are of the wanted one.
type pairing struct {
	original, wanted *document
	*revision

	// origins are the operations that each was made from. Several may have the same.
	origins map[*ir.Op]*ir.Op
	// argOrigins are the places in the original at which arguments were declared.
	argOrigins map[*ir.Value]diag.Pos
	// ops has the one heir of each original operation that lives on.
	ops     map[*ir.Op]*ir.Op
	regions map[*ir.Region]*ir.Region
	blocks  map[*ir.Block]*ir.Block
	args    map[*ir.Value]*ir.Value
	// unmoved are the heirs that stay in their block, and in their order.
	unmoved map[*ir.Op]bool
}

func pair(original, wanted *document, r *revision) *pairing {
	p := &pairing{
		original: original, wanted: wanted, revision: r,
		origins: map[*ir.Op]*ir.Op{}, argOrigins: map[*ir.Value]diag.Pos{}, ops: map[*ir.Op]*ir.Op{},
		regions: map[*ir.Region]*ir.Region{}, blocks: map[*ir.Block]*ir.Block{}, args: map[*ir.Value]*ir.Value{},
		unmoved: map[*ir.Op]bool{},
	}
	p.traceOrigins()
	p.ops[wanted.module] = original.module
	p.unmoved[wanted.module] = true
	p.chooseHeirs(wanted.module, original.module)
	p.pairRegions(wanted.module)
	for op := range wanted.module.Nested() {
		p.pairRegions(op)
	}
	return p
}

// traceOrigins uses the position that passes hand on from an operation to all that they make of it.
func (p *pairing) traceOrigins() {
	byPos := map[diag.Pos]*ir.Op{}
	for op := range p.original.module.Nested() {
		if p.original.isWritten(op) {
			byPos[op.Loc.Pos] = op
		}
	}
	inStep(p.wanted.module, p.after.Module, func(op, made *ir.Op) {
		p.origins[op] = byPos[made.Loc.Pos]
		argumentsInStep(op, made, func(arg, madeArg *ir.Value) { p.argOrigins[arg] = madeArg.Loc().Pos })
	})
}

// isScope reports whether the names inside an operation are its own.
func isScope(op *ir.Op) bool { return op.Has(ir.Isolated) && !op.Has(ir.Unregistered) }

// members returns the operations inside a scope, without those inside another.
func members(scope *ir.Op) (ops []*ir.Op) {
	var add func(*ir.Op)
	add = func(parent *ir.Op) {
		for _, region := range parent.Regions() {
			for _, block := range region.Blocks() {
				for op := range block.Ops() {
					ops = append(ops, op)
					if !isScope(op) {
						add(op)
					}
				}
			}
		}
	}
	add(scope)
	return ops
}

// chooseHeirs pairs the members of two scopes. An operation from elsewhere, as an inlined one, counts as new.
func (p *pairing) chooseHeirs(scope, oldScope *ir.Op) {
	ops, oldOps := members(scope), members(oldScope)
	heirs, claims := map[*ir.Op]*ir.Op{}, map[*ir.Op]int{}
	for _, op := range ops {
		// Of equal claims the last wins, since that operation gives the result.
		if old := p.origins[op]; old != nil && p.claim(op, old) >= max(claims[old], 1) {
			heirs[old], claims[old] = op, p.claim(op, old)
		}
	}
	// A constant loses its position when it is merged, or converted to another release and back.
	orphans := map[string][]*ir.Op{}
	for _, old := range oldOps {
		if heir := heirs[old]; heir != nil {
			p.ops[heir] = old
		} else if old.Has(ir.Constant) && p.original.isWritten(old) {
			orphans[constantKey(old)] = append(orphans[constantKey(old)], old)
		}
	}
	for _, op := range ops {
		if p.ops[op] == nil && op.Has(ir.Constant) && len(orphans[constantKey(op)]) > 0 {
			key := constantKey(op)
			p.ops[op], orphans[key] = orphans[key][0], orphans[key][1:]
		}
		if p.ops[op] != nil && isScope(op) {
			p.chooseHeirs(op, p.ops[op])
		}
	}
}

func constantKey(op *ir.Op) string {
	key := op.Name()
	for _, t := range op.ResultTypes() {
		key += " " + t.String()
	}
	for _, attr := range op.NamedAttrs() {
		key += " " + keyOfAttr(attr.Value)
	}
	return key
}

// claim scores an operation as the heir of the one that it was made from. With zero it cannot be the heir.
func (p *pairing) claim(op, old *ir.Op) int {
	sameName := op.Name() == old.Name()
	sameTypes := sameTypes(op.ResultTypes(), old.ResultTypes())
	isHelper := op.Has(ir.Constant) && !old.Has(ir.Constant) && !sameTypes
	isAlike := op.NumResults() == old.NumResults() && op.Has(ir.Terminator) == old.Has(ir.Terminator)
	if !sameName && (isHelper || !isAlike) || isScope(op) != isScope(old) || !p.wanted.isWritten(op) {
		return 0
	}
	claim := 1
	// The first criterion outweighs all the others together, and so on.
	for _, holds := range []bool{
		p.origins[op.Parent()] != old, sameName, op.Has(ir.Constant) == old.Has(ir.Constant), sameTypes,
		op.Has(ir.Constant) && sameAttrs(op, old),
	} {
		claim *= 2
		if holds {
			claim++
		}
	}
	return claim
}

func (p *pairing) pairRegions(op *ir.Op) {
	old := p.ops[op]
	if old == nil {
		return
	}
	for i := range min(len(op.Regions()), len(old.Regions())) {
		region, oldRegion := op.Region(i), old.Region(i)
		if op != p.wanted.module && (!p.wanted.hasBraces(region) || !p.original.hasBraces(oldRegion)) {
			continue
		}
		p.regions[region] = oldRegion
		later := oldRegion.Blocks()
		for j, block := range region.Blocks() {
			at := 0
			if j > 0 {
				at = slices.Index(later, p.formerBlock(block))
			}
			if at >= 0 && at < len(later) {
				p.pairBlocks(block, later[at])
				later = later[at+1:]
			}
		}
	}
}

// formerBlock returns the block that the first heir in a block comes from, or nil.
func (p *pairing) formerBlock(block *ir.Block) *ir.Block {
	for op := range block.Ops() {
		if old := p.ops[op]; old != nil {
			return old.Block()
		}
	}
	return nil
}

func (p *pairing) pairBlocks(block, old *ir.Block) {
	p.blocks[block] = old
	p.pairArguments(block.Args(), old.Args())
	var stayed []*ir.Op
	for op := range block.Ops() {
		if p.ops[op] != nil && p.ops[op].Block() == old {
			stayed = append(stayed, op)
		}
	}
	// Passes move constants past other operations, and not the other way round. So the
	// order of the others is settled first, and a constant stays only if it fits between them.
	others := slices.DeleteFunc(slices.Clone(stayed), func(op *ir.Op) bool { return op.Has(ir.Constant) })
	var previous *ir.Op
	for _, anchor := range append(p.longestInOrder(others), nil) {
		var between []*ir.Op
		for ; len(stayed) > 0 && stayed[0] != anchor; stayed = stayed[1:] {
			if p.wasBetween(stayed[0], previous, anchor) {
				between = append(between, stayed[0])
			}
		}
		for _, op := range p.longestInOrder(between) {
			p.unmoved[op] = true
		}
		if anchor != nil {
			p.unmoved[anchor] = true
			previous, stayed = anchor, stayed[1:]
		}
	}
}

func (p *pairing) pairArguments(args, oldArgs []*ir.Value) {
	byPos := map[diag.Pos]*ir.Value{}
	for _, old := range oldArgs {
		byPos[old.Loc().Pos] = old
	}
	for i, arg := range args {
		if len(args) == len(oldArgs) {
			p.args[arg] = oldArgs[i]
		} else {
			p.args[arg] = byPos[p.argOrigins[arg]]
			delete(byPos, p.argOrigins[arg])
		}
	}
}

func (p *pairing) formerPos(op *ir.Op) diag.Pos { return p.ops[op].Loc.Pos }

// wasBetween reports whether op stood between two others in the original. nil is the start or the end of the block.
func (p *pairing) wasBetween(op, first, last *ir.Op) bool {
	return (first == nil || p.formerPos(first) < p.formerPos(op)) &&
		(last == nil || p.formerPos(op) < p.formerPos(last))
}

// longestInOrder returns the longest subsequence of some heirs that is in the order of the original.
func (p *pairing) longestInOrder(ops []*ir.Op) []*ir.Op {
	var ends []*ir.Op // ends[n] is the earliest operation that ends a run of n+1
	before := map[*ir.Op]*ir.Op{}
	for _, op := range ops {
		n := sort.Search(len(ends), func(i int) bool { return p.formerPos(ends[i]) > p.formerPos(op) })
		if n > 0 {
			before[op] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, nil)
		}
		ends[n] = op
	}
	for n := len(ends) - 1; n > 0; n-- {
		ends[n-1] = before[ends[n]]
	}
	return ends
}
