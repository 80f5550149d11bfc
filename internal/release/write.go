package release

import (
	"cmp"
	"errors"
	"fmt"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/printer"
)

// Output is a module that is ready for the printer and for nothing else.
type Output struct {
	Module  *ir.Op
	Options printer.Options
	// Notice, if set, says why the module is not in the release that it was read in.
	Notice string
}

// propertiesRelease is the first release that reads `<{...}>`.
const propertiesRelease Release = 17

// Write spells a module that was read with this origin for a release, or fails with
// each operation that the release cannot express. If target is zero, it chooses the
// part's own release where that is possible, and the current one otherwise.
// The module is of no further use.
func (o *Origin) Write(module *ir.Op, target Release, options printer.Options) (Output, error) {
	if cmp.Or(target, Current) == Current && o.latest == Current {
		return Output{Module: module, Options: options}, nil
	}
	if target != 0 {
		return o.write(module, target, target, options)
	}
	why := fmt.Sprintf("the input mixes the syntax of LLVM %d and %d", o.latest, o.earliest)
	// A snapshot lies between two releases, and is written for the first that can express it.
	for own := o.latest; own <= max(o.latest, o.earliest) && o.earliest <= o.latest+1; own++ {
		out, err := o.write(clone(module), own, min(o.earliest, own), options)
		if err == nil {
			return out, nil
		}
		why = diag.List(err)[0].Message
	}
	// What the current release cannot express either stays as it is: only an upgrade refuses it.
	out, _ := o.write(module, Current, Current, options)
	out.Notice = fmt.Sprintf("writing LLVM %d syntax, since %s", Current, why)
	return out, nil
}

// writer downgrades a module in place.
type writer struct {
	*Origin
	form
	// plainest is the oldest release that is to read the result, where optional changes leave a choice.
	plainest Release
	generic  bool
	defs     map[defKey]*ir.OpDef
	made     []*ir.Op // by changes, and still to be downgraded themselves
	faults   []error
}

func (o *Origin) write(module *ir.Op, target, plainest Release, options printer.Options) (Output, error) {
	w := writer{
		Origin: o.afterRetrying(module), form: form{editor: &editor{target: target}},
		plainest: plainest, generic: options.Generic, defs: map[defKey]*ir.OpDef{},
	}
	if target > o.checkedAs {
		w.repair(module)
	}
	w.check(module)
	if w.faults == nil && target < Current {
		w.downgrade(module)
	}
	options.NoProperties = plainest < propertiesRelease
	return Output{Module: module, Options: options}, errors.Join(w.faults...)
}

// check holds the module to the requirements of the target.
func (w *writer) check(module *ir.Op) {
	for op := range module.Nested() {
		if def := w.setAside[op.Def]; def != nil {
			op.Redefine(def)
		} else if left, ok := w.leftovers[op.Def]; ok && left.at.since <= w.target {
			w.refuse(op, left.reason)
		}
	}
	if w.target <= w.checkedAs {
		return
	}
	for _, fault := range diag.List(ir.Verify(module, w.target.waiver())) {
		w.faults = append(w.faults, fault.Notef(diag.NoPos, "LLVM %d allowed this, and LLVM %d has no equal for it", w.checkedAs, w.target))
	}
}

func (w *writer) refuse(op *ir.Op, reason error) {
	w.faults = append(w.faults, op.Errorf("cannot be written for LLVM %d: %s", w.target, reason))
}
