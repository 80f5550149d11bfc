// Package tokernels compiles functions of linalg on tensors for Vulkan: to one spirv.module of kernels,
// and a host function that launches them.
//
// Fusion decides which tensors are stored in memory. Each of those gets a kernel, which computes its elements from
// those of other stored tensors, through all the operations in between. Memory is planned once all kernels are known.
package tokernels

import (
	"fmt"
	"strconv"
	"strings"

	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

// The passes that other packages name. ToSPIRV is Prepare and then FromLinalg.
const (
	ToSPIRV    = "tosa-to-spirv"
	Prepare    = "tosa-prepare-kernels"
	FromLinalg = "linalg-to-spirv"
	// Minimal is the pass behind --vulkan-target=minimal.
	Minimal = "vulkan-minimal-target"

	toKernels = "linalg-to-kernels"
)

var functionOption = passes.Option{
	Name: "function", Kind: passes.StringOption, Help: "Keep only the function of this name, not every public one",
}

// Passes are the passes of this package.
var Passes = passes.Catalog{
	{
		Name: ToSPIRV, InterpretsTOSA: true, Options: []passes.Option{functionOption},
		Summary: "Compile TOSA to a spirv.module of kernels, and a host function that launches them",
		Expand:  func(options passes.Options) string { return withFunction(Prepare, options) + "," + FromLinalg },
	},
	{
		Name: Prepare, InterpretsTOSA: true, Options: []passes.Option{functionOption},
		Summary: "Inline calls, and lower TOSA to linalg of static sizes",
		Expand: func(options passes.Options) string {
			const infer = "tosa-infer-shapes{fold-shape-expressions=true}"
			inFunctions := strings.Join([]string{infer, bypassCasts.Name, infer, expandScatter.Name}, ",")
			return strings.Join([]string{
				withFunction(chooseEntries.Name, options), "inline{default-pipeline=cse}", "symbol-dce",
				"func.func(" + inFunctions + ")", "tosa-lower", wrapElementwise.Name,
			}, ",")
		},
	},
	{
		Name: FromLinalg, Summary: "Make kernels of linalg, and convert their arithmetic to SPIR-V",
		Expand: func(passes.Options) string {
			return toKernels + ",spirv.module(spirv.func(convert-math-to-spirv,convert-arith-to-spirv," +
				forbidContraction.Name + "))"
		},
	},
	chooseEntries,
	bypassCasts,
	expandScatter,
	wrapElementwise,
	{
		Name: toKernels, Anchor: passes.OnModule, New: passes.Plain(compileModule),
		Summary: "Fuse and tile linalg into kernels, and plan their memory",
	},
	forbidContraction,
	{
		Name: Minimal, Anchor: passes.OnModule, New: passes.Plain(setMinimalTarget),
		Summary: "Take every optional capability out of the module's spirv.target_env",
	},
}

func withFunction(pass string, options passes.Options) string {
	if name := options.String(functionOption.Name); name != "" {
		return fmt.Sprintf("%s{%s=%s}", pass, functionOption.Name, strconv.Quote(name))
	}
	return pass
}

// MakesKernels reports whether a pass is the one that does.
func MakesKernels(pass *passes.Pass) bool { return pass.Name == toKernels }

var forbidContraction = &passes.Pass{
	Name: "spirv-forbid-contraction", Anchor: passes.OnAny, PerFunction: true,
	Summary: "Keep a driver from fusing or reordering float arithmetic",
	New: passes.Plain(func(root *ir.Op, _ *passes.Context) error {
		alone := ir.Dict(ir.With(spirv.NoContraction, ir.Unit))
		for op := range root.Nested() {
			switch {
			case op.Def != spirv.FAdd && op.Def != spirv.FSub && op.Def != spirv.FMul && op.Def != spirv.FDiv:
			case op.Discardable() == nil:
				op.SetDiscardable(alone)
			default:
				op.SetNamed(spirv.NoContraction, ir.Unit)
			}
		}
		return nil
	}),
}
