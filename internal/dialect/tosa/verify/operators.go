// Package verify gives TOSA's operators the checks that mlir-opt 22 makes as it reads, in its order and with its words.
//
// They let much pass that the specification forbids, since users' tests rely on that. The shape
// functions of package tosa hold the rest. Each check is a named rule, which an older release may waive.
package verify

import (
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// ownRules holds the rules of the operators that do not just have those of their family.
var ownRules = map[*ir.OpDef][]*ir.Rule{
	tosa.ApplyScale:          applyScaleRules,
	tosa.ArgMax:              argMaxRules,
	tosa.AvgPool2D:           avgPoolRules,
	tosa.AvgPool2DAdaptive:   append(rules(resolvableShapes), averageRules...),
	tosa.Cast:                rules(ir.SameShape),
	tosa.CastFromBlockScaled: fromBlockScaledRules,
	tosa.CastToBlockScaled:   toBlockScaledRules,
	tosa.Clamp:               clampRules,
	tosa.Concat:              concatRules,
	tosa.ConcatShape:         concatShapeRules,
	tosa.CondIf:              condIfRules,
	tosa.Const:               constRules,
	tosa.ConstShape:          constShapeRules,
	tosa.Conv2D:              convolutionRules(tosa.ImageAxes),
	tosa.Conv3D:              convolutionRules(tosa.VolumeAxes),
	tosa.DepthwiseConv2D:     convolutionRules(tosa.ImageAxes),
	tosa.Dim:                 dimRules,
	tosa.FFT2D:               fftRules,
	tosa.Gather:              gatherRules,
	tosa.MatMul:              matMulRules,
	tosa.MatMulT:             matMulRules,
	tosa.MatMulTBlockScaled:  matMulBlockScaledRules,
	tosa.MaxPool2D:           maxPoolRules,
	tosa.MaxPool2DAdaptive:   rules(resolvableShapes, keepsInputType),
	tosa.Mul:                 mulRules,
	tosa.Negate:              negateRules,
	tosa.Pad:                 padRules,
	tosa.RFFT2D:              rfftRules,
	tosa.Rescale:             rescaleRules,
	tosa.Reshape:             reshapeRules,
	tosa.Resize:              resizeRules,
	tosa.Reverse:             reverseRules,
	tosa.RowGather:           rules(keepsInputType),
	tosa.Scatter:             scatterRules,
	tosa.Select:              selectRules,
	tosa.Slice:               sliceRules,
	tosa.SliceShape:          sliceShapeRules,
	tosa.Table:               tableRules,
	tosa.Tile:                tileRules,
	tosa.Transpose:           transposeRules,
	tosa.TransposeConv2D:     transposeConvRules,
	tosa.Variable:            variableRules,
	tosa.WhileLoop:           whileRules,
}

var familyRules = map[tosa.Family][]*ir.Rule{
	tosa.Elementwise:                                      unaryRules,
	tosa.Elementwise | tosa.Broadcasting:                  binaryRules,
	tosa.Elementwise | tosa.Broadcasting | tosa.Comparing: comparisonRules,
	tosa.Reducing:                                         reductionRules,
	tosa.OnShapes:                                         shapeArithmeticRules,
}

func init() {
	for def := range tosa.Operators(0) {
		if def.Rules = ownRules[def]; def.Rules == nil {
			def.Rules = familyRules[tosa.OperatorOf(def).Family]
		}
	}
	tosa.CondIf.VerifyRegions, tosa.WhileLoop.VerifyRegions = verifyEndsInYield, verifyEndsInYield
	tosa.VariableRead.VerifySymbols, tosa.VariableWrite.VerifySymbols = verifyVariableUse, verifyVariableUse
}
