package ir

// SymbolTable finds the symbols that stand directly in one operation.
type SymbolTable struct {
	byName map[string]*Op
}

// Symbols indexes the symbols of an operation with the HasSymbols trait. Of two with one name, the first counts.
func Symbols(op *Op) *SymbolTable {
	table := &SymbolTable{map[string]*Op{}}
	if body := op.Body(); body != nil {
		for member := body.last; member != nil; member = member.prev {
			if name := member.SymbolName(); name != "" {
				table.byName[name] = member
			}
		}
	}
	return table
}

// Lookup returns the symbol with the given name, or nil.
func (t *SymbolTable) Lookup(name string) *Op { return t.byName[name] }

// SymbolScope returns the nearest ancestor of op that is a symbol table, or nil.
func (op *Op) SymbolScope() *Op {
	scope := op.Parent()
	for scope != nil && !scope.Has(HasSymbols) {
		scope = scope.Parent()
	}
	return scope
}

// SymbolRefs returns the symbol references in the attributes of op itself.
func (op *Op) SymbolRefs() []*Attr {
	var refs []*Attr
	collect := func(a *Attr) bool {
		if a.kind == SymbolAttr {
			refs = append(refs, a)
		}
		return a.kind == ListAttr || a.kind == DictAttr
	}
	for _, a := range op.attrs {
		if a != nil {
			a.Walk(collect)
		}
	}
	if dict := op.Discardable(); dict != nil {
		dict.Walk(collect)
	}
	return refs
}
