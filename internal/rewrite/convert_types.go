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

// castBack gives the users that were not converted the type that they had.
func (c *Converter) castBack(v *ir.Value, to *ir.Type) *ir.Value {
	if c.rules.Cast == nil {
		return v
	}
	return c.cast(v, to)
}

// cast makes each cast once, right behind the definition of v, where all its users can see it.
func (c *Converter) cast(v *ir.Value, to *ir.Type) *ir.Value {
	if v.Type() == to {
		return v
	}
	key := castKey{v, to}
	if c.casts[key] == nil {
		if c.casts == nil {
			c.casts = map[castKey]*ir.Value{}
		}
		point, notify := c.MoveTo(ir.AfterValue(v)), c.OnInsert
		c.OnInsert = nil // a cast is neither legalized nor undone
		c.casts[key] = c.rules.Cast(&c.Builder, v, to)
		c.castOrder, c.OnInsert = append(c.castOrder, c.casts[key].Op()), notify
		c.MoveTo(point)
	}
	return c.casts[key]
}

func (c *Converter) eraseUnusedCasts() {
	for _, cast := range slices.Backward(c.castOrder) {
		if !cast.IsUsed() {
			cast.Erase()
		}
	}
}
