package ir

import "slices"

// Arity is how many values fill a slot.
type Arity uint8

// The arities. With more than one slot that is not One, an operation needs SegmentSizes.
const (
	One Arity = iota
	Optional
	Variadic
)

// Slot is a named operand or result.
type Slot struct {
	Name  string
	Type  *TypeConstraint // nil allows any
	Arity Arity
}

func (s Slot) isFlexible() bool { return s.Arity != One }

// Slots returns a slot of one value for each name.
func Slots(t *TypeConstraint, names ...string) []Slot {
	slots := make([]Slot, len(names))
	for i, name := range names {
		slots[i] = Slot{Name: name, Type: t}
	}
	return slots
}

// Many returns a slot for any number of values.
func Many(t *TypeConstraint, name string) Slot { return Slot{Name: name, Type: t, Arity: Variadic} }

// Indices returns a slot for any number of values of type index.
func Indices(name string) Slot { return Many(IndexOnly, name) }

// AttrSlot is an attribute that belongs to an operation.
type AttrSlot struct {
	Name string
	Kind *AttrConstraint // nil allows any
	// Default is what an absent attribute means. The custom form leaves it out. Unless
	// the slot is Optional, new operations are given it, and the generic form shows it.
	Default  *Attr
	Optional bool
	// AlwaysShown keeps the attribute in the custom form even when it has its default.
	AlwaysShown bool
	// Hidden keeps the attribute out of the custom form, since the rest implies it.
	Hidden bool
	// Bare says that in the custom form's dictionary, an enumeration is a bare keyword.
	Bare bool
}

// SegmentSizes is the attribute slot that says how many operands fill each operand slot.
var SegmentSizes = AttrSlot{Name: "operandSegmentSizes", Kind: DenseI32Array, Hidden: true}

// Flag returns the slot for an optional unit attribute.
func Flag(name string) AttrSlot {
	return AttrSlot{Name: name, Kind: AnyUnit, Optional: true}
}

// slotExtent shares count items among slots of which at most one has no fixed size.
func slotExtent(slots []Slot, slot, count int) (start, size int) {
	spare := count - len(slots)
	if slots[slot].Arity != One {
		return slot, spare + 1
	}
	if slices.ContainsFunc(slots[:slot], Slot.isFlexible) {
		return slot + spare, 1
	}
	return slot, 1
}
