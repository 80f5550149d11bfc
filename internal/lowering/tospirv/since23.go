package tospirv

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/math"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// instructionsOf23 returns those that LLVM 23 uses where 22 expands the operation, or lacks it.
// GLSL's Atan2, FClamp and Log2 are left out, since they are undefined at the origin, for NaN and at zero.
func instructionsOf23(def *ir.OpDef) []*ir.OpDef {
	switch def {
	case arith.MaxNumF:
		return []*ir.OpDef{spirv.CLFMax, spirv.GLNMax}
	case arith.MinNumF:
		return []*ir.OpDef{spirv.CLFMin, spirv.GLNMin}
	case math.Cbrt:
		return []*ir.OpDef{spirv.CLCbrt}
	case math.CopySign:
		return []*ir.OpDef{spirv.CLCopySign}
	case math.Ctlz:
		return []*ir.OpDef{spirv.CLClz}
	case math.Erfc:
		return []*ir.OpDef{spirv.CLErfc}
	case math.Exp2:
		return []*ir.OpDef{spirv.CLExp2}
	case math.IsNormal:
		return []*ir.OpDef{spirv.IsNormal}
	case math.Log10:
		return []*ir.OpDef{spirv.CLLog10}
	case math.Log2:
		return []*ir.OpDef{spirv.CLLog2}
	case math.Trunc:
		return []*ir.OpDef{spirv.CLTrunc, spirv.GLTrunc}
	default:
		return nil
	}
}

// withInstructionsOf23 prefers those instructions in a module of LLVM 23 or later, if the target has one for the
// type as it is. An emulated number keeps the expansion, which knows its true width.
func withInstructionsOf23(def *ir.OpDef, expansion recipe) recipe {
	instructions := instructionsOf23(def)
	if instructions == nil {
		return expansion
	}
	return onElements(recipes{def: func(e emitter) error {
		t := e.op.Operand(0).Type()
		for _, instruction := range instructions {
			fits := e.target.Offers(instruction) && e.operand(0).Type() == t && instruction.Operands[0].Type.Holds(t)
			if fits && tosa.IsOf23(e.op) && !isInDeviceModule(e.op) {
				return direct(instruction)(e)
			}
		}
		return expansion(e)
	}})[def]
}

// isInDeviceModule reports whether op is in a spirv.module. That is compiled for a device, and its code must not
// depend on the release of the model.
func isInDeviceModule(op *ir.Op) bool {
	for op != nil && op.Def != spirv.Module {
		op = op.Parent()
	}
	return op != nil
}
