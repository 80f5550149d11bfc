package release

import (
	"slices"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
)

// Origin is what reading has found out about the release of a part.
type Origin struct {
	// Release is the newest release that reads every older spelling in the part.
	Release Release
	// earliest is the oldest release that reads every newer one. In a snapshot it is later than Release.
	earliest Release
	// checkedAs is the release whose requirements the part is held to.
	checkedAs Release
	// leftovers are the operations that have no equal in the current release, each with a definition of its own.
	leftovers map[*ir.OpDef]leftover
	// setAside gives the real definition of the operations that are too ill-formed for passes to see.
	setAside map[*ir.OpDef]*ir.OpDef
}

// leftover is the change that an operation could not follow, and why.
type leftover struct {
	at     *change
	reason error
	pos    diag.Pos
}

// lastGenericRelease is the last release in which TOSA had no custom forms.
const lastGenericRelease Release = 17

// Read parses a part in the spelling of any release, upgrades it and verifies it. Unless given
// is zero, it is taken for the release of the part; if it is Current, no other spelling is read.
func Read(part diag.Part, options parser.Options, given Release) (*ir.Op, *Origin, error) {
	var r reader
	if given != Current {
		options.Lookup, options.OtherSyntax = r.lookup, r.otherSyntax
	}
	module, err := parser.Parse(part, options)
	if err != nil {
		return nil, nil, err
	}
	o := &Origin{Release: Current, earliest: Oldest, checkedAs: Current}
	// What the current release reads is its own, and pays for no more than this.
	if given == 0 && !r.sawFormer.Load() && !hasFormerAttr(module) && ir.Verify(module, nil) == nil {
		return module, o, nil
	}
	if given != Current {
		o.upgrade(everyOp(module))
	}
	switch {
	case given != 0:
		o.Release, o.earliest, o.checkedAs = given, given, given
	case o.Release < Current:
		o.checkedAs = min(o.earliest, o.Release)
	}
	if err = o.verify(module); err == nil {
		return module, o, nil
	}
	accepting := o.newestAccepting(module)
	if given == 0 && o.Release == Current && o.earliest <= lastGenericRelease && accepting >= lastGenericRelease {
		o.Release, o.checkedAs = lastGenericRelease, lastGenericRelease
		if o.verify(module) == nil && len(o.setAside) == 0 {
			return module, o, nil
		}
	}
	if accepting != 0 {
		_ = diag.List(err)[0].Notef(diag.NoPos, "LLVM %d did not check this: --input-syntax=%s accepts it", accepting, accepting)
	}
	return nil, nil, err
}

// Explain adds to the errors at operations that could not be upgraded the reason why.
func (o *Origin) Explain(err error) {
	for _, fault := range diag.List(err) {
		for _, left := range o.leftovers {
			if left.pos == fault.Pos {
				_ = fault.Notef(diag.NoPos, "the operation has had no equal since LLVM %d: %s", left.at.since, left.reason)
			}
		}
	}
}

// everyOp lists module and the operations inside it as they are now, in the order of the text.
func everyOp(module *ir.Op) []*ir.Op { return slices.AppendSeq([]*ir.Op{module}, module.Nested()) }

// upgrade takes each operation through the changes that it is older than, and narrows down the release.
func (o *Origin) upgrade(ops []*ir.Op) {
	f := &form{editor: &editor{}}
	for _, op := range ops {
		if !op.Has(ir.Unregistered) {
			f.load(op)
			o.upgradeOne(f)
		}
	}
	f.sweep()
}

func (o *Origin) upgradeOne(f *form) {
	changed := false
	for c := range theHistory().forwards(f) {
		switch c.eraOf(f) {
		case either:
		case newer:
			o.earliest = max(o.earliest, c.since)
		case older:
			if changed = true; !c.optional {
				o.Release = min(o.Release, c.since-1)
			}
			if err := c.upgrade(f); err != nil {
				o.leave(f, leftover{c, err, f.op.Loc.Pos})
				return
			}
		}
	}
	if changed {
		f.commit(ir.Lookup(f.name))
		f.op.FillDefaults()
	}
}

// leave keeps an operation as far as it got, under a definition that no pass knows.
func (o *Origin) leave(f *form, why leftover) {
	def := inert(f.op.Def)
	if def.Name, def.Attrs = f.name, nil; tosa.Is(f.op) {
		def.Syntax = ir.FunctionalSyntax
	}
	made := ir.Describe(def)
	if o.leftovers == nil {
		o.leftovers = map[*ir.OpDef]leftover{}
	}
	o.leftovers[made] = why
	f.commit(made)
}

// inert returns a definition like def that takes any operands and checks nothing.
func inert(def *ir.OpDef) ir.OpDef {
	anyValues := []ir.Slot{{Arity: ir.Variadic}}
	return ir.OpDef{
		Name: def.Name, Operands: anyValues, Attrs: def.Attrs, Results: anyValues, Regions: def.Regions,
		Traits: def.Traits & (ir.Pure | ir.Terminator),
	}
}
