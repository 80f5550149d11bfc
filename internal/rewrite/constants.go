package rewrite

import "tosa-opt/internal/ir"

// constantKey is what makes two constants the same.
type constantKey struct {
	home  *ir.Block
	def   *ir.OpDef
	value *ir.Attr
	typ   *ir.Type
}

// constantTable holds the constants that one iteration has kept so far.
type constantTable struct {
	// first has the first constant of each value. The value nearly always decides, and makes a small key.
	first  map[*ir.Attr]*ir.Op
	others map[constantKey]*ir.Op
}

// reset empties the table. Clearing takes as long as the table has ever been, so a long one is dropped.
func (t *constantTable) reset() {
	const long = 256
	if t.first == nil || len(t.first) > long {
		t.first = map[*ir.Attr]*ir.Op{}
	}
	clear(t.first)
	t.others = nil
}

// keep returns the constant that was kept for a key, which is op if there was none.
func (t *constantTable) keep(key constantKey, op *ir.Op) *ir.Op {
	first := t.first[key.value]
	if first == nil {
		t.first[key.value] = op
		return op
	}
	if key == (constantKey{first.Block(), first.Def, key.value, first.Type()}) {
		return first
	}
	if t.others == nil {
		t.others = map[constantKey]*ir.Op{}
	}
	if t.others[key] == nil {
		t.others[key] = op
	}
	return t.others[key]
}

// admit merges a constant into an equal one, or else keeps it and reports true. One that is kept
// stays put if it continues the run of constants that opens its home; otherwise it goes to the very front.
func (t *constantTable) admit(rw *Rewriter, op *ir.Op) bool {
	home := homeOf(op)
	first := t.keep(constantKey{home, op.Def, op.Attr(0), op.Type()}, op)
	if first != op && !IsElided(op) {
		if first.Loc != op.Loc {
			first.Loc.Attr = ir.UnknownLoc
		}
		rw.Replace(op, first.Result(0))
		return false
	}
	if op.Block() != home {
		op.Loc.Attr = ir.UnknownLoc
	}
	if prev := op.Prev(); op.Block() != home || prev != nil && !prev.Has(ir.Constant) {
		home.Insert(op, home.First())
	}
	return true
}

// homeOf returns the block to which a constant is hoisted.
func homeOf(op *ir.Op) *ir.Block {
	for !op.Parent().Has(ir.Isolated | ir.Unregistered) {
		op = op.Parent()
	}
	return op.Block().Region().Entry()
}

// IsElided reports whether op is a constant whose values a printer left out. Two of those look alike, but may differ.
func IsElided(op *ir.Op) bool {
	return op.Has(ir.Constant) && op.Attr(0).Is(ir.ResourceAttr) && op.Attr(0).Resource().Name == ir.Elided.Name
}
