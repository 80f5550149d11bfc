package ir

import "slices"

// SymbolTable finds the symbols that stand directly in one operation.
type SymbolTable struct {
	byName map[string]*Op
	// ofUnknown has the names that unknown operations may define. It is made on first use.
	ofUnknown map[string]bool
}

// Symbols indexes the symbols of an operation with the HasSymbols trait. Of two with one name, the first counts.
func Symbols(op *Op) *SymbolTable {
	table := &SymbolTable{byName: map[string]*Op{}}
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

// SymbolRefs returns the symbol references in the attributes or the text of op itself.
func (op *Op) SymbolRefs() []*Attr {
	if op.IsOpaque() {
		refs := slices.Clone(op.Def.Text.Symbols)
		for _, piece := range op.Def.Text.Pieces {
			refs = piece.Attr.appendSymbols(refs)
		}
		return refs
	}
	refs := op.Discardable().appendSymbols(nil)
	for _, a := range op.attrList() {
		refs = a.appendSymbols(refs)
	}
	return refs
}

// appendSymbols appends the symbol references in a, which may be nil.
func (a *Attr) appendSymbols(refs []*Attr) []*Attr {
	if a != nil {
		a.Walk(func(inner *Attr) bool {
			if inner.kind == SymbolAttr {
				refs = append(refs, inner)
			}
			return inner.kind == ListAttr || inner.kind == DictAttr ||
				inner.kind == DialectAttr || inner.kind == VerbatimAttr
		})
	}
	return refs
}

// SymbolName returns the name that op defines in its symbol table, or "".
func (op *Op) SymbolName() string {
	if name := op.Named("sym_name"); name.Is(StringAttr) {
		return name.str
	}
	return ""
}

// IsPublic reports whether the symbol op can be seen from outside the file.
func (op *Op) IsPublic() bool {
	visibility := op.Named("sym_visibility")
	return visibility == nil || visibility.str == "public"
}

// IsVisibility reports whether a word can be the sym_visibility of a symbol.
func IsVisibility(word string) bool { return word == "public" || word == "private" || word == "nested" }

// VerifySymbolScope checks that a symbol stands in a symbol table.
func VerifySymbolScope(op *Op) error {
	if parent := op.Parent(); parent != nil && !parent.Has(HasSymbols|Unregistered) {
		return op.Errorf("symbol's parent must have the SymbolTable trait")
	}
	return nil
}
