package release

import (
	"sync/atomic"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
	"tosa-opt/internal/support/diag"
)

// Origin is what reading has found out about the release of a part.
type Origin struct {
	// latest is the last release that reads every older spelling in the part.
	latest Release
	// earliest is the first release that reads every newer one. In a snapshot it is later than latest.
	earliest Release
	// checkedAs is the release whose requirements the part is held to.
	checkedAs Release
	// excused is set once an operation has broken a later requirement. Until then there is nothing to repair.
	excused *atomic.Bool
	// leftovers are the operations that have no equal in the newest release, each with a definition of its own.
	leftovers map[*ir.OpDef]leftover
	// quarantined gives the real definition of the operations that are too ill-formed for passes to see.
	quarantined map[*ir.OpDef]*ir.OpDef
	// formerOperands is set for a part that is only written back. By the position of each operation, it has those of
	// the constants that the upgrade took from it. They stay in the module, for the downgrade to use again.
	formerOperands map[diag.Pos][]diag.Pos
}

// Release returns the release that the part is answered in, if that can express the result.
func (o *Origin) Release() Release { return min(o.latest, max(Default, o.earliest)) }

// Upgrade brings a module that a codec has read to the newest release, in place, and verifies it.
// The module gets the waiver of its own release.
//
// Each spelling bounds the release: an older one from above (latest), a newer one from below (earliest).
// The part is then held to the rules of the oldest release between those bounds. With no upper
// bound there is no reason to think it old, so it is held to those of the default release.
func (r *Reading) Upgrade(module *ir.Op) (*Origin, error) {
	o, err := r.upgrade(module)
	if err != nil {
		return nil, err
	}
	module.SetWaiver(o.excuses)
	return o, nil
}

func (r *Reading) upgrade(module *ir.Op) (*Origin, error) {
	o := &Origin{latest: Newest, earliest: Oldest, excused: new(atomic.Bool)}
	if (r.Given == 0 || r.Given >= Default) && !r.sawFormer.Load() {
		signs := survey(module)
		if !signs.older && ir.Verify(module, nil) == nil {
			o.earliest = max(signs.newer, r.Given, r.SnapshotAfter)
			o.checkedAs = o.Release()
			return o, nil
		}
	}
	if r.WritesBack {
		o.formerOperands = map[diag.Pos][]diag.Pos{}
	}
	editor := o.upgrade(everyOp(module), r.Given)
	if r.WritesBack && o.latest < Default {
		editor.SpareConstants()
	}
	editor.Sweep()
	switch {
	case r.Given >= Default:
		o.earliest = max(o.earliest, r.Given)
		o.checkedAs = r.Given
	case r.Given != 0:
		o.latest, o.earliest, o.checkedAs = r.Given, r.Given, r.Given
	case o.latest < Default:
		o.checkedAs = min(o.earliest, o.latest)
	default:
		o.checkedAs = o.Release()
	}
	if r.SnapshotAfter != 0 {
		// A snapshot may lack any check that came after its release, and reads every spelling of that one.
		o.checkedAs = min(o.checkedAs, r.SnapshotAfter)
		o.earliest = max(o.earliest, min(o.latest, r.SnapshotAfter))
	}
	err := o.verify(module)
	if err == nil {
		return o, nil
	}

	accepting := o.newestAccepting(module)
	tellsNothing := r.Given == 0 && o.latest >= Default && o.earliest <= change.LastGenericRelease
	if tellsNothing && accepting >= change.LastGenericRelease && usesProperties(module) {
		o.checkedAs = change.LastGenericRelease
		if o.verify(module) == nil && len(o.quarantined) == 0 {
			return o, nil
		}
	}
	// tosa-opt has written later operators and spellings in modules that it held only to the default release.
	if accepting >= Default && o.earliest > max(r.Given, Default) {
		o.checkedAs = Default
		latest := o.latest
		err = o.verify(module)
		o.latest = latest
		return o, err
	}
	if accepting != 0 {
		_ = diag.List(err)[0].Notef(diag.NoPos, "LLVM %d did not check this: --input-syntax=%s accepts it",
			accepting, accepting)
	}
	return nil, err
}

// usesProperties reports whether each operation of TOSA that was given attributes has them in `<{...}>`.
func usesProperties(module *ir.Op) bool {
	f := &change.Form{Editor: &change.Editor{}}
	for op := range module.Nested() {
		f.Load(op)
		if tosa.Is(op) && op.Spelling&ir.WithProperties == 0 && len(f.Attrs) > len(op.Discardable().Entries()) {
			return false
		}
	}
	return true
}
