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
	// Converted says that it was read in, or is spelled for, another release than the default one.
	Converted bool
	// NoProperties says that the release, or an older one that is to read the result too, lacks properties.
	NoProperties bool
	// BytePerBoolean says that its hex constants give each i1 a byte, not a bit.
	BytePerBoolean bool
	// Notice, if set, says why the module is not in the release that it was read in.
	Notice string
}

// Style is the form that the operations of an output are going to have.
type Style uint8

// The styles.
const (
	CustomText Style = iota
	GenericText
	// Binary is generic too, and in a file that names its release.
	Binary
)

// Write spells a module that was read with this origin for a release, or fails with
// each operation that the release cannot express. If target is zero, it chooses the
// part's own release where that is possible, and the first later one otherwise.
// The module is of no further use.
func (o *Origin) Write(module *ir.Op, target Release, style Style) (Output, error) {
	generic := style != CustomText
	wanted := cmp.Or(target, o.Release())
	if wanted == Default && o.Release() == Default && o.checkedAs == Default && firstToSpell(module) == Default {
		return Output{Module: module, Release: Default}, nil
	}
	if target != 0 && style == Binary {
		out, w := o.write(module, target, target, generic)
		return out, errors.Join(w.errors...)
	}
	if target != 0 {
		return o.writeReadable(module, target, generic)
	}
	why := fmt.Sprintf("the input mixes the syntax of LLVM %d and %d", o.latest, o.earliest)
	// A snapshot lies between two releases, and is written for the first that can express it.
	mixes := o.earliest > o.latest+1
	for own := wanted; own <= max(wanted, o.earliest) && !mixes; own++ {
		out, w := o.write(module.Copy(), own, min(o.earliest, own), generic) // a write that fails spoils its module
		if w.errors == nil {
			return out, nil
		}
		why = diag.List(w.errors[0])[0].Message
	}
	// What the fallback cannot express either stays as it is: only an upgrade refuses it.
	// But a mixture that breaks a rule of the fallback would be read by no release.
	fallback := firstToSpell(module)
	out, w := o.write(module, fallback, fallback, generic)
	if w.errors != nil && mixes && o.leftovers == nil {
		return out, errors.Join(w.errors...)
	}
	out.Notice = fmt.Sprintf("writing LLVM %d syntax, since %s", fallback, why)
	return out, nil
}

// writeReadable writes for a release so that the result reads back with no flag. A result without an
// older spelling will be taken for a later release, so it must keep the rules of that one.
func (o *Origin) writeReadable(module *ir.Op, target Release, generic bool) (Output, error) {
	takenFor := Default
	if target <= change.LastGenericRelease {
		takenFor = change.LastGenericRelease
	}
	var repaired *ir.Op
	if o.checkedAs < takenFor && target < takenFor {
		repaired = module.Copy()
	}
	out, w := o.write(module, target, target, generic)
	if w.errors != nil || w.showsAge || repaired == nil {
		return out, errors.Join(w.errors...)
	}
	w = o.newWriter(repaired, takenFor, target, generic)
	w.conform(repaired)
	for _, d := range diag.List(errors.Join(w.errors...)) {
		_ = d.Notef(diag.NoPos, "nothing in the output would show that it is for LLVM %d", target)
	}
	if w.errors == nil {
		w.Target = target
		w.downgrade(repaired)
	}
	out.Module = repaired
	return out, errors.Join(w.errors...)
}

// Releases returns the release that Write chooses for a module by itself, and the oldest that has the same spellings.
// From the default release on, a module is not compared with the older ones, so there the two are the same.
func (o *Origin) Releases(module *ir.Op) (oldest, own Release) {
	out, _ := o.Write(new(ir.Builder).Clone(module, ir.Mapping{}), 0, CustomText) // which names the release even if it fails
	if out.Release >= Default {
		return out.Release, out.Release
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
	// showsAge says that some operation has got a spelling that the default release lacks.
	showsAge bool
	// constantAt finds the formerOperands in the module that is being written, which may be a copy.
	constantAt map[diag.Pos]*ir.Value
	errors     []error
}

func (o *Origin) newWriter(module *ir.Op, target, plainest Release, generic bool) *writer {
	return &writer{
		Origin: o.afterRetrying(module), Form: change.Form{Editor: &change.Editor{Target: target}},
		plainest: plainest, generic: generic, defs: map[defKey]*ir.OpDef{}, constantAt: map[diag.Pos]*ir.Value{},
	}
}

func (o *Origin) write(module *ir.Op, target, plainest Release, generic bool) (Output, *writer) {
	if target >= Default {
		plainest = target
	}
	w := o.newWriter(module, target, plainest, generic)
	w.conform(module)
	if w.errors == nil {
		w.downgrade(module)
	}
	w.Sweep()
	return Output{
		Module: module, Release: target, Converted: true,
		NoProperties: plainest < change.PropertiesRelease, BytePerBoolean: target >= change.BytePerBooleanRelease,
	}, w
}

// conform holds the module to the requirements of the target, and repairs what it can.
func (w *writer) conform(module *ir.Op) {
	// With --verify-each=false, what the passes have made is yet to meet the waiver.
	if w.Target > w.checkedAs && (ir.Verify(module, w.excuses) != nil || w.excused.Load()) {
		tosahistory.Repair(w.Editor, module)
	}
	for op := range module.Nested() {
		if def := w.quarantined[op.Def]; def != nil {
			op.Redefine(def)
		}
		if left, ok := w.leftovers[op.Def]; ok {
			w.showsAge = true
			if left.at.Since <= w.Target {
				w.refuse(op, left.reason)
			}
		}
		if len(w.formerOperands) > 0 && op.Has(ir.Constant) && change.IsWrittenConstant(op.Result(0)) {
			w.constantAt[op.Loc.Pos] = op.Result(0)
		}
		w.Dropped = append(w.Dropped, w.formerOperandsOf(op)...)
	}
	if w.Target <= w.checkedAs {
		return
	}
	for _, d := range diag.List(ir.Verify(module, waiverOf(w.Target))) {
		d = d.Notef(diag.NoPos, "LLVM %d allowed this, and LLVM %d has no equal for it", w.checkedAs, w.Target)
		w.errors = append(w.errors, d)
	}
}

func (w *writer) refuse(op *ir.Op, reason error) {
	w.errors = append(w.errors, op.Errorf("cannot be written for LLVM %d: %s", w.Target, reason))
}
