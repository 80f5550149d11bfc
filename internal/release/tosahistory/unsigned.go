package tosahistory

import (
	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

// Until LLVM 22, the numbers that went with an unsigned quantized type were signless: the
// elements of its constants, the bounds of its clamps, and its zero points.

// signlessStorage returns the type that the elements of t were stored as until then.
func signlessStorage(t *ir.Type) *ir.Type {
	if quant.Is(t) {
		return ir.Integer(t.Storage().Width(), ir.Signless)
	}
	return t.Elem()
}

// storageChange returns the era of a number's type, given the tensor that it goes
// with, and the type that it has in the other era. Only writing finds it newer.
func storageChange(f *change.Form, number, tensor *ir.Type) (change.Era, *ir.Type) {
	switch former, current := signlessStorage(tensor), tensor.Storage(); {
	case former == current || number == nil:
		return change.Either, nil
	case f.Target != 0:
		return change.EraOf(false, number.Elem() == current), former
	default:
		return change.EraOf(number.Elem() == former, false), current
	}
}

// unsignedAttr is the change to an attribute that goes with the result.
func unsignedAttr(name, op string) change.Change {
	side := func(f *change.Form) (change.Era, *ir.Type) {
		if a := f.Attr(name); a.Is(ir.IntegerAttr) || a.Is(ir.DenseAttr) || a.Is(ir.ResourceAttr) {
			return storageChange(f, a.Type(), f.TypeAt(change.Result))
		}
		return change.Either, nil
	}
	cross := change.Infallible(func(f *change.Form) {
		_, elem := side(f)
		f.Set(name, f.Attr(name).Reinterpreted(elem))
	})
	return change.Change{Ops: []string{op}, Upgrade: cross, Downgrade: cross, Spelled: func(f *change.Form) change.Era {
		spelled, _ := side(f)
		return spelled
	}}
}

// unsigned is the change to zero point i.
func (z zeroPoints) unsigned(i int) change.Change {
	side := func(f *change.Form) (change.Era, *ir.Type) {
		return storageChange(f, f.TypeAt(z.inputs+i), f.TypeAt(z.of[i]))
	}
	cross := func(f *change.Form) error {
		_, elem := side(f)
		value, err := zeroPointOf(f.Operands[z.inputs+i], z.fields[i], true)
		if err == nil {
			f.Operands[z.inputs+i] = f.Vector(elem, value)
		}
		return err
	}
	return change.Change{Ops: z.ops, Upgrade: cross, Downgrade: cross, Spelled: func(f *change.Form) change.Era {
		spelled, _ := side(f)
		return spelled
	}}
}

func unsignedStorage() []change.Change {
	changes := []change.Change{unsignedAttr("values", constant),
		unsignedAttr("min_val", clamp), unsignedAttr("max_val", clamp)}
	for _, z := range []zeroPoints{convolutionZeroPoints, matMulZeroPoints, poolZeroPoints, negateZeroPoints} {
		changes = append(changes, z.unsigned(0), z.unsigned(1))
	}
	return changes
}
