package release

import (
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
	// leftovers are the operations that have no equal in the current release, each with a definition of its own.
	leftovers map[*ir.OpDef]leftover
	// setAside gives the real definition of the operations that are too ill-formed for passes to see.
	setAside map[*ir.OpDef]*ir.OpDef
	// keeper, if set, is the operation that holds on to the constants that the upgrade has no use for.
	keeper *ir.OpDef
	// again is that of the Reading.
	again func() (*Origin, *ir.Op)
}

// Upgrade brings a module that a codec has read to the current release, in place, and verifies it.
func (r *Reading) Upgrade(module *ir.Op) (*Origin, error) {
	given := min(r.Given, Current)
	o := &Origin{latest: Current, earliest: Oldest, checkedAs: Current}
	// A module that the current release accepts counts as current, and builds none of the tables.
	if given == 0 && !r.sawFormer.Load() && !hasFormerAttr(module) && ir.Verify(module, nil) == nil {
		return o, nil
	}
	if r.Again != nil {
		o.again, o.keeper = r.Again, ir.DescribeUnregistered(keeperName)
	}
	if given != Current {
		o.upgrade(everyOp(module))
	}
	switch {
	case given != 0:
		o.latest, o.earliest, o.checkedAs = given, given, given
	case o.latest < Current:
		o.checkedAs = min(o.earliest, o.latest)
	}
	if r.SnapshotAfter != 0 {
		// A snapshot may lack any check that came after its release, and reads every spelling of that one.
		o.checkedAs, o.earliest = min(o.checkedAs, r.SnapshotAfter), max(o.earliest, min(o.latest, r.SnapshotAfter))
	}
	err := o.verify(module)
	if err == nil {
		return o, nil
	}
	accepting := o.newestAccepting(module)
	tellsNothing := given == 0 && o.latest == Current && o.earliest <= change.LastGenericRelease
	if tellsNothing && accepting >= change.LastGenericRelease && usesProperties(module) {
		o.checkedAs = change.LastGenericRelease
		if o.verify(module) == nil && len(o.setAside) == 0 {
			return o, nil
		}
	}
	if accepting != 0 {
		_ = diag.List(err)[0].Notef(diag.NoPos, "LLVM %d did not check this: --input-syntax=%s accepts it", accepting, accepting)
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
