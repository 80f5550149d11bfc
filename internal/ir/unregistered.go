package ir

import "cmp"

// This file holds what passes must know of the operations that have no definition, in generic form or as text.

// InUnregistered reports whether an unknown operation lies between op and the nearest known symbol table.
// That may be a symbol table too, so what a symbol means at op cannot be told.
func (op *Op) InUnregistered() bool {
	for around := op.Parent(); around != nil && !around.Has(HasSymbols); around = around.Parent() {
		if around.Has(Unregistered) {
			return true
		}
	}
	return false
}

// SurveyUnregistered is for a codec to call, once it has read a module that holds unknown operations.
func SurveyUnregistered(module *Op) {
	isolateUnregistered(module)
	trailer := cmp.Or(module.Trailer(), &Trailer{})
	trailer.keptSymbols = map[string]bool{}
	for op := range module.Nested() {
		refs := op.SymbolRefs()
		if len(refs) == 0 || !op.Has(Unregistered) && !op.InUnregistered() {
			continue
		}
		for _, ref := range refs {
			trailer.keptSymbols[ref.str] = true
			for _, nested := range ref.members {
				trailer.keptSymbols[nested.str] = true
			}
		}
	}
	module.SetTrailer(trailer)
}

// HoldsUnregistered reports whether the outermost module of a file had unknown operations when it was read.
func (op *Op) HoldsUnregistered() bool { return op.Trailer() != nil && op.Trailer().keptSymbols != nil }

// MustKeepType reports whether an unknown operation in the file of op names a symbol, or holds one that does.
// Such a use cannot be retyped, so the symbol cannot be either.
func (op *Op) MustKeepType(symbol string) bool {
	for op.Parent() != nil {
		op = op.Parent()
	}
	return op.HoldsUnregistered() && op.Trailer().keptSymbols[symbol]
}

// isolateUnregistered marks as Isolated the unknown operations with regions that stand in a module,
// or in one another, and use no value from outside. Passes can then work on each as on a function.
func isolateUnregistered(container *Op) {
	for _, region := range container.Regions() {
		for _, block := range region.blocks {
			for op := range block.Ops() {
				if op.Has(Unregistered) && len(op.Regions()) > 0 && isClosed(op) {
					def := *op.Def
					def.Traits |= Isolated
					op.Def = &def
				}
				if op.Has(Isolated) && op.Has(Unregistered|HasSymbols) {
					isolateUnregistered(op)
				}
			}
		}
	}
}

func isClosed(op *Op) bool {
	for inner := range op.Nested() {
		for i := range inner.NumOperands() {
			if home := inner.Operand(i).Block(); home == nil || !op.Contains(home.Parent()) {
				return false
			}
		}
	}
	return true
}

// FindCarried returns the first attribute with a name, such as "spirv.target_env", in an unknown operation, or nil.
func (op *Op) FindCarried(name string) (found *Attr) {
	visit := func(a *Attr) bool {
		if found == nil && a.Name() == name {
			found = a
		}
		return found == nil
	}
	if op.IsOpaque() {
		for _, a := range op.Def.Text.Attrs {
			a.Walk(visit)
		}
	}
	for _, entry := range op.NamedAttrs() {
		entry.Value.Walk(visit)
	}
	return found
}
