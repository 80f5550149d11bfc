package release

import (
	"cmp"
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
	"tosa-opt/internal/release/corehistory"
	"tosa-opt/internal/release/tosahistory"
)

// downgrade leaves the constants for last, since the others read them and make them dead.
func (w *writer) downgrade(module *ir.Op) {
	w.OnInsert = func(op *ir.Op) { w.made = append(w.made, op) }
	for _, op := range everyOp(module) {
		for _, constant := range w.formerOperandsOf(op) {
			w.Offer(constant)
		}
		w.made = append(w.made[:0], op)
		for i := 0; i < len(w.made); i++ {
			op = w.made[i]
			if (op == module || op.Block() != nil) && !op.Has(ir.Constant|ir.Unregistered) {
				w.downgradeOne(op)
			}
		}
	}
	w.Sweep()
	if w.errors != nil {
		return
	}
	for op := range module.Nested() {
		if op.Has(ir.Constant) {
			w.downgradeOne(op)
		}
	}
}

func (w *writer) downgradeOne(op *ir.Op) {
	f, left := &w.Form, w.leftovers[op.Def]
	f.Load(op)
	f.Spelling = ir.CustomForm
	if w.generic || op.Def.Syntax == nil {
		f.Spelling = ir.GenericForm
	}
	for c := range historyAfter(w.plainest).backwards(f) {
		if c.Adopt != nil && c.Since <= w.Target && !w.generic {
			c.Adopt(f)
		}
		neverMade := left.at != nil && c.Order >= left.at.Order && !c.Optional
		if neverMade || !w.undoes(c) || c.EraOf(f) != change.Newer {
			continue
		}
		if err := c.Downgrade(f); err != nil {
			w.refuse(op, err)
			return
		}
		w.showsAge = w.showsAge || c.Since <= Default && !c.Optional && w.readsAsOlder(c)
	}
	if err := cmp.Or(tosahistory.CheckLimits(w.Target, f), corehistory.CheckTypes(w.Target, op)); err != nil {
		w.refuse(op, err)
	}
	if def := w.describe(f); def != op.Def || w.generic || len(f.Edited) > 0 || !f.HasOperandsOfOp() {
		f.Commit(def)
	}
}

// readsAsOlder reports whether a reader would see that the form is from before a change that was just undone.
func (w *writer) readsAsOlder(c *change.Change) bool {
	return c.EraOf(&w.Form) == change.Older || w.Syntax != nil && w.Syntax != change.GenericForm && !w.generic
}

func (w *writer) formerOperandsOf(op *ir.Op) (constants []*ir.Value) {
	for _, pos := range w.formerOperands[op.Loc.Pos] {
		if constant := w.constantAt[pos]; constant != nil {
			constants = append(constants, constant)
		}
	}
	return constants
}

func (w *writer) undoes(c *change.Change) bool {
	return c.Since > w.Target || c.Optional && c.Since > w.plainest
}

// defKey tells apart the definitions that the writer makes.
type defKey struct {
	current     *ir.OpDef
	name, slots string
	syntax      ir.Syntax
}

// describe returns a definition that prints f. The slots of the current one
// stay in place for its custom form, and the attributes that changes made follow.
func (w *writer) describe(f *change.Form) *ir.OpDef {
	key := defKey{current: f.Op.Def, name: f.Name, syntax: f.Syntax}
	if !w.generic {
		key.name = strings.TrimPrefix(f.Name, corehistory.StandardDialect+".")
	}
	// An operation prints all its own attributes as properties or none, and a leftover no longer knows
	// which are its own.
	if w.leftovers[f.Op.Def].at == nil {
		key.slots = strings.Join(f.Edited, " ")
	}
	if key == (defKey{current: f.Op.Def, name: f.Op.Name()}) {
		return f.Op.Def
	}
	if w.defs[key] == nil {
		def := *f.Op.Def
		def.Name, def.Attrs, def.ArgName = key.name, slices.Clone(def.Attrs), nil
		if f.Syntax == change.GenericForm {
			def.Syntax = nil
		} else if f.Syntax != nil {
			def.Syntax = f.Syntax
		}
		for name := range strings.FieldsSeq(key.slots) {
			if slot := def.AttrSlot(name); slot >= 0 {
				def.Attrs[slot].Bare = false
			} else {
				def.Attrs = append(def.Attrs, ir.AttrSlot{Name: name})
			}
		}
		w.defs[key] = ir.Describe(def)
		if def.Name == f.Op.Name() { // its form may look it up in the tables of its dialect
			w.defs[key].ID = f.Op.Def.ID
		}
	}
	return w.defs[key]
}
