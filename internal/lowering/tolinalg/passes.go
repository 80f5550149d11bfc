// Package tolinalg lowers the TOSA operators that have no named counterpart in linalg: those
// that work element by element, reductions, lookups, resizing and the Fourier transforms.
//
// Users' FileCheck tests match what mlir-opt makes, down to the order of its constants, so
// each lowering makes the same operations in the same order wherever those are right.
package tolinalg

import (
	"errors"

	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/rewrite"
)

// Passes are the passes of this package.
var Passes = passes.Catalog{{
	Name:    "tosa-to-linalg",
	Summary: "Lower elementwise TOSA operators, reductions, lookups, resize and FFT to linalg",
	Anchor:  passes.OnFunction,
	Options: []passes.Option{
		{Name: "reduce-fft-angle", Help: "In rfft2d, reduce index products modulo the size also up to 8x8, where that hardly matters"},
		{Name: "allow-inexact-round", Help: "Lower a rescale with INEXACT_ROUND as SINGLE_ROUND, which is within its tolerance"},
		{Name: "keep-custom", Help: "Leave tosa.custom in place"},
		{Name: "aggressive-reduce-constant", Help: "Has no effect here; see --tosa-to-linalg-pipeline"},
		{Name: "disable-tosa-decompositions", Help: "Has no effect here; see --tosa-to-linalg-pipeline"},
	},
	New: func(options passes.Options) (passes.Run, error) {
		return passes.Converting(newConversion(options)), nil
	},
}}

func newConversion(options passes.Options) *rewrite.Conversion {
	rescale := lowerExactRescale
	if options.Bool("allow-inexact-round") {
		rescale = lowerRescale
	}
	lowerings := map[*ir.OpDef]rewrite.Lowering{
		tosa.ArgMax:   yielding(lowerArgMax),
		tosa.FFT2D:    lowerFFT,
		tosa.Gather:   yielding(lowerGather),
		tosa.Identity: yielding(func(_ lowerer, op *ir.Op) (*ir.Value, error) { return op.Operand(0), nil }),
		tosa.RFFT2D:   lowerRFFT(options.Bool("reduce-fft-angle")),
		tosa.Rescale:  yielding(rescale),
		tosa.Resize:   yielding(lowerResize),
		tosa.Reverse:  yielding(lowerReverse),
		tosa.Table:    yielding(lowerTable),
		tosa.Tile:     yielding(lowerTile),

		tosa.CastFromBlockScaled: yielding(lowerFromBlocks),
		tosa.CastToBlockScaled:   lowerToBlocks,
		tosa.MatMulTBlockScaled:  yielding(lowerBlockProduct),
		tosa.RowGather:           yielding(lowerRowGather),
	}
	for def, row := range formulas {
		lowerings[def] = yielding(row.lower)
	}
	for def, row := range reductions {
		lowerings[def] = yielding(row.lower)
	}
	for _, refusal := range refusals {
		for _, def := range refusal.defs {
			lowerings[def] = func(*rewrite.Converter, *ir.Op) error { return errors.New(refusal.reason) }
		}
	}
	keepsCustom := options.Bool("keep-custom")
	return &rewrite.Conversion{Lowerings: lowerings, Types: emit.Storage, Cast: builtin.NewCast, Legality: func(op *ir.Op) rewrite.Legality {
		if keepsCustom && op.Def == tosa.Custom {
			return rewrite.Legal
		}
		return legality(op)
	}}
}

// refusals says why an operation that neither this pass nor a later one lowers is still there.
var refusals = []struct {
	reason string
	defs   []*ir.OpDef
}{
	{"this operation is for --tosa-to-linalg-named, which must come first; --tosa-lower runs both", []*ir.OpDef{
		tosa.AvgPool2D, tosa.Conv2D, tosa.Conv3D, tosa.DepthwiseConv2D, tosa.MatMul, tosa.MaxPool2D, tosa.Transpose, tosa.TransposeConv2D,
		tosa.AvgPool2DAdaptive, tosa.MatMulT, tosa.MaxPool2DAdaptive,
	}},
	{"only its own back end knows what it computes: replace it with other operations, or with a func.call; --tosa-lower=keep-custom leaves it in place", []*ir.OpDef{tosa.Custom}},
}

// legality leaves what the passes after this one lower, and the shapes that they read.
func legality(op *ir.Op) rewrite.Legality {
	if !tosa.Is(op) || op.NumResults() == 1 && tosa.IsShapeType(op.Type()) {
		return rewrite.Legal
	}
	switch op.Def {
	case tosa.Const, tosa.ApplyScale, tosa.Concat, tosa.Pad, tosa.Reshape, tosa.Slice, tosa.CondIf, tosa.WhileLoop, tosa.Yield,
		tosa.Scatter, tosa.Variable, tosa.VariableRead, tosa.VariableWrite:
		return rewrite.Legal
	default:
		return rewrite.Illegal
	}
}
