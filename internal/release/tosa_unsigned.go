package release

import (
	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/ir"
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
func storageChange(f *form, number, tensor *ir.Type) (era, *ir.Type) {
	switch former, current := signlessStorage(tensor), tensor.Storage(); {
	case former == current || number == nil:
		return either, nil
	case f.target != 0:
		return eraOf(false, number.Elem() == current), former
	default:
		return eraOf(number.Elem() == former, false), current
	}
}

// unsignedAttr is the change to an attribute that goes with the result.
func unsignedAttr(name, op string) change {
	side := func(f *form) (era, *ir.Type) {
		if a := f.attr(name); a.Is(ir.IntegerAttr) || a.Is(ir.DenseAttr) || a.Is(ir.ResourceAttr) {
			return storageChange(f, a.Type(), f.typeAt(result))
		}
		return either, nil
	}
	cross := infallible(func(f *form) {
		_, elem := side(f)
		f.set(name, f.attr(name).Reinterpreted(elem))
	})
	return change{ops: []string{op}, upgrade: cross, downgrade: cross, spelled: func(f *form) era {
		spelled, _ := side(f)
		return spelled
	}}
}

// unsigned is the change to zero point i.
func (z zeroPoints) unsigned(i int) change {
	side := func(f *form) (era, *ir.Type) { return storageChange(f, f.typeAt(z.inputs+i), f.typeAt(z.of[i])) }
	cross := func(f *form) error {
		_, elem := side(f)
		value, err := zeroPointOf(f.operands[z.inputs+i], z.fields[i], true)
		if err == nil {
			f.operands[z.inputs+i] = f.vector(elem, value)
		}
		return err
	}
	return change{ops: z.ops, upgrade: cross, downgrade: cross, spelled: func(f *form) era {
		spelled, _ := side(f)
		return spelled
	}}
}

func unsignedStorage() []change {
	changes := []change{unsignedAttr("values", constant), unsignedAttr("min_val", clamp), unsignedAttr("max_val", clamp)}
	for _, z := range []zeroPoints{convolutionZeroPoints, matMulZeroPoints, poolZeroPoints, negateZeroPoints} {
		changes = append(changes, z.unsigned(0), z.unsigned(1))
	}
	return changes
}
