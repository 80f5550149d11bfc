package release

import (
	"slices"
	"strings"
	"sync/atomic"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
	"tosa-opt/internal/release/corehistory"
	"tosa-opt/internal/release/spirvhistory"
	"tosa-opt/internal/release/tosahistory"
)

// Nearly every older spelling makes the current verifier fail. This file finds the others,
// without the tables of changes: input in the current syntax never has those built.

var rewordings = append([]*change.Rewording{tosahistory.BareCondIf, spirvhistory.UntypedAccess}, corehistory.Rewordings...)

// Reading is the way of one module from a codec to the current release. The codec looks up names
// and custom forms here, from any goroutine, and its module then goes to Upgrade.
type Reading struct {
	// Given, unless it is zero, is the release of the module. From Current on, no older spelling is read.
	Given Release
	// SnapshotAfter, unless it is zero, is the last release before the snapshot that wrote the module.
	SnapshotAfter Release
	// Again, if set, promises that the module goes to Write as it is, and with no target. It reads the same part anew.
	Again     func() (*Origin, *ir.Op)
	sawFormer atomic.Bool
}

// Lookup returns the definition for the name of an operation in any release, or nil.
func (r *Reading) Lookup(name string) *ir.OpDef {
	if def := ir.Lookup(name); def != nil || r.Given >= Current {
		return def
	}
	def := theHistory().describeFormer(name)
	if def == nil && !strings.Contains(name, ".") {
		def = theHistory().describeFormer(corehistory.StandardDialect + "." + name)
	}
	if def != nil {
		r.sawFormer.Store(true)
	}
	return def
}

// OtherSyntax sees the text behind the name of a custom form, and returns how to read it if it is another release's.
func (r *Reading) OtherSyntax(s *ir.OpState, ahead string) func(ir.Reader, *ir.OpState) {
	if r.Given == Current {
		return nil
	}
	for _, former := range rewordings {
		if former.Def.ID == s.Def.ID && r.Given < Current && former.Marks(ahead) {
			r.sawFormer.Store(true)
			s.Spelling |= ir.FormerSyntax
			return former.Form().Read
		}
	}
	if s.Def.Dialect == tosa.Const.Dialect && tosahistory.HasInlineAttrs(s.Def, ahead) {
		return tosahistory.ParseInlineAttrs
	}
	return nil
}

// hasFormerAttr reports whether a module holds an older attribute that the verifier lets pass.
func hasFormerAttr(module *ir.Op) bool {
	isFormer := func(op *ir.Op) bool {
		return op.Has(ir.Constant) && corehistory.IsFormerlyElided(op.Attr(0)) ||
			op.Has(ir.HasSymbols) && slices.ContainsFunc(op.Discardable().Entries(), spirvhistory.IsFormerTargetEnv)
	}
	for op := range module.Nested() {
		if isFormer(op) {
			return true
		}
	}
	return isFormer(module)
}
