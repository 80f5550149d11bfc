package release

import (
	"slices"
	"strings"
	"sync/atomic"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// Nearly every older spelling makes the current verifier fail. This file finds the others,
// without the tables of changes: input in the current syntax never has those built.

// rewording is a custom form that an operation had before its current one.
type rewording struct {
	def    *ir.OpDef
	syntax ir.Syntax
	// marks tells from the text behind the name that it is in this form.
	marks func(ahead string) bool
}

var rewordings = []*rewording{&bareCondIf, &calledFill, &bareExpansion, &toBufferOfOneType, &toTensorOfOneType, &untypedAccess}

// reader gives the parser the names and custom forms of other releases. The parser may call it from several goroutines.
type reader struct{ sawFormer atomic.Bool }

func (r *reader) lookup(name string) *ir.OpDef {
	if def := ir.Lookup(name); def != nil {
		return def
	}
	def := theHistory().describeFormer(name)
	if def == nil && !strings.Contains(name, ".") {
		def = theHistory().describeFormer(standardDialect + "." + name)
	}
	if def != nil {
		r.sawFormer.Store(true)
	}
	return def
}

func (r *reader) otherSyntax(s *ir.OpState, ahead string) func(ir.Reader, *ir.OpState) {
	for _, former := range rewordings {
		if former.def.ID == s.Def.ID && former.marks(ahead) {
			r.sawFormer.Store(true)
			s.Spelling |= ir.FormerSyntax
			return former.syntax.Parse
		}
	}
	if s.Def.Dialect == tosa.Const.Dialect && hasInlineAttrs(s.Def, ahead) {
		return parseInlineAttrs
	}
	return nil
}

// hasFormerAttr reports whether a module holds an older attribute that the verifier lets pass.
func hasFormerAttr(module *ir.Op) bool {
	isFormer := func(op *ir.Op) bool {
		return op.Has(ir.Constant) && isFormerlyElided(op.Attr(0)) ||
			op.Has(ir.HasSymbols) && slices.ContainsFunc(op.Discardable().Entries(), isFormerTargetEnv)
	}
	for op := range module.Nested() {
		if isFormer(op) {
			return true
		}
	}
	return isFormer(module)
}

func isFormerTargetEnv(entry ir.NamedAttr) bool { return entry.Name == formerTargetEnv }
