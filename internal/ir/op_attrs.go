package ir

import "slices"

// Attr returns the attribute in one of Def.Attrs, or its default, or nil.
func (op *Op) Attr(slot int) *Attr {
	if a := op.attrList()[slot]; a != nil {
		return a
	}
	return op.Def.Attrs[slot].Default
}

// HasAttr reports whether one of Def.Attrs is present.
func (op *Op) HasAttr(slot int) bool { return op.attrList()[slot] != nil }

// SetAttr sets one of Def.Attrs; nil removes it.
func (op *Op) SetAttr(slot int, a *Attr) {
	op.attrList()[slot] = a
	op.touch()
}

// Named returns an attribute by name, whether Def lists it or not; failing that its default, or nil.
func (op *Op) Named(name string) *Attr {
	if slot := op.Def.AttrSlot(name); slot >= 0 {
		return op.Attr(slot)
	}
	return op.Discardable().Get(name)
}

// SetNamed sets an attribute by name; nil removes it.
func (op *Op) SetNamed(name string, a *Attr) {
	if slot := op.Def.AttrSlot(name); slot >= 0 {
		op.SetAttr(slot, a)
	} else {
		op.SetDiscardable(op.Discardable().With(name, a))
	}
}

// Discardable returns the dictionary of the attributes that Def does not list, or nil.
func (op *Op) Discardable() *Attr {
	if op.rare == nil {
		return nil
	}
	return op.rare.discardable
}

// SetDiscardable replaces the dictionary of the attributes that Def does not list.
func (op *Op) SetDiscardable(dict *Attr) {
	if len(dict.Entries()) == 0 {
		dict = nil
	}
	if dict == op.Discardable() {
		return
	}
	if op.rare == nil {
		op.rare = &rareParts{}
	}
	op.rare.discardable = dict
	op.touch()
}

// NamedAttrs returns every attribute that is present, in a new slice.
func (op *Op) NamedAttrs() []NamedAttr {
	return slices.Concat(op.Discardable().Entries(), op.OwnAttrs())
}

// OwnAttrs is NamedAttrs without those that Def does not list.
func (op *Op) OwnAttrs() (own []NamedAttr) {
	for slot, a := range op.attrList() {
		if a != nil {
			own = append(own, NamedAttr{op.Def.Attrs[slot].Name, a})
		}
	}
	return own
}

// Redefine turns op into another kind of operation. It keeps its operands,
// results and regions, and its attributes under their names.
func (op *Op) Redefine(def *OpDef) {
	op.Rebuild(def, op.NamedAttrs())
	op.FillDefaults()
}

// Rebuild is Redefine with exactly the given attributes.
func (op *Op) Rebuild(def *OpDef, attrs []NamedAttr) {
	op.Def = def
	op.holdAttrs(slices.Grow(op.attrList()[:0], len(def.Attrs))[:len(def.Attrs)])
	clear(op.attrList())
	op.SetDiscardable(nil)
	op.setAttrs(attrs)
	op.touch()
}

// setAttrs puts each attribute in its slot, or among the discardable ones.
func (op *Op) setAttrs(all []NamedAttr) {
	others := make([]NamedAttr, 0, 4)
	for _, entry := range all {
		if slot := op.Def.AttrSlot(entry.Name); slot >= 0 {
			op.attrList()[slot] = entry.Value
		} else if entry.Value != nil {
			others = append(others, entry)
		}
	}
	if len(others) > 0 {
		op.SetDiscardable(Dict(others...))
	}
}

// FillDefaults gives the slots that must be filled, and are not, their defaults.
func (op *Op) FillDefaults() {
	for slot, a := range op.attrList() {
		if def := &op.Def.Attrs[slot]; a == nil && !def.Optional {
			op.attrList()[slot] = def.Default
		}
	}
}

// SameAttrs reports whether two operations of one kind have equal attributes.
func (op *Op) SameAttrs(other *Op) bool {
	return slices.Equal(op.attrList(), other.attrList()) && op.Discardable() == other.Discardable()
}
