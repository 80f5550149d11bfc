// Package optimize holds the pass that leaves the smallest graph with the same values.
//
// Integers keep every bit. Floats may round as if sums and products were grouped in another way. Each rewrite
// looks at a bounded part of the graph and the number of rounds is bounded, so the pass takes linear time.
package optimize

import (
	"slices"

	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

const reportOption = "report"

// Passes are the passes of this package.
var Passes = passes.Catalog{{
	Name:           "tosa-optimize",
	InterpretsTOSA: true,
	Summary:        "Leave the fewest operations that compute the same values",
	Anchor:         passes.OnFunction,
	Options:        []passes.Option{{Name: reportOption, Help: "Print what each rewrite removed, as comments"}},
	New: func(options passes.Options) (passes.Run, error) {
		reports := options.Bool(reportOption)
		return func(function *ir.Op, ctx *passes.Context) error {
			optimize(function, ctx, reports)
			return nil
		}, nil
	},
}}

// rule is a rewrite. It reports whether it changed anything, and edits nothing unless it will.
type rule struct {
	// label names it in the report.
	label string
	roots []*ir.OpDef
	apply func(*optimizer, *ir.Op) bool
}

func on(roots ...*ir.OpDef) []*ir.OpDef { return roots }

// rules lists the rewrites in the order in which an operation is offered to them.
func rules() []rule {
	all := slices.Collect(tosa.Operators(0))
	broadcasting := slices.Collect(tosa.Operators(tosa.Broadcasting))
	bounding := on(tosa.Clamp, tosa.Maximum, tosa.Minimum)
	weighted := on(tosa.Conv2D, tosa.Conv3D, tosa.DepthwiseConv2D, tosa.TransposeConv2D, tosa.MatMul)
	return []rule{
		{"inferred shapes", all, (*optimizer).refineShape},
		{"equal ranks", broadcasting, (*optimizer).equalizeRanks},
		{"constant operands", all, (*optimizer).foldConstants},
		{"constant conditions", on(tosa.CondIf), (*optimizer).takeBranch},
		{"no effect", on(tosa.Identity), (*optimizer).dropIdentity},
		{"no effect", on(tosa.Add, tosa.Sub, tosa.Mul), (*optimizer).dropNeutral},
		{"no effect", on(tosa.Rescale), (*optimizer).dropUnitRescale},
		{"no effect", on(tosa.AvgPool2D, tosa.MaxPool2D), (*optimizer).dropUnitPool},
		{"no effect", on(tosa.LogicalNot, tosa.BitwiseNot, tosa.Reverse, tosa.Reciprocal), (*optimizer).dropInverses},
		{"written broadcasts", broadcasting, (*optimizer).dropBroadcast},
		{"implied bounds", bounding, (*optimizer).dropImpliedBounds},
		{"bounds in a row", bounding, (*optimizer).mergeBounds},
		{"exact casts", on(tosa.Cast), (*optimizer).mergeCasts},
		{"exact rescales", on(tosa.Rescale), (*optimizer).mergeRescales},
		{"small powers", on(tosa.Pow), (*optimizer).expandPower},
		{"negated terms", on(tosa.Add, tosa.Sub), (*optimizer).absorbNegation},
		{"means", on(tosa.Mul), (*optimizer).poolMean},
		{"scales and offsets", on(tosa.Add, tosa.Sub, tosa.Mul, tosa.Negate), (*optimizer).absorbIntoProducer},
		{"scales and offsets", on(tosa.Sub), (*optimizer).negateConvolution},
		{"scales and offsets", weighted, (*optimizer).absorbInputStep},
		{"pads, slices and tiles", on(tosa.Pad), (*optimizer).mergePads},
		{"pads, slices and tiles", on(tosa.Conv3D), (*optimizer).absorbVolumePad},
		{"pads, slices and tiles", on(tosa.Slice), (*optimizer).mergeSlices},
		{"pads, slices and tiles", on(tosa.Tile), (*optimizer).mergeTiles},
		{"pads, slices and tiles", on(tosa.Concat), (*optimizer).rejoinSlices},
		{layoutLabel, on(tosa.Reshape), (*optimizer).reshapeEarlier},
		{layoutLabel, on(tosa.Transpose), (*optimizer).reshapeLater},
		{"linalg and tensor as TOSA", on(linalg.Generic), (*optimizer).raiseGeneric},
		{"linalg and tensor as TOSA", on(tensor.InsertSlice), (*optimizer).raiseInsertions},
	}
}

const layoutLabel = "transposes and reshapes"
