package release

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"
	"sync"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
	"tosa-opt/internal/release/corehistory"
	"tosa-opt/internal/release/spirvhistory"
	"tosa-opt/internal/release/tosahistory"
)

// history holds two indexes of changes, each built on first use. No rename crosses between them.
type history struct{ spirv, others func() *changeIndex }

// changeIndex is some changes, arranged for look-up.
type changeIndex struct {
	// byName lists the changes to an operation of each name, former ones too, oldest first.
	byName map[string][]*change.Change
	// renames holds the change that gave up each former name.
	renames map[string]*change.Change
}

// indexFor returns the group of the changes to an operation.
func (h *history) indexFor(name string) *changeIndex {
	if spirvhistory.Covers(name) {
		return h.spirv()
	}
	return h.others()
}

// wholeHistory has all changes. It takes a millisecond to arrange, so it serves only for an older release.
var wholeHistory = &history{
	spirv: indexOf(spirvhistory.Changes, spirvhistory.RecentChanges),
	others: indexOf(tosahistory.Changes, corehistory.Changes, spirvhistory.ModuleChanges,
		tosahistory.RecentChanges, corehistory.RecentChanges),
}

// recentHistory has the few changes that came after the default release.
var recentHistory = &history{
	spirv:  indexOf(spirvhistory.RecentChanges),
	others: indexOf(tosahistory.RecentChanges, corehistory.RecentChanges),
}

func indexOf(tables ...func() []change.Change) func() *changeIndex {
	return sync.OnceValue(func() *changeIndex {
		var changes []*change.Change
		for _, table := range tables {
			list := table()
			for i := range list {
				changes = append(changes, &list[i])
			}
		}
		return newChangeIndex(changes)
	})
}

// historyAfter returns a history with all changes that came after r.
func historyAfter(r Release) *history {
	if r >= Default {
		return recentHistory
	}
	return wholeHistory
}

func newChangeIndex(changes []*change.Change) *changeIndex {
	// Within a release, changes apply in the order of their table.
	slices.SortStableFunc(changes, func(a, b *change.Change) int { return cmp.Compare(a.Since, b.Since) })
	index := &changeIndex{byName: make(map[string][]*change.Change, len(changes)), renames: map[string]*change.Change{}}
	for i, c := range changes {
		// The newest change has the order -1 in every history, so that orders can be compared between them.
		c.Order = i - len(changes)
		if c.FormerName != "" {
			index.renames[c.FormerName] = c
			index.byName[c.FormerName] = append(index.byName[c.FormerName], c)
		}
		for _, name := range c.Ops {
			index.byName[name] = append(index.byName[name], c)
		}
	}
	for name, own := range index.byName {
		if all := wholeDialect(name); all != name {
			own = append(own, index.byName[all]...)
			slices.SortFunc(own, func(a, b *change.Change) int { return a.Order - b.Order })
			index.byName[name] = own
		}
	}
	return index
}

// namedByRecentChange holds the recent changes that name an operation, other than by its dialect.
var namedByRecentChange = sync.OnceValue(func() *ir.OpTable[[]*change.Change] {
	table := &ir.OpTable[[]*change.Change]{}
	for _, index := range []*changeIndex{recentHistory.spirv(), recentHistory.others()} {
		for def := range ir.AllDefinitions() {
			for _, c := range index.byName[def.Name] {
				if slices.Contains(c.Ops, def.Name) {
					table.Set(def, append(table.Get(def), c))
				}
			}
		}
	}
	return table
})

// recentSigns is what the operations of a module show of the changes after the default release.
type recentSigns struct {
	// newer is the latest release whose spelling they have, and older says that some are from before such a change.
	newer Release
	older bool
	form  change.Form
	named *ir.OpTable[[]*change.Change]
}

func newRecentSigns() *recentSigns {
	return &recentSigns{newer: Oldest, named: namedByRecentChange()}
}

func (s *recentSigns) mayShowChange(op *ir.Op) bool {
	for _, c := range s.named.Get(op.Def) {
		if c.Shows == nil || c.Shows(op) {
			return true
		}
	}
	isInline := op.Spelling&ir.InlineAttrs != 0
	isTypeFirst := op.Def == tosa.Const && op.Attr(0).StoredElements() != nil
	return isInline || isTypeFirst
}

func (s *recentSigns) add(op *ir.Op) {
	s.newer = max(s.newer, corehistory.RecentTypesSince(op))
	s.older = s.older || hasFormerAttr(op)
	if !s.mayShowChange(op) {
		return
	}
	if s.form.Editor == nil {
		s.form.Editor = &change.Editor{}
	}
	s.form.Load(op)
	for _, c := range recentHistory.changesTo(op.Name()) {
		switch c.EraOf(&s.form) {
		case change.Newer:
			s.newer = max(s.newer, c.Since)
		case change.Older:
			s.older = true
		case change.Either:
		}
	}
}

// firstToSpell returns the first release from the default on for which no operation of module needs a downgrade.
func firstToSpell(module *ir.Op) Release { return max(Default, survey(module).newer) }

func wholeDialect(name string) string {
	dialect, _, _ := strings.Cut(name, ".")
	return dialect + ".*"
}

func (h *history) changesTo(name string) []*change.Change {
	index := h.indexFor(name)
	if changes, listed := index.byName[name]; listed {
		return changes
	}
	return index.byName[wholeDialect(name)]
}

// forwards yields the changes to f, oldest first, and follows it when the loop renames it.
func (h *history) forwards(f *change.Form) iter.Seq[*change.Change] {
	return func(yield func(*change.Change) bool) {
		for name, done := "", math.MinInt; name != f.Name; {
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
	c := h.indexFor(name).renames[name]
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
