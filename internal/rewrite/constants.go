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
type constantTable map[constantKey]*ir.Op

// reset empties the table. Clearing takes as long as the table has ever been, so a long one is dropped.
func (t *constantTable) reset() {
	const long = 256
	if len(*t) > long {
		*t = constantTable{}
	}
	clear(*t)
}

// admit merges a constant into an equal one, or else keeps it and reports true. One that is kept
// stays put if it continues the run of constants that opens its home; otherwise it goes to the very front.
func (t constantTable) admit(rw *Rewriter, op *ir.Op) bool {
	home := homeOf(op)
	key := constantKey{home, op.Def, op.Attr(0), op.Type()}
	if first := t[key]; first != nil && !IsElided(op) {
		if first.Loc != op.Loc {
			first.Loc.Attr = ir.UnknownLoc
		}
		rw.Replace(op, first.Result(0))
		return false
	}
	t[key] = op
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
