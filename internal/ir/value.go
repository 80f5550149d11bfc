package ir

import "iter"

// Value is the result of an operation or the argument of a block.
type Value struct {
	typ      *Type
	firstUse *Use
	op       *Op    // nil for a block argument
	block    *Block // nil for a result
	index    int32
	// Mark belongs to the algorithm that is running on the enclosing function, as
	// its index into a side table. It holds whatever the last one left there.
	Mark int32
}

// Use is one operand of an operation. The uses of a value form a list, newest first.
type Use struct {
	value *Value
	owner *Op
	next  *Use
	link  **Use // the pointer that leads here
}

// SoleUser returns the operation that has the only use of v, or nil.
func (v *Value) SoleUser() *Op {
	if !v.HasOneUse() {
		return nil
	}
	return v.firstUse.owner
}

// Uses is a run of operands of one operation.
type Uses []Use

// Type returns the type of v.
func (v *Value) Type() *Type { return v.typ }

// SetType changes the type of v.
func (v *Value) SetType(t *Type) {
	if v.typ == t {
		return
	}
	v.typ = t
	if v.op != nil {
		v.op.touch()
	} else {
		v.block.Parent().touch()
	}
	v.touchUsers()
}

// Op returns the operation that defines v, or nil for a block argument.
func (v *Value) Op() *Op { return v.op }

// DefinedBy returns the operation that defines v, if it is of the given kind.
func (v *Value) DefinedBy(def *OpDef) (*Op, bool) {
	if v.op == nil || v.op.Def != def {
		return nil, false
	}
	return v.op, true
}

// Constant returns the value of v if a constant operation defines it, and otherwise nil.
func (v *Value) Constant() *Attr {
	if v.op == nil || !v.op.Has(Constant) {
		return nil
	}
	return v.op.attrList()[0]
}

// Block returns the block in which v is defined.
func (v *Value) Block() *Block {
	if v.op != nil {
		return v.op.block
	}
	return v.block
}

// Index returns the place of v among the results of its operation or the arguments of its block.
func (v *Value) Index() int { return int(v.index) }

// Loc returns where v was defined.
func (v *Value) Loc() Loc {
	if v.op != nil {
		return v.op.Loc
	}
	return v.block.argLocs[v.index]
}

// IsUsed reports whether any operation uses v.
func (v *Value) IsUsed() bool { return v.firstUse != nil }

// HasOneUse reports whether exactly one operand is v.
func (v *Value) HasOneUse() bool { return v.firstUse != nil && v.firstUse.next == nil }

// Uses yields the uses of v, newest first. The loop may change the use that it is given.
func (v *Value) Uses() iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		for use := v.firstUse; use != nil; {
			next := use.next
			if !yield(use) {
				return
			}
			use = next
		}
	}
}

// ReplaceUses makes every use of v a use of other.
func (v *Value) ReplaceUses(other *Value) {
	for v != other && v.firstUse != nil {
		v.firstUse.Set(other)
	}
}

// TakeUses is the reverse of ReplaceUses, but that it keeps their order, and puts them in front of those that v has.
func (v *Value) TakeUses(from *Value) {
	end := &from.firstUse
	for ; *end != nil; end = &(*end).next {
		(*end).value = v
		(*end).owner.touch()
	}
	*end = v.firstUse
	if *end != nil {
		(*end).link = end
	}
	v.firstUse, from.firstUse = from.firstUse, nil
	if v.firstUse != nil {
		v.firstUse.link = &v.firstUse
	}
}

// Value returns the value that is used.
func (u *Use) Value() *Value { return u.value }

// Owner returns the operation that has this operand.
func (u *Use) Owner() *Op { return u.owner }

// Index returns the place of u among the operands of its owner.
func (u *Use) Index() int {
	i := 0
	for &u.owner.Operands()[i] != u {
		i++
	}
	return i
}

// Set makes the operand a use of v.
func (u *Use) Set(v *Value) {
	u.detach()
	u.attach(v)
	u.owner.touch()
}

func (u *Use) attach(v *Value) {
	u.value, u.next, u.link = v, v.firstUse, &v.firstUse
	if u.next != nil {
		u.next.link = &u.next
	}
	v.firstUse = u
}

func (u *Use) detach() {
	if u.link == nil {
		return
	}
	*u.link = u.next
	if u.next != nil {
		u.next.link = u.link
	}
	u.link = nil
}

// Values returns the values that are used, in a new slice.
func (uses Uses) Values() []*Value {
	values := make([]*Value, len(uses))
	for i := range uses {
		values[i] = uses[i].value
	}
	return values
}

// Types returns the types of the values that are used, in a new slice.
func (uses Uses) Types() []*Type {
	list := make([]*Type, len(uses))
	for i := range uses {
		list[i] = uses[i].value.typ
	}
	return list
}

// TypesOf returns the types of values, in a new slice.
func TypesOf(values []*Value) []*Type {
	list := make([]*Type, len(values))
	for i, v := range values {
		list[i] = v.typ
	}
	return list
}

// Placeholder returns a value that nothing defines, to stand for one that is defined later.
func Placeholder(t *Type) *Value { return &Value{typ: t} }
