package release

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"
	"sync"

	"tosa-opt/internal/ir"
)

// tables lists the tables of changes. Within a release, changes apply in the order of their table.
func tables() []change { return slices.Concat(tosaChanges(), companionChanges(), spirvChanges()) }

// history is the changes of all tables, arranged for look-up.
type history struct {
	// byName lists the changes to an operation of each name, former ones too, oldest first.
	byName map[string][]*change
	// renames holds the change that gave up each former name.
	renames map[string]*change
}

var theHistory = sync.OnceValue(func() *history {
	changes := tables()
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.since, b.since) })
	h := &history{byName: map[string][]*change{}, renames: map[string]*change{}}
	for i := range changes {
		c := &changes[i]
		c.order = i
		if c.formerName != "" {
			h.renames[c.formerName] = c
			h.byName[c.formerName] = append(h.byName[c.formerName], c)
		}
		for _, name := range c.ops {
			h.byName[name] = append(h.byName[name], c)
		}
	}
	for name, own := range h.byName {
		if all := wholeDialect(name); all != name {
			h.byName[name] = slices.SortedFunc(slices.Values(append(own, h.byName[all]...)), func(a, b *change) int { return a.order - b.order })
		}
	}
	return h
})

func wholeDialect(name string) string {
	dialect, _, _ := strings.Cut(name, ".")
	return dialect + ".*"
}

func (h *history) changesTo(name string) []*change {
	if changes, listed := h.byName[name]; listed {
		return changes
	}
	return h.byName[wholeDialect(name)]
}

// forwards yields the changes to f, oldest first, and follows it when the loop renames it.
func (h *history) forwards(f *form) iter.Seq[*change] {
	return func(yield func(*change) bool) {
		for name, done := "", -1; name != f.name; {
			name = f.name
			for _, c := range h.changesTo(name) {
				if c.order > done && f.name == name {
					done = c.order
					if !yield(c) {
						return
					}
				}
			}
		}
	}
}

// backwards is forwards with the newest first.
func (h *history) backwards(f *form) iter.Seq[*change] {
	return func(yield func(*change) bool) {
		for name, done := "", math.MaxInt; name != f.name; {
			name = f.name
			for _, c := range slices.Backward(h.changesTo(name)) {
				if c.order < done && f.name == name {
					done = c.order
					if !yield(c) {
						return
					}
				}
			}
		}
	}
}

// describeFormer returns a definition with which to read an operation under a former name, or nil.
// It has the ID of the current one.
func (h *history) describeFormer(name string) *ir.OpDef {
	c := h.renames[name]
	if c == nil {
		return nil
	}
	later := ir.Lookup(c.ops[0])
	if later == nil {
		later = h.describeFormer(c.ops[0])
		if later == nil {
			return nil
		}
	}
	def := *later
	def.Name = name
	if c.formerSyntax != nil {
		def.Syntax = *c.formerSyntax
	}
	if def.DefaultDialect == "func" {
		def.DefaultDialect = standardDialect
	}
	made := ir.Describe(def)
	made.ID = later.ID
	return made
}
