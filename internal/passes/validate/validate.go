package validate

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/tosa/infer"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
)

// validator checks the operations of one module.
type validator struct {
	target
	strict    bool
	anyTypes  bool
	known     infer.Known
	variables map[string]*ir.Type // those declared so far
}

func newValidate(options passes.Options) (passes.Run, error) {
	if err := refuseFormerOptions(options); err != nil {
		return nil, err
	}
	if options.Bool(reportOption) {
		return report, nil
	}
	return func(module *ir.Op, ctx *passes.Context) (err error) {
		v := validator{
			target: defaultTarget, strict: options.Bool(strictOption), anyTypes: options.Bool(anyTypesOption),
		}
		if described, ok := tosa.TargetOf(module); ok {
			v.target, err = newTarget(module, described)
			if err != nil {
				return err
			}
			if !v.strict && v.Features&tosa.AllProfiles != 0 {
				fmt.Fprintf(&ctx.Stderr,
					"tosa-opt: the target's profiles and extensions are not checked without --tosa-validate=%s\n",
					strictOption)
			}
		} else if options.Bool(allExtensionsOption) {
			v.Features |= tosa.AllExtensions
		}
		return v.validate(module)
	}, nil
}

// validate reports the errors of every operation, and not only those of the first.
func (v *validator) validate(module *ir.Op) error {
	v.variables = map[string]*ir.Type{}
	if err := checkSignatures(module); err != nil {
		return err
	}
	var errs []error
	advice := adviser{}
	for op := range module.NestedPostOrder() {
		if !tosa.Is(op) {
			continue
		}
		if err := v.check(op); err != nil {
			errs = append(errs, advice.advise(op, err))
		}
	}
	return errors.Join(errs...)
}

func (v *validator) check(op *ir.Op) error {
	if v.strict {
		if err := checkWaived(op); err != nil {
			return err
		}
	}
	if err := v.checkTypes(op); err != nil {
		return err
	}
	var conditions error
	if v.strict {
		conditions = v.checkConditions(op)
	}
	return errors.Join(v.checkConstants(op), v.checkLevel(op), v.checkRounding(op), v.checkVariable(op), conditions)
}

func (v *validator) checkTypes(op *ir.Op) error {
	if err := checkElementTypes(op, !v.strict && op.Def == tosa.Rescale); err != nil {
		return err
	}
	needs, supported := v.typeNeeds(op)
	if v.strict {
		if err := v.checkFeatures(op, needs); err != nil {
			return err.OfKind(diag.MissingFeature).
				Notef(diag.NoPos, "--tosa-validate=report=true prints the target that this module needs")
		}
	}
	if !supported && !v.anyTypes {
		return unsupportedTypes(op)
	}
	return nil
}

func (t target) checkFeatures(op *ir.Op, needs tosa.Features) *diag.Diagnostic {
	profiles, extensions := needs&tosa.AllProfiles, needs&tosa.AllExtensions
	if profiles != 0 && profiles&t.Features == 0 {
		return notEnabled(op, profiles, "any of ")
	}
	if !t.allows(extensions) {
		return notEnabled(op, extensions, "all of ")
	}
	for extension := range extensions.Each {
		if partners := extension.Partners(); partners&t.Features == 0 {
			return op.Errorf("illegal: requires [%s] to work with but not enabled in target", partners)
		}
	}
	if !t.allows(needs & tosa.Draft) {
		return op.Errorf("illegal: the target specification version (1.0) "+
			"is not backwards compatible with the op compliance specification version (%s)", draftName(op))
	}
	return nil
}

func notEnabled(op *ir.Op, missing tosa.Features, quantifier string) *diag.Diagnostic {
	if bits.OnesCount32(uint32(missing)) == 1 {
		quantifier = ""
	}
	return op.Errorf("illegal: requires %s[%s] but not enabled in target", quantifier, missing)
}

// variableOperand returns the first operand that is not a constant although only the dynamic extension
// allows that, or -1.
func variableOperand(op *ir.Op) int {
	for i := op.NumOperands() - tosa.OperatorOf(op.Def).Parameters; i < op.NumOperands(); i++ {
		if v := op.Operand(i); v.Constant() == nil && !tosa.IsShapeType(v.Type()) {
			return i
		}
	}
	return -1
}

func (t target) checkConstants(op *ir.Op) error {
	if i := variableOperand(op); i >= 0 && !t.allows(tosa.ExtDynamic) {
		return op.Errorf("expected compile time resolvable constant, but got variable value for operand #%d", i).
			Notef(diag.NoPos, "'%s' can vary only with the extension 'dynamic'",
				op.Def.Operands[len(op.Def.Operands)-op.NumOperands()+i].Name)
	}
	return nil
}

func roundingNeeds(op *ir.Op) tosa.Features {
	if op.Def != tosa.Rescale {
		return 0
	}
	switch (tosa.RescaleOp{Op: op}).Rounding() {
	case tosa.DoubleRound:
		return tosa.ExtDoubleRound
	case tosa.InexactRound:
		return tosa.ExtInexactRound
	default:
		return 0
	}
}

func (t target) checkRounding(op *ir.Op) error {
	if needs := roundingNeeds(op); !t.allows(needs) {
		return op.Errorf("failed attribute check: rounding_mode = %s requires extension [%s]",
			tosa.RescaleOp{Op: op}.Rounding().Body(), needs).OfKind(diag.MissingFeature)
	}
	return nil
}

// checkVariable asks for more than the verifier: a declaration that comes first, with exactly the type that is used.
func (v *validator) checkVariable(op *ir.Op) error {
	if op.Def != tosa.Variable && op.Def != tosa.VariableRead && op.Def != tosa.VariableWrite {
		return nil
	}
	name := tosa.VariableName(op)
	switch declared := v.variables[name]; {
	case op.Def == tosa.Variable && declared != nil:
		return op.Errorf("name has already been declared")
	case op.Def == tosa.Variable:
		v.variables[name] = tosa.VariableOp{Op: op}.TensorType()
	case declared == nil:
		return op.Errorf("name has not been declared")
	default:
		for role, t := range typesOf(op) {
			if t != declared {
				return op.Errorf("%s type does not equal variable type", role)
			}
		}
	}
	return nil
}

// checkSignatures refuses a graph that takes or gives a shape, as LLVM 23 does.
func checkSignatures(module *ir.Op) error {
	for _, op := range passes.ChildrenOf(module) {
		if op.Def != fn.Func || !tosa.IsOf23(op) {
			continue
		}
		const message = "Function %s types must be a tensor type to be TOSA compliant, got !tosa.shape type"
		switch signature := fn.Type(op); {
		case slices.ContainsFunc(signature.Inputs(), tosa.IsShapeType):
			return op.Errorf(message, "argument")
		case slices.ContainsFunc(signature.Results(), tosa.IsShapeType):
			return op.Errorf(message, "return")
		}
	}
	return nil
}
