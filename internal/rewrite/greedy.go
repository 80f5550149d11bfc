package rewrite

import (
	"slices"
	"sync"

	"tosa-opt/internal/ir"
)

// Unlimited lifts a limit of Greedy.
const Unlimited = -1

// RegionLevel says how much Greedy does to the blocks of regions.
type RegionLevel uint8

// The levels of region simplification.
const (
	KeepRegions    RegionLevel = iota
	PruneRegions               // drop dead operations and block arguments
	CompactRegions             // also merge equal blocks
)

// Greedy applies folds and patterns until nothing changes.
type Greedy struct {
	Patterns      PatternSet
	TopDown       bool
	Regions       RegionLevel
	MaxIterations int
	MaxRewrites   int // by patterns, in one iteration
}

// NewGreedy returns the driver as MLIR's passes get it when they ask for nothing else.
func NewGreedy(patterns []Pattern) Greedy {
	return Greedy{Patterns: NewPatternSet(patterns), Regions: CompactRegions, MaxIterations: 10, MaxRewrites: Unlimited}
}

// driverState is what one run of the driver can leave to the next: slabs, and room in a stack and a table.
type driverState struct {
	rewriter  Rewriter
	constants constantTable
}

var idleDrivers = sync.Pool{New: func() any {
	state := &driverState{Rewriter{work: &worklist{}}, constantTable{}}
	state.rewriter.OnInsert = state.rewriter.work.push
	return state
}}

// Apply rewrites what is inside an isolated operation, and reports whether it reached a fixed point.
func (g Greedy) Apply(scope *ir.Op) (converged bool) {
	state := idleDrivers.Get().(*driverState)
	defer idleDrivers.Put(state)
	rw := &state.rewriter
	rw.work.scope = scope
	for iteration := 0; iteration != g.MaxIterations; iteration++ {
		state.constants.reset()
		rw.offsets = nil
		branching, circular := g.seed(rw, &state.constants, scope)
		if circular {
			return false
		}
		changed := branching && eraseUnreachableBlocks(rw, scope)
		changed = g.drain(rw) || changed
		// A drain that changed nothing has already found every operation alive.
		if g.Regions != KeepRegions && (changed || branching || g.MaxRewrites == 0) {
			changed = simplifyRegions(rw, scope, g.Regions) || changed
		}
		if !changed {
			return true
		}
	}
	return false
}

// seed queues every operation, merging and hoisting constants on the way.
// It reports whether any region has several blocks, and whether rules could chase a cycle.
func (g Greedy) seed(rw *Rewriter, constants *constantTable, scope *ir.Op) (branching, circular bool) {
	rw.work.stack = rw.work.stack[:0]
	walk := scope.NestedPostOrder()
	if g.TopDown {
		walk = scope.Nested()
	}
	var block *ir.Block
	isGraph := false
	for op := range walk {
		if op.Block() != block {
			block = op.Block()
			branching = branching || len(block.Region().Blocks()) > 1
			isGraph = block.Parent().Has(ir.GraphRegions | ir.Unregistered)
		}
		circular = circular || isGraph && looksAhead(op)
		if !op.Has(ir.Constant) || constants.admit(rw, op) {
			rw.work.push(op)
		}
	}
	if g.TopDown {
		rw.work.reverse()
	}
	return branching, circular
}

// looksAhead reports whether an operation with rules uses its own result, or that of a later one with rules.
func looksAhead(op *ir.Op) bool {
	return !op.Has(ir.Unregistered) && slices.ContainsFunc(op.Operands(), func(use ir.Use) bool {
		def := use.Value().Op()
		return def != nil && def.Block() == op.Block() && !def.Has(ir.Constant|ir.Unregistered) && !def.IsBefore(op)
	})
}

func (g Greedy) drain(rw *Rewriter) (changed bool) {
	for rewrites := 0; rewrites != g.MaxRewrites; {
		op := rw.work.pop()
		if op == nil {
			break
		}
		rw.StandAt(op)
		if eraseOrFold(rw, op) {
			changed = true
		} else if g.applyPattern(rw, op) {
			changed = true
			rewrites++
		}
	}
	return changed
}

func eraseOrFold(rw *Rewriter, op *ir.Op) bool {
	if op.IsDead() {
		rw.Erase(op)
		return true
	}
	replacement, folded := TryFold(&rw.Builder, op)
	if replacement != nil {
		rw.Replace(op, replacement)
	} else if folded {
		rw.Changed(op)
	}
	return folded
}

func (g Greedy) applyPattern(rw *Rewriter, op *ir.Op) bool {
	patterns := g.Patterns.Get(op.Def)
	for i := range patterns {
		if patterns[i].Apply(rw, op) {
			return true
		}
	}
	return false
}
