package generic

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

// symbolDCE erases the private symbols that no public one can reach.
var symbolDCE = &passes.Pass{
	Name:    "symbol-dce",
	Class:   "SymbolDCE",
	Summary: "Erase private functions and globals that nothing refers to",
	Anchor:  passes.OnModule,
	New: passes.Plain(func(module *ir.Op, _ *passes.Context) error {
		eraseUnreachableSymbols(module, func(*ir.Op) bool { return true })
		return nil
	}),
}

// reachability finds the operations of modules that must stay.
type reachability struct {
	tables  map[*ir.Op]*ir.SymbolTable
	live    map[*ir.Op]bool
	pending []*ir.Op
}

// eraseUnreachableSymbols spares those for which erasable is false.
func eraseUnreachableSymbols(module *ir.Op, erasable func(*ir.Op) bool) {
	r := reachability{tables: map[*ir.Op]*ir.SymbolTable{}, live: map[*ir.Op]bool{}}
	r.mark(module)
	for len(r.pending) > 0 {
		op := r.pending[len(r.pending)-1]
		r.pending = r.pending[:len(r.pending)-1]
		r.visit(op)
	}
	for op := range module.Nested() {
		if op.Parent().Has(ir.HasSymbols) && !r.live[op] && erasable(op) {
			op.Erase()
		}
	}
}

func (r *reachability) mark(op *ir.Op) {
	if op != nil && !r.live[op] {
		r.live[op] = true
		r.pending = append(r.pending, op)
	}
}

func (r *reachability) visit(op *ir.Op) {
	if !op.Has(ir.HasSymbols) {
		r.follow(op, op.SymbolScope())
		for inner := range op.Nested() {
			r.follow(inner, inner.SymbolScope())
			if inner.Has(ir.HasSymbols) && !inner.Parent().Has(ir.HasSymbols) {
				r.mark(inner)
			}
		}
		return
	}
	r.follow(op, op.SymbolScope())
	r.follow(op, op)
	for member := range op.Body().Ops() {
		if member.SymbolName() == "" || member.IsPublic() || member.IsUsed() {
			r.mark(member)
		}
	}
}

// follow marks each symbol on the paths that the attributes of op name.
// An unknown operation may look for them in any table around it.
func (r *reachability) follow(op, scope *ir.Op) {
	for _, ref := range op.SymbolRefs() {
		target := r.lookup(scope, ref.Str())
		for _, inner := range ref.Members() {
			r.mark(target)
			target = r.lookup(target, inner.Str())
		}
		r.mark(target)
	}
	if scope != nil && op.Has(ir.Unregistered) {
		r.follow(op, scope.SymbolScope())
	}
}

func (r *reachability) lookup(scope *ir.Op, name string) *ir.Op {
	if scope == nil || !scope.Has(ir.HasSymbols) {
		return nil
	}
	if r.tables[scope] == nil {
		r.tables[scope] = ir.Symbols(scope)
	}
	return r.tables[scope].Lookup(name)
}
