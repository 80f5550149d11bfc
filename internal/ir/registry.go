package ir

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// registry is a list, since filling a map would cost every run more than its few searches do.
var registry = make([]*OpDef, 0, 768)

// found holds the definitions that have been searched for, by name.
var found sync.Map

// Define registers a kind of operation. It is for package initialization.
func Define(def OpDef) *OpDef {
	made := Describe(def)
	registry = append(registry, made)
	made.ID = len(registry)
	return made
}

// Describe completes a definition without registering it, as another release's operations need.
func Describe(def OpDef) *OpDef {
	made := &struct {
		OpDef
		bound atomic.Pointer[Form]
	}{}
	def.ID, def.form = 0, &made.bound
	def.Dialect, _, _ = strings.Cut(def.Name, ".")
	def.Coverage = CoverageOf(def.Dialect)
	def.segments = def.AttrSlot(SegmentSizes.Name)
	def.byName = make([]int, len(def.Attrs))
	for i := range def.byName {
		def.byName[i] = i
	}
	slices.SortFunc(def.byName, func(a, b int) int { return strings.Compare(def.Attrs[a].Name, def.Attrs[b].Name) })
	made.OpDef = def
	return &made.OpDef
}

// PropertiesSlot names the one attribute slot of an unregistered operation.
const PropertiesSlot = "<properties>"

// DescribeUnregistered returns a definition for an operation of which only the name is known.
func DescribeUnregistered(name string) *OpDef {
	return Describe(OpDef{Name: name, Traits: Unregistered, Attrs: []AttrSlot{{Name: PropertiesSlot, Optional: true}}})
}

// Lookup returns the registered definition with the given name, or nil.
func Lookup(name string) *OpDef {
	if def, ok := found.Load(name); ok {
		return def.(*OpDef)
	}
	i := slices.IndexFunc(registry, func(def *OpDef) bool { return def.Name == name })
	if i < 0 {
		return nil
	}
	found.Store(registry[i].Name, registry[i])
	return registry[i]
}

// Definitions returns the registered definitions, sorted by name.
func Definitions() []*OpDef {
	return slices.SortedFunc(slices.Values(registry), func(a, b *OpDef) int { return strings.Compare(a.Name, b.Name) })
}

// AllDefinitions is Definitions in any order.
func AllDefinitions() iter.Seq[*OpDef] { return slices.Values(registry) }

// DefinitionsIn yields the registered definitions of one dialect.
func DefinitionsIn(dialect string) iter.Seq[*OpDef] {
	return func(yield func(*OpDef) bool) {
		for _, def := range registry {
			if def.Dialect == dialect && !yield(def) {
				return
			}
		}
	}
}

// OpTable holds something for each kind of operation, and finds it faster than a map would.
type OpTable[T any] struct{ byID []T }

// Get returns the entry of a definition, or the zero value if it has none.
func (t *OpTable[T]) Get(def *OpDef) (entry T) {
	if def.ID < len(t.byID) {
		entry = t.byID[def.ID]
	}
	return entry
}

// Set gives a registered definition its entry.
func (t *OpTable[T]) Set(def *OpDef, entry T) {
	if def.ID >= len(t.byID) {
		t.byID = append(t.byID,
			make([]T, max(def.ID, len(registry))+1-len(t.byID))...) // for all that are defined so far
	}
	t.byID[def.ID] = entry
}

// Coverage says how much of a dialect is defined here, and so what a name or a form that is not defined means.
type Coverage uint8

// The degrees of coverage.
const (
	// Vendor is a dialect that mlir-opt lacks. Its unknown operations need the user's consent.
	Vendor Coverage = iota
	// Sampled is a dialect of mlir-opt of which few operations are defined, and those only in their common forms.
	Sampled
	// Partial is one whose defined operations have all their forms.
	Partial
	// Whole is one in which an unknown name is a mistake, unless IsCarried.
	Whole
)

// Dialects is what a program knows of the dialects that exist.
type Dialects struct {
	// CoverageOf takes the name that any release has for a dialect.
	CoverageOf func(dialect string) Coverage
	// Carried lists the operations, types and attributes of Whole dialects that have no definition.
	Carried []string
	// Local lists the dialects in which every operation has that trait, except terminators and those with regions.
	Local []string
}

var declared = Dialects{CoverageOf: func(string) Coverage { return Vendor }}

// DeclareDialects is for package initialization, once all operations are defined.
func DeclareDialects(dialects Dialects) {
	declared = dialects
	for _, def := range registry {
		def.Coverage = CoverageOf(def.Dialect)
		if def.Regions == 0 && def.Traits&Terminator == 0 && slices.Contains(dialects.Local, def.Dialect) {
			def.Traits |= Local
		}
	}
}

// CoverageOf returns the coverage of a dialect.
func CoverageOf(dialect string) Coverage { return declared.CoverageOf(dialect) }

// IsCarried reports whether a name, with the sigil of a type or an attribute, may pass through without a definition.
func IsCarried(name string) bool {
	dialect, _, _ := strings.Cut(strings.TrimLeft(name, "!#"), ".")
	return CoverageOf(dialect) != Whole || slices.Contains(declared.Carried, name)
}
