package ir

import (
	"slices"
	"strings"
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
	ID       int    // dense, for side tables; 0 for definitions that are not registered
	Dialect  string // the part of Name before its first dot
	segments int    // the slot of operandSegmentSizes, or -1
	byName   []int  // the attribute slots in the order of their names
}

// AnyNumber is the number of regions or successors of an operation that can have any.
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
	// InSyntax says that the custom form spells the attribute itself, not in its dictionary.
	InSyntax bool
	// Bare says that in the custom form's dictionary, an enumeration is a bare keyword.
	Bare bool
}

// SegmentSizes is the attribute slot that says how many operands fill each operand slot.
var SegmentSizes = AttrSlot{Name: "operandSegmentSizes", Kind: DenseI32Array, InSyntax: true}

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

var (
	registry = make(map[string]*OpDef, 1024)
	dialects = map[string]bool{}
)

// Define registers a kind of operation. It is for package initialization.
func Define(def OpDef) *OpDef {
	made := Describe(def)
	if registry[def.Name] != nil {
		panic("ir: " + def.Name + " is defined twice")
	}
	registry[def.Name], dialects[made.Dialect] = made, true
	made.ID = len(registry)
	return made
}

// Describe completes a definition without registering it, as another release's operations need.
func Describe(def OpDef) *OpDef {
	def.ID = 0
	def.Dialect, _, _ = strings.Cut(def.Name, ".")
	def.segments = def.AttrSlot(SegmentSizes.Name)
	def.byName = make([]int, len(def.Attrs))
	for i := range def.byName {
		def.byName[i] = i
	}
	slices.SortFunc(def.byName, func(a, b int) int { return strings.Compare(def.Attrs[a].Name, def.Attrs[b].Name) })
	return &def
}

// DescribeUnregistered returns a definition for an operation of which only the name is known.
func DescribeUnregistered(name string) *OpDef {
	return Describe(OpDef{Name: name, Traits: Unregistered, Attrs: []AttrSlot{{Name: "<properties>", Optional: true}}})
}

// Lookup returns the registered definition with the given name, or nil.
func Lookup(name string) *OpDef { return registry[name] }

// IsDialect reports whether any registered operation belongs to the dialect.
func IsDialect(name string) bool { return dialects[name] }

// Definitions returns the registered definitions, sorted by name.
func Definitions() []*OpDef {
	defs := make([]*OpDef, 0, len(registry))
	for _, def := range registry {
		defs = append(defs, def)
	}
	slices.SortFunc(defs, func(a, b *OpDef) int { return strings.Compare(a.Name, b.Name) })
	return defs
}
