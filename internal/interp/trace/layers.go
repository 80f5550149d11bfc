package trace

import (
	"tosa-opt/internal/ir"
)

// IsLayer reports whether op is outside the bodies that compute one element at a time.
func IsLayer(op *ir.Op) bool {
	for outer := op.Parent(); outer != nil; outer = outer.Parent() {
		if runsByElement(outer) {
			return false
		}
	}
	return true
}

func runsByElement(op *ir.Op) bool { return op.Def.Dialect == "linalg" || op.Def.Dialect == "tensor" }

// Inputs returns the operands of a layer, and what its body takes from outside to compute an element.
func Inputs(op *ir.Op) []*ir.Value {
	if !runsByElement(op) {
		return op.Operands().Values()
	}
	return AllInputs(op)
}

// AllInputs returns the operands of op, and the values from outside that its regions use.
func AllInputs(op *ir.Op) []*ir.Value { return append(op.Operands().Values(), op.Captured()...) }

// LayerName returns the first name in the `loc` of an operation, or "".
func LayerName(op *ir.Op) string {
	if names := Places(op.Loc, ir.NameLoc); len(names) > 0 {
		return names[0].Str()
	}
	return ""
}

// Places returns the locations of one form in loc, outermost first, and each once.
func Places(loc ir.Loc, form uint64) (places []*ir.Attr) {
	if loc.Attr == nil {
		return nil
	}
	seen := map[*ir.Attr]bool{}
	loc.Attr.Walk(func(a *ir.Attr) bool {
		if !a.Is(ir.LocationAttr) || seen[a] {
			return false
		}
		seen[a] = true
		if a.Bits() == form {
			places = append(places, a)
		}
		return true
	})
	return places
}
