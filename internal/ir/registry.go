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
		t.byID = append(t.byID, make([]T, max(def.ID, len(registry))+1-len(t.byID))...) // for all that are defined so far
	}
	t.byID[def.ID] = entry
}
