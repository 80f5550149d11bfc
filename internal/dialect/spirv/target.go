package spirv

import (
	"fmt"
	"slices"
	"strings"

	"tosa-opt/internal/ir"
)

// The capabilities and extensions that conversions ask about.
const (
	Shader         = "Shader"
	Kernel         = "Kernel"
	Int64          = "Int64"
	WrapDecoration = "SPV_KHR_no_integer_wrap_decoration"
	FloatControls  = "SPV_KHR_float_controls"

	// SignedZeroInfNanPreserve is also the name of the execution mode that the capability allows.
	SignedZeroInfNanPreserve = "SignedZeroInfNanPreserve"
)

// Target answers what a device has. Its features are its capabilities and its extensions, declared or implied.
type Target struct {
	MinorVersion int
	features     map[string]bool
	lacking      ir.OpTable[bool]
}

// TargetEnvOf returns what the nearest module that is or holds op says about its device, or nil.
func TargetEnvOf(op *ir.Op) *ir.Attr {
	for ; op != nil; op = op.Parent() {
		if env := OwnTargetEnv(op); env != nil {
			return env
		}
	}
	return nil
}

// OwnTargetEnv returns the target of a module, or of an unknown operation that may be one, such as gpu.module.
func OwnTargetEnv(op *ir.Op) *ir.Attr {
	switch {
	case op.Has(ir.HasSymbols):
		return op.Discardable().Get(TargetEnvName)
	case op.Has(ir.Unregistered) && len(op.Regions()) > 0:
		return op.FindCarried(TargetEnvName)
	default:
		return nil
	}
}

// NewTarget decodes a target environment. Without one, the target is SPIR-V 1.0 with the Shader capability.
func NewTarget(env *ir.Attr) (*Target, error) {
	t := &Target{features: map[string]bool{}}
	switch {
	case env == nil:
		t.enable(Shader)
	case env.Name() == TargetEnvName:
		triple := TargetEnvFrom(env).Triple
		t.MinorVersion = minorVersionOf(triple)
		t.enable(triple.Members()[1].Str())
	default:
		return nil, fmt.Errorf("'%s' must be a spirv::TargetEnvAttr", TargetEnvName)
	}
	for _, extensions := range absorbedExtensions[:t.MinorVersion+1] {
		t.enable(extensions)
	}
	for def, capability := range neededCapability {
		t.lacking.Set(def, !t.Has(capability))
	}
	return t, nil
}

func minorVersionOf(triple *ir.Attr) int { return slices.Index(versions, triple.Members()[0].Str()) }

func isExtension(feature string) bool { return strings.HasPrefix(feature, "SPV_") }

func (t *Target) enable(features string) {
	for name := range strings.FieldsSeq(features) {
		t.features[name] = true
		t.enable(knownCapabilities()[name])
	}
}

// Has reports whether the target has a capability or an extension.
func (t *Target) Has(feature string) bool { return t.features[feature] }

// Offers reports whether the target has a kind of instruction.
func (t *Target) Offers(def *ir.OpDef) bool { return !t.lacking.Get(def) }

// Check returns why the target cannot run an instruction, or nil if it can.
func (t *Target) Check(op *ir.Op) error {
	if !t.Offers(op.Def) {
		return Missing(op.Name(), neededCapability[op.Def])
	}
	var checked *ir.Type
	for i := range op.NumOperands() {
		if typ := op.Operand(i).Type(); typ != checked {
			if err := t.checkType(op, typ, op.Def.Operands); err != nil {
				return err
			}
			checked = typ
		}
	}
	if op.NumResults() == 0 {
		return nil
	}
	return t.checkType(op, op.Type(), op.Def.Results)
}

// checkType takes the slots of the operands or of the results; the type has to fit one of them.
func (t *Target) checkType(op *ir.Op, typ *ir.Type, slots []ir.Slot) error {
	if !slices.ContainsFunc(slots, func(slot ir.Slot) bool { return slot.Type.Holds(typ) }) {
		return fmt.Errorf("%s does not work with '%s'", op.Name(), typ)
	}
	if feature := t.Lacks(typ, ""); feature != "" {
		return Missing("'"+typ.String()+"'", feature)
	}
	return nil
}

// Missing is the error for something that needs a feature that the target lacks.
func Missing(what, feature string) error {
	kind := "capability"
	if isExtension(feature) {
		kind = "extension"
	}
	return fmt.Errorf("%s needs the %s %s, which the target lacks", what, feature, kind)
}

// Lacks returns a feature that the target would need to hold a SPIR-V type in a
// storage class, which may be empty; or "" if it needs no more.
func (t *Target) Lacks(typ *ir.Type, storage string) string {
	const longestPlainVector = 4
	switch {
	case typ.IsVector() && typ.NumElements() > longestPlainVector && !t.Has("Vector16"):
		return "Vector16"
	case typ.Kind() != ir.DialectType:
		return t.lacksForScalar(typ.Elem(), storage)
	case typ.Name() == runtimeArrayName && !t.Has(Shader):
		return Shader
	case typ.Name() == pointerName:
		storage = StorageOf(typ)
		if feature := t.firstMissing(storageClasses[storage].needs...); feature != "" {
			return feature
		}
	}
	for _, member := range typ.Params() {
		if member.Is(ir.TypeAttr) {
			if feature := t.Lacks(member.Type(), storage); feature != "" {
				return feature
			}
		}
	}
	return ""
}

// scalarNeeds says what computing with a number of each width takes, for integers and for floats.
var scalarNeeds = map[int]struct{ integer, float string }{
	8: {"Int8", ""}, 16: {"Int16", "Float16"}, 64: {"Int64", "Float64"},
}

func (t *Target) lacksForScalar(typ *ir.Type, storage string) string {
	width := typ.Width()
	switch {
	case width == 1 || width == 32:
		return ""
	case typ == ir.BF16 && !t.Has("SPV_KHR_bfloat16"):
		return "SPV_KHR_bfloat16"
	}
	// A narrow number in memory that the host shares needs access to it, and not the ability to compute with it.
	switch class := storageClasses[storage]; {
	case width == 8 && class.access8 != "":
		return t.firstMissing(class.access8, "SPV_KHR_8bit_storage")
	case width == 16 && class.access16 != "":
		return t.firstMissing(class.access16, "SPV_KHR_16bit_storage")
	case typ == ir.BF16:
		return t.firstMissing("BFloat16TypeKHR")
	case typ.IsFloat():
		return t.firstMissing(scalarNeeds[width].float)
	default:
		return t.firstMissing(scalarNeeds[width].integer)
	}
}

func (t *Target) firstMissing(features ...string) string {
	for _, feature := range features {
		if !t.Has(feature) {
			return feature
		}
	}
	return ""
}
