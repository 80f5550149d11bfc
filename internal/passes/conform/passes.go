// Package conform holds the pass that turns what exporters write into TOSA 1.0 with the same values.
//
// Each repair changes only what it can prove equal. What is left in the end is found by strict validation.
package conform

import (
	"slices"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/passes/downgrade"
	"tosa-opt/internal/passes/generic"
	"tosa-opt/internal/passes/regions"
	"tosa-opt/internal/passes/retype"
	"tosa-opt/internal/passes/shapes"
	"tosa-opt/internal/passes/validate"
	"tosa-opt/internal/release"
	"tosa-opt/internal/release/change"
	"tosa-opt/internal/release/tosahistory"
	"tosa-opt/internal/support/diag"
)

// Passes are the passes of this package.
var Passes = passes.Catalog{{
	Name:           "tosa-conform",
	InterpretsTOSA: true,
	Summary:        "Make a model pass strict validation for TOSA 1.0 with the same values, or say what stands in the way",
	Anchor:         passes.OnModule,
	New:            passes.Plain(conform),
}}

const inferShapes = "tosa-infer-shapes{convert-function-boundaries=true fold-shape-expressions=true}"

func conform(module *ir.Op, ctx *passes.Context) error {
	for _, step := range []passes.Run{
		pipeline("inline{max-iterations=-1},tosa-arith-const-to-tosa-const"),
		refuseCalls,
		infallible(dropWideningCasts),
		pipeline(inferShapes + ",canonicalize"),
		infallible(dropWideningCasts),
		pipeline(inferShapes),
		infallible(repairOldRules),
		checkConditions,
		narrowIndices,
		infallible(respellOperators),
		toStorageTypes,
		infallible(widenAccumulators),
		pipeline("tosa-downgrade-1-1-to-1-0,canonicalize"),
		infallible(fitRegionsAndLists),
		requireVersion1,
	} {
		if err := step(module, ctx); err != nil {
			return err
		}
	}
	return nil
}

// pipeline returns the step that runs other passes. The module is verified only when all steps are done, since
// inference may uncover what a later step repairs.
func pipeline(text string) passes.Run {
	return func(module *ir.Op, ctx *passes.Context) error {
		p := passes.NewPipeline(slices.Concat(generic.Passes, shapes.Passes, retype.Passes, downgrade.Passes))
		if err := p.AddPipeline(text); err != nil {
			return err
		}
		manager := passes.Manager{SkipVerifier: true}
		return manager.Run(p, module, ctx)
	}
}

func infallible(step func(module *ir.Op)) passes.Run {
	return func(module *ir.Op, _ *passes.Context) error {
		step(module)
		return nil
	}
}

// refusal returns the error for an operation that stands in the way.
func refusal(op *ir.Op, reason string) *diag.Diagnostic {
	return op.Errorf("has no equal in TOSA 1.0: %s", reason)
}

func refuseCalls(module *ir.Op, _ *passes.Context) error {
	for op := range module.Nested() {
		if op.Def == fn.Call {
			return refusal(op, "the call cannot be inlined").Notef(diag.NoPos,
				"a function is not inlined if it has no body, calls itself, is marked no_inline, or holds an unknown operation")
		}
	}
	return nil
}

// dropWideningCasts lets TOSA and returns see the sizes that a cast hides.
func dropWideningCasts(module *ir.Op) {
	for op := range module.Nested() {
		if op.Def != tensor.Cast || !tensor.Refines(op.Operand(0).Type(), op.Type()) {
			continue
		}
		for use := range op.Result(0).Uses() {
			if user := use.Owner(); tosa.Is(user) || hasFreeType(user) {
				use.Set(op.Operand(0))
			}
		}
		if !op.IsUsed() {
			op.Erase()
		}
	}
}

// hasFreeType reports whether op is the one return of a function whose type may change.
func hasFreeType(op *ir.Op) bool {
	function := op.Parent()
	return op.Def == fn.Return && len(function.Region(0).Blocks()) == 1 && !function.MustKeepType(function.SymbolName())
}

// repairOldRules does now what writing the module for a release with TOSA 1.0 would do.
func repairOldRules(module *ir.Op) {
	tosahistory.Repair(&change.Editor{Target: release.Default}, module)
}

// checkConditions refuses an operation that has no meaning, since the later repairs rely on valid types.
func checkConditions(module *ir.Op, _ *passes.Context) error {
	if broken := validate.CheckConditions(module); broken != nil {
		return broken
	}
	return nil
}

// fitRegionsAndLists comes last, since canonicalization hoists constants and merges concats.
func fitRegionsAndLists(module *ir.Op) {
	for _, op := range regions.ControlFlow(module) {
		regions.Isolate(op)
	}
	regions.SplitLongConcats(module)
}

// requireVersion1 fails at the first operation that is still not TOSA 1.0. Validation passes over other dialects,
// so the first of those gets a warning.
func requireVersion1(module *ir.Op, ctx *passes.Context) error {
	if target, ok := tosa.TargetOf(module); ok && target.Version != tosa.Version10 {
		target.Version = tosa.Version10
		target.Extensions = (tosa.FeaturesNamed(target.Extensions...) &^ tosa.DraftExtensions).Names()
		module.SetNamed(tosa.TargetAttrName, target.Attr())
	}
	if err := validate.CheckVersion1(module); err != nil {
		return err
	}
	for op := range module.Nested() {
		if !tosa.Is(op) && !op.Has(ir.Isolated) && op.Def != fn.Return {
			ctx.Report(diag.Advicef(op.Loc.Pos, "'%s' is not TOSA, and stays in the model", op.Name()))
			break
		}
	}
	return nil
}
