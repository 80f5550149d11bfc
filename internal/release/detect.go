package release

import (
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
	"tosa-opt/internal/release/corehistory"
	"tosa-opt/internal/release/spirvhistory"
	"tosa-opt/internal/release/tosahistory"
	"tosa-opt/internal/support/parallel"
)

// Nearly every older spelling makes the verifier fail. This file finds the others without
// the whole history, so that input of the default release never has that built.

var rewordings = append([]*change.Rewording{tosahistory.BareCondIf, spirvhistory.UntypedAccess},
	corehistory.Rewordings...)

// Reading is the way of one module from a codec to the newest release. The codec looks up names
// and custom forms here, from any goroutine, and its module then goes to Upgrade.
type Reading struct {
	// Given, unless it is zero, is the release of the module. No spelling from before it is read.
	// From Default on it is only a lower bound, since tosa-opt has signed later operations with those releases.
	Given Release
	// SnapshotAfter, unless it is zero, is the last release before the snapshot that wrote the module.
	SnapshotAfter Release

	// WritesBack promises that the module goes to Write as it is, and with no target.
	WritesBack bool

	sawFormer atomic.Bool
}

// Lookup returns the definition for the name of an operation in any release, or nil.
func (r *Reading) Lookup(name string) *ir.OpDef {
	if def := ir.Lookup(name); def != nil {
		return def
	}
	history := historyAfter(r.Given)
	def := history.describeFormer(name)
	if def == nil && !strings.Contains(name, ".") {
		def = history.describeFormer(corehistory.StandardDialect + "." + name)
	}
	if def != nil {
		r.sawFormer.Store(true)
	}
	return def
}

// OtherSyntax sees the text after the name of a custom form, and returns how to read it if it is another release's.
func (r *Reading) OtherSyntax(s *ir.ParseState, ahead string) func(ir.Reader, *ir.ParseState) {
	if r.Given == Default {
		return nil
	}
	for _, former := range rewordings {
		if former.Def.ID == s.Def.ID && r.Given < Default && former.Marks(ahead) {
			r.sawFormer.Store(true)
			s.Spelling |= ir.FormerSyntax
			return former.Form().Read
		}
	}
	if s.Def.Dialect == tosa.Const.Dialect && tosahistory.HasInlineAttrs(s.Def, ahead) {
		s.Spelling |= ir.InlineAttrs
		return tosahistory.ParseInlineAttrs
	}
	return nil
}

// survey returns the signs of recent changes in a module.
// Among the older ones it counts attributes that the verifier lets pass.
func survey(module *ir.Op) *recentSigns {
	batches := module.NestedBatches()
	all := newRecentSigns()
	all.add(module)
	var mu sync.Mutex
	parallel.Each(len(batches), func(i int) {
		signs := newRecentSigns()
		for op := range batches[i] {
			signs.add(op)
		}
		mu.Lock()
		defer mu.Unlock()
		all.newer = max(all.newer, signs.newer)
		all.older = all.older || signs.older
	})
	return all
}

func hasFormerAttr(op *ir.Op) bool {
	return op.Has(ir.Constant) && corehistory.IsFormerlyElided(op.Attr(0)) ||
		op.Has(ir.HasSymbols) && slices.ContainsFunc(op.Discardable().Entries(), spirvhistory.IsFormerTargetEnv)
}
