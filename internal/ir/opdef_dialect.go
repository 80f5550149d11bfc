package ir

import "iter"

// DefinitionsIn yields the registered definitions of one dialect, in no order.
func DefinitionsIn(dialect string) iter.Seq[*OpDef] {
	return func(yield func(*OpDef) bool) {
		for _, def := range registry {
			if def.Dialect == dialect && !yield(def) {
				return
			}
		}
	}
}
