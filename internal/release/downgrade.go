package release

import (
	"slices"
	"strings"

	"tosa-opt/internal/ir"
)

// downgrade leaves the constants for last, since the others read them and make them dead.
func (w *writer) downgrade(module *ir.Op) {
	w.OnInsert = func(op *ir.Op) { w.made = append(w.made, op) }
	for _, op := range everyOp(module) {
		w.made = append(w.made, op)
		for len(w.made) > 0 {
			op, w.made = w.made[0], w.made[1:]
			if (op == module || op.Block() != nil) && !op.Has(ir.Constant|ir.Unregistered) {
				w.downgradeOne(op)
			}
		}
	}
	w.sweep()
	if w.faults != nil {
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
	f.spelling = ir.CustomForm
	if w.generic || op.Def.Syntax.Print == nil {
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
