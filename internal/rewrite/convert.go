package rewrite

import (
	"errors"
	"sync"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// Legality says whether an operation may remain after a conversion.
type Legality uint8

// The verdicts of a Conversion on an operation.
const (
	Legal    Legality = iota // it is left alone
	Optional                 // it is folded or lowered if that can be done; a lowering may not leave one behind
	Illegal                  // it must be
)

// Lowering replaces one operation, with the converter standing at it. If it cannot, it
// returns the reason, and what it has made so far is erased; it must not have edited anything else.
type Lowering func(*Converter, *ir.Op) error

// Conversion lowers each operation once, in the order of the text, and then what that made.
type Conversion struct {
	Lowerings map[*ir.OpDef]Lowering
	Legality  func(*ir.Op) Legality
	// Types, if set, gives the type that stands for a type in the result, or nil if none does.
	Types func(*ir.Type) *ir.Type
	// Cast joins converted values to those that are not, where their types differ.
	Cast func(b *ir.Builder, v *ir.Value, to *ir.Type) *ir.Value
	// Skipped, if set, is told why an Optional operation was not lowered.
	Skipped func(op *ir.Op, reason error)
}

// ErrNoLowering is the reason for an operation that the conversion has no entry for.
var ErrNoLowering = errors.New("this pass has no lowering for the operation")

// Converter makes the edits of a Lowering. Replacements take effect only when the whole conversion
// ends, so a lowering sees the source program after its operands: a constant is still a constant.
type Converter struct {
	ir.Builder
	rules        *Conversion
	record       func(*ir.Op) // adds to made
	pending      []*ir.Op
	made         []*ir.Op
	replacements []replacement // indexed by the Mark of the operation
	values       []*ir.Value   // the values of all replacements
	casts        map[castKey]*ir.Value
	castOrder    []castKey
	circular     bool // the lowering that runs has replaced an operation by its own result
}

// errCircular can only arise where a use may come before its definition: in a module, or a block that never runs.
var errCircular = errors.New("its result is defined by itself")

type replacement struct {
	op    *ir.Op
	first int // the index in Converter.values of what replaces its first result
}

// idleConverters lets one function after another use the same slabs and lists.
var idleConverters = sync.Pool{New: func() any {
	c := &Converter{}
	c.record = func(op *ir.Op) { c.made = append(c.made, op) }
	return c
}}

// Apply converts what is inside root. On failure the IR is left half converted.
func (conversion *Conversion) Apply(root *ir.Op) error {
	c := idleConverters.Get().(*Converter)
	c.rules, c.OnInsert = conversion, c.record
	pending := c.pending[:0]
	if conversion.Legality(root) != Legal {
		pending = ir.Push(pending, root)
	}
	for op := range root.Nested() {
		if conversion.Legality(op) != Legal {
			pending = ir.Push(pending, op)
		}
	}
	for _, op := range pending {
		c.made = c.made[:0]
		switch reason := c.legalize(op); {
		case reason == nil:
		case conversion.Legality(op) == Illegal:
			return NotLegalized(op, reason)
		case conversion.Skipped != nil:
			conversion.Skipped(op, reason)
		}
	}
	c.commit()
	c.pending = pending
	c.replacements = c.replacements[:0]
	c.values = c.values[:0]
	c.casts = nil
	c.castOrder = nil
	idleConverters.Put(c)
	return nil
}

// NotLegalized is the error for an Illegal operation that remains: MLIR's message, which tests
// match, with the reason. A reason that is a diagnostic is one that MLIR gives too, and comes first.
func NotLegalized(op *ir.Op, reason error) error {
	failure := op.Failf("failed to legalize operation '%s' that was explicitly marked illegal", op.Name())
	if _, located := errors.AsType[*diag.Diagnostic](reason); located {
		return errors.Join(reason, failure)
	}
	return failure.Notef(diag.NoPos, "%v", reason)
}

// legalize returns the reason why an operation that is not Legal remains.
func (c *Converter) legalize(op *ir.Op) error {
	if c.rules.Legality(op) == Legal || c.isGone(op) || c.attempt(op, foldAway) == nil {
		return nil
	}
	if lower := c.rules.Lowerings[op.Def]; lower != nil {
		return c.attempt(op, lower)
	}
	return ErrNoLowering
}

func foldAway(c *Converter, op *ir.Op) error {
	for {
		replacement, folded := TryFold(&c.Builder, op)
		if replacement != nil {
			c.Replace(op, replacement)
			return nil
		}
		if !folded {
			return ErrNoLowering
		}
	}
}

// attempt lowers op and legalizes what that made, or else undoes it all.
func (c *Converter) attempt(op *ir.Op, lower Lowering) error {
	made, replaced, casts := len(c.made), len(c.replacements), len(c.castOrder)
	c.StandAt(op)
	reason := lower(c, op)
	if c.circular {
		reason, c.circular = errCircular, false
	}
	for i, end := made, len(c.made); reason == nil && i < end; i++ {
		reason = c.legalize(c.made[i])
	}
	if reason != nil {
		for _, undone := range c.made[made:] {
			undone.Erase()
		}
		c.made, c.replacements = c.made[:made], c.replacements[:replaced]
		c.undoCasts(casts)
	}
	return reason
}

// Replace has the uses of the results of op redirected to values, and op erased.
func (c *Converter) Replace(op *ir.Op, values ...*ir.Value) {
	first := len(c.values)
	for _, v := range values {
		if v != nil {
			v = c.latest(v)
			if v.Op() == op {
				c.circular = true
				return
			}
		}
		c.values = append(c.values, v)
	}
	op.Mark = int32(len(c.replacements))
	c.replacements = ir.Push(c.replacements, replacement{op, first})
}

// Made returns the operations that have been made for the one of the source that is being converted, casts aside.
func (c *Converter) Made() []*ir.Op { return c.made }

// Erase has op erased. By the end, nothing that remains may use its results.
func (c *Converter) Erase(op *ir.Op) { c.Replace(op, make([]*ir.Value, op.NumResults())...) }

func (c *Converter) isReplaced(op *ir.Op) bool {
	at := int(op.Mark)
	return at >= 0 && at < len(c.replacements) && c.replacements[at].op == op
}

// isGone reports whether op is erased, or will be.
func (c *Converter) isGone(op *ir.Op) bool {
	for ; op != nil; op = op.Parent() {
		if op.Has(ir.Isolated) {
			return c.isReplaced(op)
		}
		if c.isReplaced(op) {
			return true
		}
	}
	return true
}

// latest follows the replacements of v.
func (c *Converter) latest(v *ir.Value) *ir.Value {
	for v.Op() != nil && c.isReplaced(v.Op()) {
		next := c.values[c.replacements[v.Op().Mark].first+v.Index()]
		if next == nil {
			break
		}
		v = next
	}
	return v
}

func (c *Converter) commit() {
	c.OnInsert = nil
	for _, r := range c.replacements {
		r.op.Erase()
	}
	for _, r := range c.replacements {
		for i := range r.op.NumResults() {
			if old := r.op.Result(i); old.IsUsed() {
				old.ReplaceUses(c.castBack(c.latest(old), old.Type()))
			}
		}
	}
	c.reconcileCasts()
}
