package validate

import (
	"slices"

	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// version1 has all that TOSA 1.0 offers.
const version1 = tosa.AllProfiles | tosa.AllExtensions&^tosa.DraftExtensions

// CheckVersion1 returns the first error of strict validation for a target with all of TOSA 1.0.
// The level is the module's, or 8k.
func CheckVersion1(module *ir.Op) error {
	described, hasTarget := tosa.TargetOf(module)
	v := validator{target: target{version1, !hasTarget || described.Level == tosa.Level8K}, strict: true}
	v.variables = map[string]*ir.Type{}
	for op := range module.NestedPostOrder() {
		if !tosa.Is(op) {
			continue
		}
		if errs := diag.List(v.check(op)); errs != nil {
			// Advice on choosing a target does not apply.
			errs[0].Notes = nil
			if hasDynamicSize(op) {
				return errs[0].Notef(diag.NoPos, "TOSA 1.0 has only static sizes: first run --tosa-input-shape")
			}
			return errs[0].Notef(diag.NoPos, "--tosa-conform knows no equal for this in TOSA 1.0")
		}
	}
	return nil
}

// BeyondVersion1 returns the first operation whose sizes or stored types no target of TOSA 1.0 takes, or nil.
func BeyondVersion1(module *ir.Op) *ir.Op {
	for op := range module.Nested() {
		if !tosa.Is(op) {
			continue
		}
		needs, supported := defaultTarget.typeNeeds(op)
		// The table lacks quantized types, which are stored as integers that it has.
		if !supported && !hasType(op, quant.Is) || needs&(tosa.Draft|tosa.DraftExtensions) != 0 || hasDynamicSize(op) {
			return op
		}
	}
	return nil
}

func hasType(op *ir.Op, wanted func(*ir.Type) bool) bool {
	return slices.ContainsFunc(append(op.Operands().Types(), op.ResultTypes()...), wanted)
}

func hasDynamicSize(op *ir.Op) bool {
	return hasType(op, func(t *ir.Type) bool { return t.IsTensor() && !t.IsStatic() })
}

// adviser names --tosa-conform at the first error of each kind that it may mend.
type adviser map[string]bool

func (given adviser) advise(op *ir.Op, err error) error {
	if remedy := remedyFor(op); remedy != "" && !given[remedy] {
		given[remedy] = true
		_ = diag.List(err)[0].Notef(diag.NoPos, "%s", remedy)
	}
	return err
}

func remedyFor(op *ir.Op) string {
	needs, supported := defaultTarget.typeNeeds(op)
	isIntegral := !hasType(op, func(t *ir.Type) bool { return t.Elem().IsFloat() })
	switch {
	case hasType(op, func(t *ir.Type) bool { return t.Elem().IsUnsigned() || quant.Is(t) }):
		return "--tosa-conform turns unsigned and quantized types into their storage"
	case len(op.Captured()) > 0:
		return "--tosa-conform isolates the regions of loops and branches"
	case hasDynamicSize(op):
		return "--tosa-conform infers the sizes that follow from those of the inputs, which --tosa-input-shape gives"
	case checkWaived(op) != nil:
		return "--tosa-conform repairs much that only an older release allowed"
	case needs&(tosa.Draft|tosa.ExtInt64|tosa.ExtShape) != 0:
		return "--tosa-conform spells much of TOSA 1.1 in TOSA 1.0, and narrows i64 where that is exact"
	case !supported && (isIntegral || op.Def == tosa.Cast):
		return "--tosa-conform gives integer operators and casts the types of the specification, where that keeps the values"
	default:
		return ""
	}
}
