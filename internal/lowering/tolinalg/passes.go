// Package tolinalg lowers the TOSA operators that have no named counterpart in linalg: those
// that work element by element, reductions, lookups, resizing and the Fourier transforms.
//
// Users' FileCheck tests match what mlir-opt makes, down to the order of its constants, so
// each lowering makes the same operations in the same order wherever those are right.
package tolinalg

import (
	"errors"
	"maps"

	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/rewrite"
)

// Passes are the passes of this package.
var Passes = passes.Catalog{{
	Name:           "tosa-to-linalg",
	InterpretsTOSA: true,
	Summary:        "Lower elementwise TOSA operators, reductions, lookups, resize and FFT to linalg",
	Anchor:         passes.OnFunction,
	Options: []passes.Option{
		{
			Name: "reduce-fft-angle",
			Help: "In rfft2d, reduce index products modulo the size also up to 8x8, where that hardly matters",
		},
		{
			Name: "allow-inexact-round",
			Help: "Lower a rescale with INEXACT_ROUND as SINGLE_ROUND, which is within its tolerance",
		},
		{Name: "keep-custom", Help: "Leave tosa.custom in place"},
		{Name: "aggressive-reduce-constant", Help: "Has no effect here; see --tosa-to-linalg-pipeline"},
		{Name: "disable-tosa-decompositions", Help: "Has no effect here; see --tosa-to-linalg-pipeline"},
	},
	New: func(options passes.Options) (passes.Run, error) {
		return passes.Converting(newConversion(options)), nil
	},
}}

// lowerings has those that are not in a table of their family, as they are without options.
var lowerings = emit.Register(emit.ToLinalg, map[*ir.OpDef]rewrite.Lowering{
	tosa.AssertEqualShape:     lowerAssertion,
	tosa.Conv2DBlockScaled:    yielding(lowerBlockConvolution),
	tosa.ReshapeBlockScaled:   lowerBlockReshape,
	tosa.RowGatherBlockScaled: lowerBlockGather,
	tosa.CastFromBlockScaled:  yielding(lowerFromBlocks),
	tosa.CastToBlockScaled:    lowerToBlocks,
	tosa.FFT2D:                lowerFFT,
	tosa.Gather:               yielding(lowerGather),
	tosa.Identity:             yielding(func(_ lowerer, op *ir.Op) (*ir.Value, error) { return op.Operand(0), nil }),
	tosa.MatMulTBlockScaled:   yielding(lowerBlockProduct),
	tosa.RFFT2D:               lowerRFFT(false),
	tosa.Rescale:              yielding(lowerExactRescale),
	tosa.Resize:               yielding(lowerResizeInBlendType),
	tosa.Reverse:              yielding(lowerReverse),
	tosa.RowGather:            yielding(lowerRowGather),
	tosa.Table:                yielding(lowerTable),
	tosa.Tile:                 yielding(lowerTile),
})

var (
	errNamed  = errors.New("this operation is for --tosa-to-linalg-named, which must come first; --tosa-lower runs both")
	errCustom = errors.New("only its own back end knows what it computes: replace it with other operations, " +
		"or with a func.call; --tosa-lower=keep-custom leaves it in place")
)

func newConversion(options passes.Options) *rewrite.Conversion {
	all := maps.Clone(lowerings)
	for def, row := range formulas {
		all[def] = yielding(row.lower)
	}
	for def, row := range reductions {
		all[def] = yielding(row.lower)
	}
	for def, row := range searches {
		all[def] = yielding(row.lower)
	}
	for def := range tosa.Operators(0) {
		if emit.StageOf(def) == emit.ToNamed {
			all[def] = refusal(errNamed)
		}
	}
	all[tosa.Cast] = withBlockScaledCasts(all[tosa.Cast])
	all[tosa.Custom] = refusal(errCustom)
	all[tosa.RFFT2D] = lowerRFFT(options.Bool("reduce-fft-angle"))
	if options.Bool("allow-inexact-round") {
		all[tosa.Rescale] = yielding(lowerRescale)
	}
	keepsCustom := options.Bool("keep-custom")
	legality := func(op *ir.Op) rewrite.Legality {
		if !tosa.Is(op) || isForLaterPass(op) || keepsCustom && op.Def == tosa.Custom {
			return rewrite.Legal
		}
		return rewrite.Illegal
	}
	return &rewrite.Conversion{Lowerings: all, Types: emit.Storage, Cast: builtin.NewCast, Legality: legality}
}

func refusal(reason error) rewrite.Lowering {
	return func(*rewrite.Converter, *ir.Op) error { return reason }
}

func isForLaterPass(op *ir.Op) bool {
	stage := emit.StageOf(op.Def)
	return op.Def == tosa.Yield || op.Def == tosa.ConstShape ||
		stage != "" && stage != emit.ToLinalg && stage != emit.ToNamed
}
