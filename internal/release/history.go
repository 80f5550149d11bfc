package release

import (
	"cmp"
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
	h := &history{byName: make(map[string][]*change, 1024), renames: make(map[string]*change, 512)}
	for i := range changes {
		changes[i].order = i
		h.add(&changes[i])
	}
	return h
})

func (h *history) add(c *change) {
	if c.formerName != "" {
		h.renames[c.formerName] = c
		h.byName[c.formerName] = append(h.byName[c.formerName], c)
	}
	for _, name := range c.ops {
		h.byName[name] = append(h.byName[name], c)
	}
}

// changesTo returns the lists of changes that name the operation or its whole dialect.
func (h *history) changesTo(name string) [2][]*change {
	dialect, _, _ := strings.Cut(name, ".")
	return [2][]*change{h.byName[name], h.byName[dialect+".*"]}
}

// next returns the first change to an operation after the given place in history, or nil.
func (h *history) next(name string, after int) (first *change) {
	for _, list := range h.changesTo(name) {
		for _, c := range list {
			if c.order > after && (first == nil || c.order < first.order) {
				first = c
			}
		}
	}
	return first
}

// previous returns the last change to an operation before the given place in history, or nil.
func (h *history) previous(name string, before int) (last *change) {
	for _, list := range h.changesTo(name) {
		for _, c := range list {
			if c.order < before && (last == nil || c.order > last.order) {
				last = c
			}
		}
	}
	return last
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
		if later = h.describeFormer(c.ops[0]); later == nil {
			return nil
		}
	}
	def := *later
	if def.Name = name; c.formerSyntax != nil {
		def.Syntax = *c.formerSyntax
	}
	if def.DefaultDialect == "func" {
		def.DefaultDialect = standardDialect
	}
	made := ir.Describe(def)
	made.ID = later.ID
	return made
}
