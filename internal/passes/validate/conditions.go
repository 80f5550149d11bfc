package validate

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/tosa/infer"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
)

// checkConditions holds op to the specification, whichever release it was read as.
func (v *validator) checkConditions(op *ir.Op) error {
	switch op.Def {
	case tosa.Resize:
		if !op.Operand(0).Type().HasRank() || !op.Type().HasRank() {
			return op.Errorf("expect ranked input/output tensor")
		}
	case tosa.CondIf:
		if err := checkIsolated(op, "then", "else"); err != nil {
			return err
		}
	case tosa.WhileLoop:
		if err := checkIsolated(op, "cond", "body"); err != nil {
			return err
		}
	}
	if broken := v.known.Check(op, tosa.OfSpecification); broken != nil {
		return broken
	}
	return nil
}

func checkOwnConditions(root *ir.Op, _ *passes.Context) error {
	if broken := CheckConditions(root); broken != nil {
		return broken
	}
	return nil
}

// CheckConditions stops at the first operation that breaks a condition of its own release, since the sizes of
// those after it mean little.
func CheckConditions(root *ir.Op) *diag.Diagnostic {
	var known infer.Known
	for op := range root.NestedPostOrder() {
		if !tosa.Is(op) {
			continue
		}
		if broken := known.Check(op, tosa.OfItsRelease); broken != nil {
			return broken
		}
	}
	return nil
}

// checkWaived makes the checks of the verifier that an older release is spared.
func checkWaived(op *ir.Op) error {
	if op.Def != ir.Lookup(op.Name()) {
		return op.Errorf("has no equal in TOSA 1.0").Notef(diag.NoPos, "--syntax=llvm22 says why")
	}
	for _, rule := range op.Def.Rules {
		if rule.Name == tosa.RuleOf23 { // the conditions cover those
			continue
		}
		if err := rule.Check(op); err != nil {
			return err
		}
	}
	return nil
}

func checkIsolated(op *ir.Op, regionNames ...string) error {
	for i, name := range regionNames {
		if usesOuterValue(op, op.Region(i)) {
			return op.Errorf("is not conformant to the TOSA specification. It requires the '%s' region is isolated from above.", name)
		}
	}
	return nil
}

// usesOuterValue reports whether a region, or one nested in it, uses a value from outside the owner.
func usesOuterValue(owner *ir.Op, region *ir.Region) bool {
	for _, block := range region.Blocks() {
		for op := range block.Ops() {
			for i := range op.NumOperands() {
				if !owner.Contains(op.Operand(i).Block().Parent()) {
					return true
				}
			}
			if slices.ContainsFunc(op.Regions(), func(inner *ir.Region) bool { return usesOuterValue(owner, inner) }) {
				return true
			}
		}
	}
	return false
}
