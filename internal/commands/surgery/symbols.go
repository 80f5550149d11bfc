package surgery

import (
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// SymbolOf returns the symbol that op defines, or "".
// That of an operation which is kept as text is the first that it names.
func SymbolOf(op *ir.Op) string {
	if name := op.SymbolName(); name != "" || !op.Has(ir.Unregistered) {
		return name
	}
	if !op.IsOpaque() {
		if name := op.Attr(0).Get("sym_name"); name.Is(ir.StringAttr) {
			return name.Str()
		}
	} else if symbols, parent := op.Def.Text.Symbols, op.Parent(); len(symbols) > 0 &&
		op.NumResults() == 0 && op.NumOperands() == 0 &&
		(parent.Has(ir.HasSymbols) || parent.Has(ir.Unregistered) && op.Has(ir.Isolated)) {
		return symbols[0].Str()
	}
	return ""
}

// References counts how often each symbol is named in op and inside it. Symbols of one
// name in different tables count as one, which can only keep a symbol that could have gone.
func References(op *ir.Op) map[string]int {
	counts := map[string]int{}
	addReferences(counts, op)
	for inner := range op.Nested() {
		addReferences(counts, inner)
	}
	return counts
}

func addReferences(counts map[string]int, op *ir.Op) {
	refs := op.SymbolRefs()
	if op.IsOpaque() && SymbolOf(op) != "" {
		refs = refs[1:]
	}
	for _, ref := range refs {
		counts[ref.Str()]++
		for _, inner := range ref.Members() {
			counts[inner.Str()]++
		}
	}
	if op.Def == tosa.VariableRead || op.Def == tosa.VariableWrite {
		counts[tosa.VariableName(op)]++
	}
}
