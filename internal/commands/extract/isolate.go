package extract

import (
	"maps"

	"tosa-opt/internal/commands/surgery"
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/ir"
)

// isolate erases all that a function does not need from the modules around it, and makes it the only public one.
// It gets the given name, unless it still calls the function of that name.
func isolate(function *ir.Op, name string) {
	others := map[*ir.Op]map[string]int{}
	for kept := function; kept.Parent() != nil; kept = kept.Parent() {
		for op := range kept.Block().Ops() {
			if op != kept && !surgery.EndsBlock(op) {
				others[op] = surgery.References(op)
			}
		}
	}
	needed := surgery.References(function)
	for grown := true; grown; {
		grown = false
		for op, references := range others {
			if needed[surgery.SymbolOf(op)] > 0 || isInitializer(op) && sharesKey(references, needed) {
				maps.Copy(needed, references)
				delete(others, op)
				grown = true
			}
		}
	}
	for op := range others {
		op.Erase()
	}
	for op := range function.Block().Ops() {
		if op != function && op.Def == fn.Func && op.IsPublic() {
			op.SetNamed("sym_visibility", ir.String("private"))
		}
	}
	for needed[name] > 0 {
		name += "_layers"
	}
	function.SetNamed("sym_name", ir.String(name))
}

// isInitializer reports whether op is code without a name, which may set the globals that it names, as IREE's
// util.initializer does.
func isInitializer(op *ir.Op) bool {
	return op.Has(ir.Unregistered) && op.Has(ir.Isolated) && surgery.SymbolOf(op) == ""
}

func sharesKey(a, b map[string]int) bool {
	for key := range a {
		if b[key] > 0 {
			return true
		}
	}
	return false
}
