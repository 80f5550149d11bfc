package rewrite

import (
	"slices"

	"tosa-opt/internal/ir"
)

type castKey struct {
	value *ir.Value
	to    *ir.Type
}

// Type returns the type that stands for t in the result, or nil if none does.
func (c *Converter) Type(t *ir.Type) *ir.Type {
	if c.rules.Types == nil {
		return t
	}
	return c.rules.Types(t)
}

// Operand returns what stands for operand i of op in the result; see Converted.
func (c *Converter) Operand(op *ir.Op, i int) *ir.Value { return c.Converted(op.Operand(i)) }

// Converted returns what has replaced v so far, cast to the converted type of v if there is one.
func (c *Converter) Converted(v *ir.Value) *ir.Value {
	if c.rules.Types == nil {
		return c.latest(v)
	}
	if to := c.rules.Types(v.Type()); to != nil {
		return c.cast(c.latest(v), to)
	}
	return c.latest(v)
}

// formerArgument holds the uses of a block argument whose type has changed, until the conversion ends.
var formerArgument = ir.Describe(ir.OpDef{Name: "rewrite.former_argument"})

// Retype gives a block argument another type. Its users see the old one, as they do the
// result of a replaced operation. This cannot be undone, so a lowering must be sure by then.
func (c *Converter) Retype(arg *ir.Value, to *ir.Type) {
	if arg.Type() == to {
		return
	}
	former := c.behind(arg, func() *ir.Value { return c.Value(formerArgument, arg.Type()) })
	arg.ReplaceUses(former)
	arg.SetType(to)
	c.Replace(former.Op(), arg)
}

// after builds right after the definition of v, where all its users can see the result, which is not legalized.
func (c *Converter) behind(v *ir.Value, build func() *ir.Value) *ir.Value {
	point, notify := c.MoveTo(ir.AfterValue(v)), c.OnInsert
	c.OnInsert = nil
	made := build()
	c.OnInsert = notify
	c.MoveTo(point)
	return made
}

// castBack gives the users that were not converted the type that they had.
func (c *Converter) castBack(v *ir.Value, to *ir.Type) *ir.Value {
	if c.rules.Cast == nil {
		return v
	}
	return c.cast(v, to)
}

// cast makes each cast once.
func (c *Converter) cast(v *ir.Value, to *ir.Type) *ir.Value {
	if v.Type() == to {
		return v
	}
	key := castKey{v, to}
	if c.casts[key] == nil {
		if c.casts == nil {
			c.casts = map[castKey]*ir.Value{}
		}
		c.casts[key] = c.behind(v, func() *ir.Value { return c.rules.Cast(&c.Builder, v, to) })
		c.castOrder = append(c.castOrder, key)
	}
	return c.casts[key]
}

// undoCasts erases all but the first casts. One that is needed again then comes where MLIR has it.
func (c *Converter) undoCasts(kept int) {
	for _, key := range c.castOrder[kept:] {
		c.casts[key].Op().Erase()
		delete(c.casts, key)
	}
	c.castOrder = c.castOrder[:kept]
}

// reconcileCasts skips each cast of this conversion that only undoes those before it, and erases the ones left unused.
func (c *Converter) reconcileCasts() {
	const longestChain = 64 // a module can hold a cycle
	for _, key := range c.castOrder {
		cast := c.casts[key]
		origin := cast.Op().Operand(0)
		for range longestChain {
			inner, ok := origin.DefinedBy(cast.Op().Def)
			if !ok || inner.NumOperands() != 1 || inner.NumResults() != 1 {
				break
			}
			origin = inner.Operand(0)
			if origin.Type() == key.to {
				cast.ReplaceUses(origin)
				break
			}
		}
	}
	// Twice, as a cast may feed one that was made before it.
	for range 2 {
		for _, key := range slices.Backward(c.castOrder) {
			if cast := c.casts[key]; !cast.IsUsed() {
				cast.Op().Erase()
			}
		}
	}
}
