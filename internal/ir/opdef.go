package ir

import "sync/atomic"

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
