package release

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"
	"sync"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
	"tosa-opt/internal/release/corehistory"
	"tosa-opt/internal/release/spirvhistory"
	"tosa-opt/internal/release/tosahistory"
)

// history is the changes of all tables, arranged for look-up.
type history struct {
	// byName lists the changes to an operation of each name, former ones too, oldest first.
	byName map[string][]*change.Change
	// renames holds the change that gave up each former name.
	renames map[string]*change.Change
}

var theHistory = sync.OnceValue(func() *history {
	// Within a release, changes apply in the order of their table.
	changes := slices.Concat(tosahistory.Changes(), corehistory.Changes(), spirvhistory.Changes())
	slices.SortStableFunc(changes, func(a, b change.Change) int { return cmp.Compare(a.Since, b.Since) })
	h := &history{byName: map[string][]*change.Change{}, renames: map[string]*change.Change{}}
	for i := range changes {
		c := &changes[i]
		c.Order = i
		if c.FormerName != "" {
			h.renames[c.FormerName] = c
			h.byName[c.FormerName] = append(h.byName[c.FormerName], c)
		}
		for _, name := range c.Ops {
			h.byName[name] = append(h.byName[name], c)
		}
	}
	for name, own := range h.byName {
		if all := wholeDialect(name); all != name {
			h.byName[name] = slices.SortedFunc(slices.Values(append(own, h.byName[all]...)), func(a, b *change.Change) int { return a.Order - b.Order })
		}
	}
	return h
})

func wholeDialect(name string) string {
	dialect, _, _ := strings.Cut(name, ".")
	return dialect + ".*"
}

func (h *history) changesTo(name string) []*change.Change {
	if changes, listed := h.byName[name]; listed {
		return changes
	}
	return h.byName[wholeDialect(name)]
}

// forwards yields the changes to f, oldest first, and follows it when the loop renames it.
func (h *history) forwards(f *change.Form) iter.Seq[*change.Change] {
	return func(yield func(*change.Change) bool) {
		for name, done := "", -1; name != f.Name; {
			name = f.Name
			for _, c := range h.changesTo(name) {
				if c.Order > done && f.Name == name {
					done = c.Order
					if !yield(c) {
						return
					}
				}
			}
		}
	}
}

// backwards is forwards with the newest first.
func (h *history) backwards(f *change.Form) iter.Seq[*change.Change] {
	return func(yield func(*change.Change) bool) {
		for name, done := "", math.MaxInt; name != f.Name; {
			name = f.Name
			for _, c := range slices.Backward(h.changesTo(name)) {
				if c.Order < done && f.Name == name {
					done = c.Order
					if !yield(c) {
						return
					}
				}
			}
		}
	}
}

// describeFormer returns a definition with which to read an operation under a former name, or nil.
// It has the ID and the coverage of the current one.
func (h *history) describeFormer(name string) *ir.OpDef {
	c := h.renames[name]
	if c == nil {
		return nil
	}
	later := ir.Lookup(c.Ops[0])
	if later == nil {
		later = h.describeFormer(c.Ops[0])
		if later == nil {
			return nil
		}
	}
	def := *later
	def.Name = name
	if c.FormerSyntax != nil {
		def.Syntax = c.FormerSyntax
	}
	if def.DefaultDialect == "func" {
		def.DefaultDialect = corehistory.StandardDialect
	}
	made := ir.Describe(def)
	made.ID, made.Coverage = later.ID, later.Coverage
	return made
}
