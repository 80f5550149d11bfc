package corehistory

import (
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/tosa"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

// floatsSince gives the release that brought each of the later formats.
var floatsSince = map[string]change.Release{
	"f8E5M2": 16, "f8E4M3FN": 16,
	"f8E5M2FNUZ": 17, "f8E4M3FNUZ": 17, "f8E4M3B11FNUZ": 17, "tf32": 17,
	"f8E4M3": 19,
	"f8E3M4": 20, "f8E8M0FNU": 20, "f6E2M3FN": 20, "f6E3M2FN": 20, "f4E2M1FN": 20,
}

const subChannelsSince change.Release = 21

// CheckTypes says why release r has no word for a type that op brings into the program.
func CheckTypes(r change.Release, op *ir.Op) error {
	types := op.ResultTypes()
	if op.Def == fn.Func {
		types = signatureTypes(op)
	}
	for _, t := range types {
		switch elem := t.Elem(); {
		case r < floatStorageSince && storesFloats(elem):
			return fmt.Errorf("there was no type '%s'; --tosa-lower computes on its numbers, "+
				"but keeps the types of functions", elem)
		case elem.IsFloat() && r < floatsSince[elem.String()]:
			return fmt.Errorf("there was no type '%s'", elem)
		case elem.Kind() == ir.DialectType && r < subChannelsSince && quant.SubChannelOf(t) != nil:
			return fmt.Errorf("there were no scales for blocks, as in '%s'", t)
		}
	}
	return nil
}

// floatStorageSince brought TOSA's block-scaled types, and quantized types that store floats.
const floatStorageSince change.Release = 23

func storesFloats(t *ir.Type) bool {
	elem := t.Elem()
	return elem.Kind() == ir.DialectType && elem.Storage().IsFloat() &&
		(tosa.IsBlockScaled(elem) || quant.Is(elem) || quant.IsAny(elem))
}

// signatureTypes may be asked about a function that has not been verified.
func signatureTypes(function *ir.Op) []*ir.Type {
	signature := function.Named("function_type")
	if !signature.Is(ir.TypeAttr) {
		return nil
	}
	return slices.Concat(signature.Type().Inputs(), signature.Type().Results())
}

// RecentTypesSince returns the release after the default one that has the types which op brings into the program.
// It is zero if they are older.
func RecentTypesSince(op *ir.Op) change.Release {
	for i := range op.NumResults() {
		if storesFloats(op.Result(i).Type()) {
			return floatStorageSince
		}
	}
	if op.Def == fn.Func && slices.ContainsFunc(signatureTypes(op), storesFloats) {
		return floatStorageSince
	}
	return 0
}
