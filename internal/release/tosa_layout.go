package release

import (
	"tosa-opt/internal/ir"
)

// shapeOperands is the change of an operation with one operand, whose arrays became shapes behind it.
func shapeOperands(op string, names ...string) change {
	return change{
		ops: []string{op},
		spelled: func(f *form) era {
			inAttrs := len(f.operands) == 1
			for _, name := range names {
				inAttrs = inAttrs && f.attr(name) != nil && ir.DenseI64Array.Holds(f.attr(name))
			}
			return eraOf(inAttrs, len(f.operands) > 1)
		},
		upgrade: infallible(func(f *form) {
			for _, name := range names {
				f.operands = append(f.operands, f.shape(f.take(name).Ints()...))
			}
		}),
		downgrade: func(f *form) error {
			for i, name := range names {
				sizes, ok := constantInts(f.operands[1+i])
				if !ok {
					return notConstant(name)
				}
				f.set(name, ir.Array(ir.I64, sizes))
			}
			f.operands = f.operands[:1]
			return nil
		},
	}
}

// permsAttribute: the permutation was an operand. Where there are both, the attribute meant nothing.
var permsAttribute = change{
	ops:     []string{"tosa.transpose"},
	spelled: func(f *form) era { return eraOf(len(f.operands) == 2, f.attr("perms") != nil) },
	upgrade: func(f *form) error {
		perms, ok := constantInts(f.operands[1])
		if !ok || !fits(ir.I32, perms...) {
			return notConstant("perms")
		}
		f.set("perms", ir.Array(ir.I32, perms))
		f.operands = f.operands[:1]
		return nil
	},
	downgrade: infallible(func(f *form) { f.operands = append(f.operands, f.vector(ir.I32, f.take("perms").Ints()...)) }),
}
