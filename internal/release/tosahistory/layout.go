package tosahistory

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

// shapeOperands is the change of an operation with one operand, whose arrays became shapes after it.
func shapeOperands(op string, names ...string) change.Change {
	return change.Change{
		Ops: []string{op},
		Spelled: func(f *change.Form) change.Era {
			inAttrs := len(f.Operands) == 1
			for _, name := range names {
				inAttrs = inAttrs && f.Attr(name) != nil && ir.DenseI64Array.Holds(f.Attr(name))
			}
			return change.EraOf(inAttrs, len(f.Operands) > 1)
		},
		Upgrade: change.Infallible(func(f *change.Form) {
			for _, name := range names {
				f.Operands = append(f.Operands, f.Shape(f.Take(name).Ints()...))
			}
		}),
		Downgrade: func(f *change.Form) error {
			for i, name := range names {
				sizes, ok := change.ConstantInts(f.Operands[1+i])
				if !ok {
					return notConstant(name)
				}
				f.Set(name, ir.Array(ir.I64, sizes))
			}
			f.Operands = f.Operands[:1]
			return nil
		},
	}
}

// permsAttribute: the permutation was an operand. Where there are both, the attribute meant nothing.
var permsAttribute = change.Change{
	Ops:     []string{"tosa.transpose"},
	Spelled: func(f *change.Form) change.Era { return change.EraOf(len(f.Operands) == 2, f.Attr("perms") != nil) },
	Upgrade: func(f *change.Form) error {
		perms, ok := change.ConstantInts(f.Operands[1])
		if !ok || !change.Fits(ir.I32, perms...) {
			return notConstant("perms")
		}
		f.Set("perms", ir.Array(ir.I32, perms))
		f.Operands = f.Operands[:1]
		return nil
	},
	Downgrade: change.Infallible(func(f *change.Form) {
		f.Operands = append(f.Operands, f.Vector(ir.I32, f.Take("perms").Ints()...))
	}),
}
