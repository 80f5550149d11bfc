package release

import (
	"cmp"
	"errors"
	"fmt"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
	"tosa-opt/internal/release/tosahistory"
	"tosa-opt/internal/support/diag"
)

// Output is a module that is ready for a codec and for nothing else.
type Output struct {
	Module *ir.Op
	// Release is the release that it is spelled for.
	Release Release
	// Converted says that it was read in, or is spelled for, another release than the current one.
	Converted bool
	// NoProperties says that the release, or an older one that is to read the result too, lacks properties.
	NoProperties bool
	// Notice, if set, says why the module is not in the release that it was read in.
	Notice string
}

// Write spells a module that was read with this origin for a release, or fails with
// each operation that the release cannot express. If target is zero, it chooses the
// part's own release where that is possible, and the current one otherwise.
// With generic, no custom form will be used. The module is of no further use.
func (o *Origin) Write(module *ir.Op, target Release, generic bool) (Output, error) {
	if target == Next {
		return o.writeNext(module, generic)
	}
	if cmp.Or(target, Current) == Current && o.latest == Current && o.keeper == nil {
		return Output{Module: module, Release: Current}, nil
	}
	if target != 0 {
		return o.write(module, target, target, generic)
	}
	why := fmt.Sprintf("the input mixes the syntax of LLVM %d and %d", o.latest, o.earliest)
	// A snapshot lies between two releases, and is written for the first that can express it.
	mixes := o.earliest > o.latest+1
	for own := o.latest; own <= max(o.latest, o.earliest) && !mixes; own++ {
		// A write that fails spoils its module. That is rare, so a module that can be read again is not copied first.
		expendable := module
		if o.again == nil {
			expendable = clone(module)
		}
		out, err := o.write(expendable, own, min(o.earliest, own), generic)
		if err == nil {
			return out, nil
		}
		if why = diag.List(err)[0].Message; o.again != nil {
			o, module = o.again()
		}
	}
	// What the current release cannot express either stays as it is: only an upgrade refuses it.
	// But a mixture that breaks a current rule would be read by no release.
	out, err := o.write(module, Current, Current, generic)
	if err != nil && mixes && o.leftovers == nil {
		return out, err
	}
	out.Notice = fmt.Sprintf("writing LLVM %d syntax, since %s", Current, why)
	return out, nil
}

// Releases returns the release that Write chooses for a module by itself, and the oldest that has the same spellings.
// A module that the current release accepts is not compared with the older ones, so there the two are the same.
func (o *Origin) Releases(module *ir.Op) (oldest, own Release) {
	out, _ := o.Write(clone(module), 0, false) // which names the release even if it fails
	if out.Release == Current {
		return Current, Current
	}
	return min(o.earliest, out.Release), out.Release
}

// writer downgrades a module in place.
type writer struct {
	*Origin
	change.Form
	// plainest is the oldest release that is to read the result, where optional changes leave a choice.
	plainest Release
	generic  bool
	defs     map[defKey]*ir.OpDef
	made     []*ir.Op // by changes, and still to be downgraded themselves
	keepers  []*ir.Op
	faults   []error
}

func (o *Origin) write(module *ir.Op, target, plainest Release, generic bool) (Output, error) {
	w := writer{
		Origin: o.afterRetrying(module), Form: change.Form{Editor: &change.Editor{Target: target}},
		plainest: plainest, generic: generic, defs: map[defKey]*ir.OpDef{},
	}
	if target > o.checkedAs {
		tosahistory.Repair(w.Editor, module)
	}
	w.check(module)
	if w.faults == nil && target < Current {
		w.downgrade(module)
	} else {
		w.restoreConstants()
		w.Sweep()
	}
	out := Output{Module: module, Release: target, Converted: true, NoProperties: plainest < change.PropertiesRelease}
	return out, errors.Join(w.faults...)
}

// check holds the module to the requirements of the target, and finds its keepers.
func (w *writer) check(module *ir.Op) {
	for op := range module.Nested() {
		if op.Def == w.keeper {
			w.keepers = append(w.keepers, op)
		} else if def := w.setAside[op.Def]; def != nil {
			op.Redefine(def)
		} else if left, ok := w.leftovers[op.Def]; ok && left.at.Since <= w.Target {
			w.refuse(op, left.reason)
		}
	}
	if w.Target <= w.checkedAs {
		return
	}
	for _, fault := range diag.List(ir.Verify(module, waiverOf(w.Target))) {
		w.faults = append(w.faults, fault.Notef(diag.NoPos, "LLVM %d allowed this, and LLVM %d has no equal for it", w.checkedAs, w.Target))
	}
}

func (w *writer) refuse(op *ir.Op, reason error) {
	w.faults = append(w.faults, op.Errorf("cannot be written for LLVM %d: %s", w.Target, reason))
}
