package generic

import (
	"slices"
	"strings"

	"tosa-opt/internal/dialect/cf"
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
)

// maxInlinedOps bounds the growth of a module, which calls of calls can make exponential.
const maxInlinedOps = 5_000_000

// inline replaces calls by the bodies of their functions, innermost first.
var inline = &passes.Pass{
	Name:           "inline",
	Class:          "Inliner",
	InterpretsTOSA: true,
	Summary:        "Inline calls, and erase the private functions that are then unused",
	Anchor:         passes.OnModule,
	Options: []passes.Option{
		{
			Name: "default-pipeline", Kind: passes.StringOption, Default: "canonicalize",
			Help: "What to run on each function before and after inlining into it: canonicalize, cse, both or nothing",
		},
		{
			Name: "op-pipelines", Kind: passes.StringOption,
			Help: "The same, written as func.func(...); it takes precedence",
		},
		{
			Name: "inlining-threshold", Kind: passes.IntOption, Default: "-1",
			Help: "Leave a call whose function has more than this percentage of the caller's operations; -1 for no limit",
		},
		{
			Name: "max-iterations", Kind: passes.IntOption, Default: "4",
			Help: "Most rounds of inlining into one function",
		},
	},
	New: newInline,
}

func newInline(options passes.Options) (passes.Run, error) {
	steps := options.String("default-pipeline")
	if nested, ok := strings.CutPrefix(options.String("op-pipelines"), passes.OnFunction+"("); ok {
		steps = strings.TrimSuffix(nested, ")")
	}
	cleanup := passes.NewPipeline(passes.Catalog{canonicalize, cse})
	return func(module *ir.Op, ctx *passes.Context) error {
		in := inliner{
			cleanup: cleanup, ctx: ctx, threshold: options.Int("inlining-threshold"),
			rounds: options.Int("max-iterations"),
			tables: map[*ir.Op]*ir.SymbolTable{}, finished: map[*ir.Op]bool{}, recursive: map[*ir.Op]bool{},
		}
		if in.threshold < 0 && in.rounds != 0 {
			in.shortenChains(module)
		}
		for _, function := range opsOfKind(module, fn.Func) {
			if err := in.visit(function); err != nil {
				return err
			}
		}
		eraseUnreachableSymbols(module, func(op *ir.Op) bool { return op.Def == fn.Func && op.Body() != nil })
		return nil
	}, cleanup.AddPipeline(steps)
}

type inliner struct {
	ir.Builder
	cleanup           *passes.Pipeline
	ctx               *passes.Context
	threshold, rounds int

	tables    map[*ir.Op]*ir.SymbolTable
	finished  map[*ir.Op]bool // false while a function is being visited
	recursive map[*ir.Op]bool
	copied    int
}

func opsOfKind(root *ir.Op, def *ir.OpDef) (found []*ir.Op) {
	for op := range root.Nested() {
		if op.Def == def {
			found = append(found, op)
		}
	}
	return found
}

// visit inlines into a function, after doing so in all that it calls.
func (in *inliner) visit(function *ir.Op) error {
	if finished, seen := in.finished[function]; seen {
		in.recursive[function] = in.recursive[function] || !finished
		return nil
	}
	in.finished[function] = false
	manager := passes.Manager{SkipVerifier: true}
	for round, changed := 0, true; changed; round++ {
		if err := manager.Run(in.cleanup, function, in.ctx); err != nil || round == in.rounds {
			in.finished[function] = true
			return err
		}
		changed = false
		for _, call := range opsOfKind(function, fn.Call) {
			inlined, err := in.tryCall(function, call)
			if err != nil {
				return err
			}
			changed = changed || inlined
		}
	}
	in.finished[function] = true
	return nil
}

// callee returns the function that a call is known to reach, or nil.
func (in *inliner) callee(call *ir.Op) *ir.Op {
	if call.InUnregistered() {
		return nil
	}
	scope := call.SymbolScope()
	if in.tables[scope] == nil {
		in.tables[scope] = ir.Symbols(scope)
	}
	if callee := in.tables[scope].Lookup(fn.Callee(call)); callee != nil && callee.Def == fn.Func {
		return callee
	}
	return nil
}

func (in *inliner) tryCall(caller, call *ir.Op) (inlined bool, err error) {
	callee := in.callee(call)
	if callee == nil {
		return false, nil
	}
	if err := in.visit(callee); err != nil {
		return false, err
	}
	size := passes.CountOps(callee)
	if !in.mayInline(caller, call, callee) || in.threshold >= 0 && 100*size > in.threshold*passes.CountOps(caller) {
		return false, nil
	}
	in.copied += size
	if in.copied > maxInlinedOps {
		return false, call.Errorf("inlining would copy more than %d operations", maxInlinedOps).
			Notef(diag.NoPos, "mark the functions that are called most no_inline, or set inlining-threshold")
	}
	body := in.NewRegion()
	in.CloneRegion(callee.Region(0), body, ir.Mapping{})
	in.splice(call, body)
	return true, nil
}

func (in *inliner) mayInline(caller, call, callee *ir.Op) bool {
	switch blocks := len(callee.Region(0).Blocks()); {
	case blocks == 0, in.recursive[callee], holdsUnregistered(callee):
		return false
	case blocks > 1 && call.Parent() != caller: // a structured region holds one block
		return false
	default:
		return callee.Named("no_inline") == nil && call.Named("no_inline") == nil
	}
}

// holdsUnregistered reports whether a function has an operation that may depend on where it stands.
func holdsUnregistered(function *ir.Op) bool {
	for op := range function.Nested() {
		if op.Has(ir.Unregistered) {
			return true
		}
	}
	return false
}

// splice moves the body of a function to the place of a call.
func (in *inliner) splice(call *ir.Op, body *ir.Region) {
	blocks, home := body.TakeBlocks(), call.Block()
	for i, arg := range blocks[0].Args() {
		arg.ReplaceUses(call.Operand(i))
	}
	for op := range blocks[0].Ops() {
		home.Insert(op, call)
	}
	results := call.Prev().Operands().Values()
	if len(blocks) == 1 && call.Prev().Def == fn.Return {
		call.Prev().Erase()
	} else {
		results = in.continueAfter(call, blocks[1:])
	}
	for i, v := range results {
		call.Result(i).ReplaceUses(v)
	}
	call.Erase()
}

// continueAfter moves what follows a call to a block of its own, after the further blocks of
// the inlined body, makes their returns branch there, and gives the values that they pass.
func (in *inliner) continueAfter(call *ir.Op, blocks []*ir.Block) []*ir.Value {
	in.StandAt(call)
	home, rest := call.Block(), in.NewBlock(nil, call.ResultTypes()...)
	home.Region().Insert(slices.Index(home.Region().Blocks(), home)+1, append(blocks, rest)...)
	for call.Next() != nil {
		rest.Insert(call.Next(), nil)
	}
	call.Detach()
	for _, block := range append(blocks, home) {
		if exit := block.Last(); exit.Def == fn.Return {
			in.StandAt(exit)
			in.Create(cf.Br, ir.OperationState{Operands: exit.Operands().Values(), Successors: []*ir.Block{rest}})
			exit.Erase()
		}
	}
	return rest.Args()
}
