package ir

import (
	"slices"
	"sync/atomic"
)

// OpDef describes a kind of operation: data first, then the checks that data cannot express.
type OpDef struct {
	Name     string
	Operands []Slot
	Attrs    []AttrSlot
	Results  []Slot
	Regions  int // or AnyNumber
	// Successors is the number of blocks that the operation can branch to, or AnyNumber.
	// The operands for successor i are those of slot FirstBranchSlot+i.
	Successors      int
	FirstBranchSlot int
	Traits          Trait

	// Syntax is the custom form. An operation without one is always in generic form.
	Syntax Syntax
	// Text is the custom form of an opaque operation; see Op.IsOpaque.
	Text *Text
	// Inlines, if set, reports whether that form spells an attribute without Writer.Attr, so that it needs no alias.
	Inlines func(*Attr) bool
	// DefaultDialect is the prefix that operations directly inside may leave out.
	DefaultDialect string
	// ResultName and ArgName give a value a name in place of its number, or "".
	ResultName, ArgName func(*Value) string

	// Rules run once operands, results and attributes fit their slots; then Verify;
	// then, after the operations inside have passed, VerifyRegions.
	Rules         []*Rule
	Verify        func(*Op) error
	VerifyRegions func(*Op) error
	// VerifySymbols checks the references of an operation to other symbols.
	VerifySymbols func(*Op, *SymbolTable) error

	// Set by Define.
	ID       int      // dense, for side tables; 0 for definitions that are not registered
	Dialect  string   // the part of Name before its first dot
	Coverage Coverage // of that dialect
	segments int      // the slot of operandSegmentSizes, or -1
	form     *atomic.Pointer[Form]
	byName   []int // the attribute slots in the order of their names
}

// AnyNumber is the number of regions or successors of an operation that has one or more.
const AnyNumber = -1

// AnyNumberOrNone is the number of regions of an operation that may also have none.
const AnyNumberOrNone = -2

// Trait is a set of properties that passes and the verifier rely on.
type Trait uint32

// The traits.
const (
	Pure             Trait = 1 << iota // has no effect but its results
	ReadOnly                           // reads or allocates memory: removable if unused, but never merged
	RecursiveEffects                   // has the effects of its regions, and writes its memref operands
	Constant                           // its one result is its first attribute
	Commutative                        // the order of its operands does not matter
	Idempotent                         // f(f(x)) is f(x); with two operands, f(x, x) is x
	Involution                         // f(f(x)) is x
	Terminator                         // ends a block
	Isolated                           // its regions use no value from outside
	SingleBlock                        // each region has at most one block
	NoTerminator                       // its blocks need no terminator
	GraphRegions                       // in its regions a use may come before its definition
	HasSymbols                         // its region is a symbol table
	ImpliedRegions                     // its custom form does not show its regions, which follow from the rest
	Unregistered                       // nothing is known of it; its one attribute slot holds its properties
	Local                              // its checks and its custom form read only what its Twins share
)

// AttrSlot returns the index of the named attribute slot, or -1.
func (d *OpDef) AttrSlot(name string) int {
	for i := range d.Attrs {
		if d.Attrs[i].Name == name {
			return i
		}
	}
	return -1
}

// SlotsByName returns the indices of the attribute slots, sorted by name.
func (d *OpDef) SlotsByName() []int { return d.byName }

// Named returns a ResultName or ArgName function that always gives one name.
func Named(name string) func(*Value) string { return func(*Value) string { return name } }

// SlotName is the ResultName function that names a result after its slot.
func SlotName(result *Value) string {
	if slots := result.Op().Def.Results; result.Index() < len(slots) {
		return slots[result.Index()].Name
	}
	return ""
}

// IsPure reports whether op does nothing but compute its results.
func (op *Op) IsPure() bool { return op.hasEffectsWithin(Pure) }

// IsDead reports whether erasing op changes nothing.
func (op *Op) IsDead() bool { return !op.IsUsed() && op.IsRemovable() }

// IsRemovable reports whether op would be dead if nothing used it.
func (op *Op) IsRemovable() bool { return !op.Has(Terminator) && op.hasEffectsWithin(Pure|ReadOnly) }

func (op *Op) hasEffectsWithin(allowed Trait) bool {
	if !op.Has(RecursiveEffects) {
		return op.Has(allowed)
	}
	for i := range op.Operands() {
		if op.Operands()[i].value.typ.kind == MemRefType {
			return false
		}
	}
	for _, region := range op.Regions() {
		for _, b := range region.blocks {
			for inner := b.first; inner != nil; inner = inner.next {
				if !inner.hasEffectsWithin(allowed) {
					return false
				}
			}
		}
	}
	return true
}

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
