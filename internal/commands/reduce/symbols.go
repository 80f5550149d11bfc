package reduce

import (
	"maps"
	"slices"

	"tosa-opt/internal/commands/surgery"
	"tosa-opt/internal/ir"
)

// dropSymbols drops the symbols that nothing names. Each may take 1, 3, 7 or more of those with it that
// it alone keeps alive, so that a long chain of calls goes by halves.
func dropSymbols(module *ir.Op) (edits []edit) {
	references, byName := surgery.References(module), map[string]*ir.Op{}
	for op := range module.Nested() {
		if name := surgery.SymbolOf(op); name != "" && !op.IsUsed() {
			byName[name] = op
		}
	}
	for op := range module.Nested() {
		name := surgery.SymbolOf(op)
		if name == "" && !op.Has(ir.HasSymbols) || references[name] > 0 || op.IsUsed() {
			continue
		}
		freed := freedWith(op, references, byName)
		for count := 1; count < 2*len(freed); count *= 2 {
			edits = append(edits, func(e *editor) {
				for _, symbol := range freed[:min(count, len(freed))] {
					if module.Contains(symbol) { // an earlier edit may have dropped it
						e.erase(symbol)
					}
				}
			})
		}
	}
	return edits
}

// freedWith returns a symbol, and then each one beside it that only those earlier in the list name.
func freedWith(root *ir.Op, references map[string]int, byName map[string]*ir.Op) []*ir.Op {
	freed, dropped := []*ir.Op{root}, map[string]int{}
	for i := 0; i < len(freed); i++ {
		named := surgery.References(freed[i])
		for _, name := range slices.Sorted(maps.Keys(named)) {
			dropped[name] += named[name]
			if symbol := byName[name]; symbol != nil && symbol.Parent() == root.Parent() &&
				dropped[name] == references[name] {
				freed = append(freed, symbol)
			}
		}
	}
	return freed
}
