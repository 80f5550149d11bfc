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
	values := op.Operands().Values()
	if !runsByElement(op) {
		return values
	}
	for inner := range op.Nested() {
		for _, v := range inner.Operands().Values() {
			if !op.Contains(v.Block().Parent()) {
				values = append(values, v)
			}
		}
	}
	return values
}

// LayerName returns the first name in the `loc` of an operation, or "".
func LayerName(op *ir.Op) (name string) {
	if op.Loc.Attr != nil {
		op.Loc.Attr.Walk(func(place *ir.Attr) bool {
			if name == "" && place.Is(ir.LocationAttr) && place.Bits() == ir.NamedPlace {
				name = place.Str()
			}
			return name == ""
		})
	}
	return name
}
