package release

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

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
	if cmp.Or(target, Current) == Current && o.Release == Current {
		return Output{Module: module, Options: options}, nil
	}
	if target != 0 {
		return o.write(module, target, target, options)
	}
	why := fmt.Sprintf("the input mixes the syntax of LLVM %d and %d", o.Release, o.earliest)
	// A snapshot lies between two releases, and is written for the first that can express it.
	for own := o.Release; own <= max(o.Release, o.earliest) && o.earliest <= o.Release+1; own++ {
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
	made     []*ir.Op
	faults   []error
}

func (o *Origin) write(module *ir.Op, target, plainest Release, options printer.Options) (Output, error) {
	w := writer{Origin: o.afterRetrying(module), form: form{editor: &editor{target: target}}, plainest: plainest, generic: options.Generic, defs: map[defKey]*ir.OpDef{}}
	if target > o.checkedAs {
		w.repair(module)
	}
	if w.check(module); w.faults == nil && target < Current {
		w.downgrade(module)
	}
	options.NoProperties = plainest < propertiesRelease
	return Output{Module: module, Options: options}, errors.Join(w.faults...)
}

// afterRetrying upgrades the leftovers that passes have given the constants or
// the sizes that they lacked, and returns the origin with those that remain.
func (o *Origin) afterRetrying(module *ir.Op) *Origin {
	if o.leftovers == nil {
		return o
	}
	retried := *o
	retried.leftovers = nil
	retried.upgrade(slices.DeleteFunc(everyOp(module), func(op *ir.Op) bool { return o.leftovers[op.Def].at == nil }))
	return &retried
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

// downgrade leaves the constants for last, since the others read them and make them dead.
func (w *writer) downgrade(module *ir.Op) {
	w.OnInsert = func(op *ir.Op) { w.made = append(w.made, op) }
	for _, op := range everyOp(module) {
		for w.made = append(w.made, op); len(w.made) > 0; {
			op, w.made = w.made[0], w.made[1:]
			if (op == module || op.Block() != nil) && !op.Has(ir.Constant|ir.Unregistered) {
				w.downgradeOne(op)
			}
		}
	}
	if w.sweep(); w.faults != nil {
		return
	}
	for op := range module.Nested() {
		if op.Has(ir.Constant) {
			w.downgradeOne(op)
		}
	}
}

func (w *writer) downgradeOne(op *ir.Op) {
	f, left := &w.form, w.leftovers[op.Def]
	f.load(op)
	if f.spelling = ir.CustomForm; w.generic || op.Def.Syntax.Print == nil {
		f.spelling = ir.GenericForm
	}
	for c := range theHistory().backwards(f) {
		neverMade := left.at != nil && c.order >= left.at.order && !c.optional
		if neverMade || !w.undoes(c) || c.eraOf(f) != newer {
			continue
		}
		if err := c.downgrade(f); err != nil {
			w.refuse(op, err)
			return
		}
	}
	if err := w.target.checkLimits(f); err != nil {
		w.refuse(op, err)
	}
	if def := w.describe(f); def != op.Def || w.generic || len(f.edited) > 0 || !f.hasOperandsOfOp() {
		f.commit(def)
	}
}

func (w *writer) undoes(c *change) bool {
	return c.since > w.target || c.optional && c.since > w.plainest
}

// defKey tells apart the definitions that the writer makes.
type defKey struct {
	current     *ir.OpDef
	name, slots string
	syntax      *ir.Syntax
}

// describe returns a definition that prints f. The slots of the current one
// stay in place for its custom form, and the attributes that changes made follow.
func (w *writer) describe(f *form) *ir.OpDef {
	key := defKey{current: f.op.Def, name: f.name, syntax: f.syntax}
	if !w.generic {
		key.name = strings.TrimPrefix(f.name, standardDialect+".")
	}
	// Properties are all or nothing, and a leftover has lost track of which are its own.
	if w.leftovers[f.op.Def].at == nil {
		key.slots = strings.Join(f.edited, " ")
	}
	if key == (defKey{current: f.op.Def, name: f.op.Name()}) {
		return f.op.Def
	}
	if w.defs[key] == nil {
		def := *f.op.Def
		def.Name, def.Attrs, def.ArgName = key.name, slices.Clone(def.Attrs), nil
		if f.syntax != nil {
			def.Syntax = *f.syntax
		}
		for name := range strings.FieldsSeq(key.slots) {
			if slot := def.AttrSlot(name); slot >= 0 {
				def.Attrs[slot].Bare = false
			} else {
				def.Attrs = append(def.Attrs, ir.AttrSlot{Name: name})
			}
		}
		w.defs[key] = ir.Describe(def)
	}
	return w.defs[key]
}
