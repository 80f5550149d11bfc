package loopops

import (
	"tosa-opt/internal/dialect/affine"
	"tosa-opt/internal/dialect/cf"
	"tosa-opt/internal/dialect/memref"
	"tosa-opt/internal/dialect/scf"
	"tosa-opt/internal/ir"
)

func init() {
	defineEmitters(map[*ir.OpDef]func(*program, *ir.Op){
		scf.If: (*program).ifElse, affine.If: (*program).ifInSet, scf.IndexSwitch: (*program).indexSwitch,
		scf.While: (*program).while, memref.AllocaScope: (*program).allocaScope, cf.Assert: (*program).assert,
		scf.ExecuteRegion: func(p *program, op *ir.Op) { p.region(op.Region(0), p.all(op.Results())) },
	})
}

// region compiles a region whose arguments are in their registers. What it yields goes to results.
func (p *program) region(region *ir.Region, results []*register) {
	switch blocks := region.Blocks(); {
	case len(blocks) == 0:
	case len(blocks) == 1 && len(blocks[0].Last().Successors()) == 0:
		p.operations(blocks[0])
		p.leave(blocks[0].Last(), results)
	default:
		p.graph(blocks, results)
	}
}

func (p *program) leave(terminator *ir.Op, results []*register) {
	if !terminator.Has(ir.Terminator) || terminator.NumOperands() != len(results) {
		p.refuse(terminator, "the interpreter has no definition for it")
		return
	}
	p.move(results, p.used(terminator.Operands()))
}

// node is a compiled block of a region that has branches.
type node struct {
	code       []instruction
	terminator *ir.Op
	// selector, unless nil, chooses among the edges.
	selector *register
	edges    []edge
}

type edge struct {
	moves  []instruction
	target *node
}

func (p *program) graph(blocks []*ir.Block, results []*register) {
	nodes := map[*ir.Block]*node{}
	for _, block := range blocks {
		nodes[block] = &node{terminator: block.Last()}
	}
	for _, block := range blocks {
		n, last := nodes[block], block.Last()
		isBranch := last.Def == cf.Br || last.Def == cf.CondBr || last.Def == cf.Switch
		n.code = p.apart(func() {
			p.operations(block)
			if !isBranch {
				p.leave(last, results)
			}
		})
		if !isBranch {
			continue
		}
		if last.Def != cf.Br {
			n.selector = p.register(last.Operand(0))
		}
		for i, target := range last.Successors() {
			moves := p.apart(func() { p.move(p.all(target.Args()), p.used(last.SuccessorOperands(i))) })
			n.edges = append(n.edges, edge{moves, nodes[target]})
		}
	}
	entry := nodes[blocks[0]]
	p.emit(func() {
		for n := entry; n != nil; n = p.follow(n) {
			run(n.code)
		}
	})
}

// follow takes the edge that leaves a block, and returns nil if none does.
func (p *program) follow(n *node) *node {
	if n.edges == nil {
		return nil
	}
	const branchCost = 4
	p.spend(n.terminator, len(n.code)+branchCost)
	taken := &n.edges[0]
	if n.selector != nil {
		p.require(n.terminator, n.selector)
		taken = &n.edges[cf.ChosenEdge(n.terminator, n.selector.bits).Index]
	}
	run(taken.moves)
	return taken.target
}

func (p *program) branches(op *ir.Op) (code [][]instruction) {
	for _, region := range op.Regions() {
		code = append(code, p.apart(func() { p.region(region, p.all(op.Results())) }))
	}
	return code
}

func (p *program) ifElse(op *ir.Op) {
	condition, branches := p.register(op.Operand(0)), p.branches(op)
	p.emit(func() {
		p.require(op, condition)
		run(branches[1-condition.bits])
	})
}

func (p *program) ifInSet(op *ir.Op) {
	set := affine.MapOf(op)
	constraints, branches := p.subscripts(op, set, p.used(op.Operands())), p.branches(op)
	p.emit(func() {
		chosen := branches[0]
		for i, value := range constraints {
			p.require(op, value)
			if value.int() < 0 || value.int() > 0 && set.IsEquality[i] {
				chosen = branches[1]
			}
		}
		run(chosen)
	})
}

func (p *program) indexSwitch(op *ir.Op) {
	index, cases := p.register(op.Operand(0)), map[*ir.Block][]instruction{}
	for i, code := range p.branches(op) {
		cases[op.Region(i).Entry()] = code
	}
	p.emit(func() {
		p.require(op, index)
		run(cases[scf.ChosenCase(op, int64(index.bits))])
	})
}

func (p *program) while(op *ir.Op) {
	loop := scf.WhileOp{Op: op}
	carried := p.all(loop.Before().Args())
	goesOn := p.register(loop.Test())
	forwarded := p.used(loop.Forwarded())
	p.move(carried, p.used(op.Operands()))
	before := p.apart(func() { p.operations(loop.Before()) })
	after := p.apart(func() {
		p.move(p.all(loop.After().Args()), forwarded)
		p.region(op.Region(1), carried)
	})
	p.emit(func() {
		for {
			run(before)
			p.require(op, goesOn)
			if goesOn.bits == 0 {
				return
			}
			run(after)
			p.spend(op, len(before)+len(after)+1)
		}
	})
	p.move(p.all(op.Results()), forwarded)
}

func (p *program) allocaScope(op *ir.Op) {
	body := p.branches(op)[0]
	p.emit(func() { p.at(op).Scoped(func() { run(body) }) })
}

// assert checks its condition here, and hands over to the machine only to report a failure.
func (p *program) assert(op *ir.Op) {
	holds, fail := p.register(op.Operand(0)), p.apart(func() { p.handOver(op) })
	p.emit(func() {
		if holds.bits == 0 || holds.cause != 0 {
			run(fail)
		}
	})
}
