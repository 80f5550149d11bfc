package tosahistory

import (
	"encoding/hex"
	"errors"
	"fmt"
	"strings"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

const (
	lowerAdvice   = "--tosa-lower replaces it"
	rewriteAdvice = "--tosa-downgrade-1-1-to-1-0 rewrites it where TOSA 1.0 has an equal, and " + lowerAdvice
)

// downgradeAdvice has the operators of the draft that may stay TOSA on their way to LLVM 22.
var downgradeAdvice = map[*ir.OpDef]string{
	tosa.MatMulT: rewriteAdvice, tosa.RowGather: rewriteAdvice, tosa.AssertEqualShape: rewriteAdvice,
	tosa.AvgPool2DAdaptive: rewriteAdvice, tosa.MaxPool2DAdaptive: rewriteAdvice,
}

// changesOf23 returns what LLVM 23 took over from the draft of TOSA 1.1, new operators aside.
func changesOf23() []change.Change {
	return change.In(23,
		change.Change{
			Ops: convolutions, Spelled: onlyNewer(sumsAsInDraft), Shows: isOnFloats,
			Downgrade: change.Refuse("its element types and its accumulator did not go together; " + lowerAdvice),
		},
		change.Change{
			Ops: []string{tosa.ApplyScale.Name}, Spelled: onlyNewer(scalesVectorOfRank0), Shows: isOnVectors,
			Downgrade: change.Refuse("it took no vector of rank 0; --tosa-to-arith=include-apply-rescale replaces it"),
		},
		change.Change{
			Ops: []string{"builtin.module"}, Downgrade: refuseExtensions,
			Spelled: onlyNewer(func(f *change.Form) bool { return extensionsOf23(f) != 0 }),
		},
		change.Change{Ops: []string{"tosa.*"}, Spelled: onlyNewer(hasTypeFirstValues), Downgrade: spellAsHex},
	)
}

func onlyNewer(isNewer func(*change.Form) bool) func(*change.Form) change.Era {
	return func(f *change.Form) change.Era { return change.EraOf(false, isNewer(f)) }
}

func isOnFloats(op *ir.Op) bool  { return op.NumResults() == 1 && op.Type().Elem().IsFloat() }
func isOnVectors(op *ir.Op) bool { return op.NumResults() == 1 && op.Type().IsVector() }

func scalesVectorOfRank0(f *change.Form) bool { return isOnVectors(f.Op) && f.Op.Type().Rank() == 0 }

// sumsAsInDraft may be asked about a convolution that is ill-formed, or that is still to be upgraded.
func sumsAsInDraft(f *change.Form) bool {
	op := f.Op
	return isOnFloats(op) && op.Def == ir.Lookup(f.Name) && op.NumOperands() == len(op.Def.Operands) &&
		op.Named("acc_type").Is(ir.TypeAttr) && tosa.Convolution{Op: op}.HasTypesOf23()
}

func extensionsOf23(f *change.Form) tosa.Features {
	if f.Attr(tosa.TargetAttrName) == nil {
		return 0
	}
	target, _ := tosa.TargetOf(f.Op)
	return tosa.FeaturesNamed(target.Extensions...) & tosa.ExtensionsOf23
}

func refuseExtensions(f *change.Form) error {
	return fmt.Errorf("a target could not have the extensions %s; --tosa-attach-target gives it another",
		extensionsOf23(f))
}

func hasTypeFirstValues(f *change.Form) bool { return f.Attr("values").StoredElements() != nil }

// spellAsHex writes a constant of MXInt8 as the string of its bytes.
func spellAsHex(f *change.Form) error {
	values := f.Attr("values")
	if values.Type().Elem() != tosa.MXInt8 {
		return errors.New("there were no constants of its type; " + lowerAdvice)
	}
	digits := strings.ToUpper(hex.EncodeToString(values.StoredElements().Elements().Bytes()))
	f.Set("values", ir.Verbatim(`dense<"0x`+digits+`">`, values.Type()))
	return nil
}
