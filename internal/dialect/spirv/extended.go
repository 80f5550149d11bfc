package spirv

import "tosa-opt/internal/ir"

// The extended instructions of GLSL, for shaders.
var (
	GLAcos        = glsl("Acos", 1, shortFloats)
	GLAcosh       = glsl("Acosh", 1, shortFloats)
	GLAsin        = glsl("Asin", 1, shortFloats)
	GLAsinh       = glsl("Asinh", 1, shortFloats)
	GLAtan        = glsl("Atan", 1, shortFloats)
	GLAtanh       = glsl("Atanh", 1, shortFloats)
	GLCos         = glsl("Cos", 1, shortFloats)
	GLCosh        = glsl("Cosh", 1, shortFloats)
	GLExp         = glsl("Exp", 1, shortFloats)
	GLExp2        = glsl("Exp2", 1, shortFloats)
	GLLog         = glsl("Log", 1, shortFloats)
	GLSin         = glsl("Sin", 1, shortFloats)
	GLSinh        = glsl("Sinh", 1, shortFloats)
	GLTan         = glsl("Tan", 1, shortFloats)
	GLTanh        = glsl("Tanh", 1, shortFloats)
	GLPow         = glsl("Pow", 2, shortFloats)
	GLCeil        = glsl("Ceil", 1, floats)
	GLFAbs        = glsl("FAbs", 1, floats)
	GLFloor       = glsl("Floor", 1, floats)
	GLInverseSqrt = glsl("InverseSqrt", 1, floats)
	GLRoundEven   = glsl("RoundEven", 1, floats)
	GLSqrt        = glsl("Sqrt", 1, floats)
	GLFMax        = glsl("FMax", 2, floats)
	GLFMin        = glsl("FMin", 2, floats)
	GLNMax        = glsl("NMax", 2, floats)
	GLNMin        = glsl("NMin", 2, floats)
	GLTrunc       = glsl("Trunc", 1, floats)
	GLFma         = glsl("Fma", 3, floats)
	GLFindUMsb    = glsl("FindUMsb", 1, words)
	GLSAbs        = glsl("SAbs", 1, integers)
	GLSMax        = glsl("SMax", 2, integers)
	GLSMin        = glsl("SMin", 2, integers)
	GLUMax        = glsl("UMax", 2, integers)
	GLUMin        = glsl("UMin", 2, integers)
)

// The extended instructions of OpenCL, for kernels.
var (
	CLAcos     = openCL("acos", 1, floats)
	CLAcosh    = openCL("acosh", 1, floats)
	CLAsin     = openCL("asin", 1, floats)
	CLAsinh    = openCL("asinh", 1, floats)
	CLAtan     = openCL("atan", 1, floats)
	CLAtanh    = openCL("atanh", 1, floats)
	CLCeil     = openCL("ceil", 1, floats)
	CLCos      = openCL("cos", 1, floats)
	CLCosh     = openCL("cosh", 1, floats)
	CLErf      = openCL("erf", 1, floats)
	CLExp      = openCL("exp", 1, floats)
	CLFAbs     = openCL("fabs", 1, floats)
	CLFloor    = openCL("floor", 1, floats)
	CLLog      = openCL("log", 1, floats)
	CLRint     = openCL("rint", 1, floats)
	CLRound    = openCL("round", 1, floats)
	CLRsqrt    = openCL("rsqrt", 1, floats)
	CLSin      = openCL("sin", 1, floats)
	CLSinh     = openCL("sinh", 1, floats)
	CLSqrt     = openCL("sqrt", 1, floats)
	CLTan      = openCL("tan", 1, floats)
	CLTanh     = openCL("tanh", 1, floats)
	CLCbrt     = openCL("cbrt", 1, floats)
	CLErfc     = openCL("erfc", 1, floats)
	CLExp2     = openCL("exp2", 1, floats)
	CLLog2     = openCL("log2", 1, floats)
	CLLog10    = openCL("log10", 1, floats)
	CLTrunc    = openCL("trunc", 1, floats)
	CLClz      = openCL("clz", 1, integers)
	CLCopySign = openCL("copysign", 2, floats)
	CLAtan2    = openCL("atan2", 2, floats)
	CLFMax     = openCL("fmax", 2, floats)
	CLFMin     = openCL("fmin", 2, floats)
	CLPow      = openCL("pow", 2, floats)
	CLFma      = openCL("fma", 3, floats)
	CLSAbs     = openCL("s_abs", 1, integers)
	CLSMax     = openCL("s_max", 2, integers)
	CLSMin     = openCL("s_min", 2, integers)
	CLUMax     = openCL("u_max", 2, integers)
	CLUMin     = openCL("u_min", 2, integers)
)

func glsl(name string, count int, t *ir.TypeConstraint) *ir.OpDef {
	return needing(Shader, extended("GL."+name, count, t))
}

func openCL(name string, count int, t *ir.TypeConstraint) *ir.OpDef {
	return needing(Kernel, extended("CL."+name, count, t))
}

func extended(name string, count int, t *ir.TypeConstraint) *ir.OpDef {
	if count == 1 {
		return unary(name, t)
	}
	return uniform(name, count, t, 0)
}

// OutsideDomain tells the operands for which GLSL leaves a function of one operand undefined.
var OutsideDomain = map[*ir.OpDef]func(x float64) bool{
	GLLog:         func(x float64) bool { return x <= 0 },
	GLSqrt:        func(x float64) bool { return x < 0 },
	GLInverseSqrt: func(x float64) bool { return x <= 0 },
	GLAsin:        func(x float64) bool { return x < -1 || x > 1 },
	GLAcos:        func(x float64) bool { return x < -1 || x > 1 },
	GLAcosh:       func(x float64) bool { return x < 1 },
	GLAtanh:       func(x float64) bool { return x <= -1 || x >= 1 },
}
