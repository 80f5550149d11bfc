package equiv

import (
	mathops "tosa-opt/internal/dialect/math"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

// shaderInstructions has the functions that become one instruction of GLSL, which has a smaller domain.
var shaderInstructions = map[*ir.OpDef]*ir.OpDef{
	mathops.Log: spirv.GLLog, mathops.Sqrt: spirv.GLSqrt, mathops.Rsqrt: spirv.GLInverseSqrt,
	mathops.Asin: spirv.GLAsin, mathops.Acos: spirv.GLAcos, mathops.Acosh: spirv.GLAcosh, mathops.Atanh: spirv.GLAtanh,
}

// leavesShaderDomain reports whether the original gives one of those functions an operand for which
// its instruction promises nothing. An undefined result is then the device's, and no error of a conversion.
func (j *judge) leavesShaderDomain(args []*interp.Tensor, failure *interp.Fault) (leaves bool) {
	if !j.changed.isSPIRV || spirv.OutsideDomain[failure.Op.Def] == nil {
		return false
	}
	_, _ = j.original.call(args, interp.Hooks{Intercept: func(s *interp.Step, _ []*interp.Tensor) {
		if shaderInstructions[s.Def] != failure.Op.Def {
			return
		}
		for i := range s.In[0].Len() {
			leaves = leaves || spirv.OutsideDomain[failure.Op.Def](s.In[0].Number(i))
		}
	}})
	return leaves
}
