// Package tospirv converts arithmetic, math, functions and branches to SPIR-V, for
// the device that the spirv.target_env of their module describes.
//
// A number type that the device lacks is emulated in 32 bits. The upper bits of an
// emulated integer are unspecified, so whatever would read them extends it first.
package tospirv

import (
	"slices"

	"tosa-opt/internal/passes"
)

// Passes are the passes of this package.
var Passes = passes.Catalog{
	conversion{
		name: "math", title: "Math", summary: "Convert math operations to the extended instructions of GLSL or OpenCL",
		tables: []recipes{mathRecipes}, hasEdges: true, keepsCasts: true,
	}.pass("math-to-spirv"),
	conversion{
		name: "arith", title: "Arith", summary: "Convert all arith operations to SPIR-V",
		tables: arithTables, hasEdges: true, options: emulationOptions, keepsCasts: true, complete: true,
	}.pass(),
	conversion{
		name: "func", title: "Func", summary: "Convert functions, calls and returns to SPIR-V",
		tables: []recipes{funcRecipes}, options: emulationOptions, onModule: true,
	}.pass(),
	conversion{
		name: "cf", title: "ControlFlow", summary: "Convert branches to SPIR-V",
		tables: []recipes{branchRecipes}, options: emulationOptions,
	}.pass(),
	conversion{
		name: "tensor", title: "Tensor",
		summary:  "Convert reads of small constant tensors to SPIR-V, with the arith and func operations around them",
		tables:   append([]recipes{tensorRecipes, funcRecipes}, arithTables...),
		hasEdges: true, options: emulationOptions, onModule: true,
	}.pass(),
	conversion{
		name: "vector", title: "Vector", summary: "Convert splats of a scalar to SPIR-V",
		tables: []recipes{vectorRecipes}, keepsCasts: true,
	}.pass(),
	reconcileCasts,
}

var arithTables = []recipes{valueRecipes, integerRecipes, floatRecipes, castRecipes}

const (
	emulateNarrowOption = "emulate-lt-32-bit-scalar-types"
	emulateFloat8Option = "emulate-unsupported-float-types"
	exactEdgesOption    = "exact-edges"
)

var emulationOptions = []passes.Option{
	{
		Name: emulateNarrowOption, Default: "true",
		Help: "Hold 8-bit and 16-bit numbers in 32 bits if the target lacks them",
	},
	{Name: emulateFloat8Option, Default: "true", Help: "Hold 8-bit floats in 8-bit integers"},
}

var exactEdges = passes.Option{
	Name: exactEdgesOption, Default: "true",
	Help: "Keep every value; false gives mlir-opt's shorter expansions, which are wrong for some inputs",
}

// conversion describes one of the passes.
type conversion struct {
	name       string // of the dialect that it converts
	title      string // of the same, as the names of mlir-opt's classes have it
	summary    string
	tables     []recipes
	options    []passes.Option
	hasEdges   bool // it takes exact-edges
	complete   bool // it fails if an operation of its dialect remains
	keepsCasts bool // it does not fold the casts that earlier passes left
	onModule   bool // it replaces functions, so it cannot work on each alone
}

func (c conversion) pass(aliases ...string) *passes.Pass {
	pass := &passes.Pass{
		Name: "convert-" + c.name + "-to-spirv", Aliases: aliases, Summary: c.summary, Options: c.options,
		Class: "Convert" + c.title + "ToSPIRVPass", Anchor: passes.OnAny, PerFunction: !c.onModule,
		New: func(options passes.Options) (passes.Run, error) {
			r := &runner{conversion: c, emulation: emulation{
				narrow: c.options == nil || options.Bool(emulateNarrowOption),
				float8: c.options == nil || options.Bool(emulateFloat8Option),
			}}
			r.exactEdges = c.hasEdges && options.Bool(exactEdgesOption)
			return r.run, nil
		},
	}
	if c.hasEdges {
		pass.Options = append(slices.Clip(c.options), exactEdges)
	}
	if c.onModule {
		pass.Anchor = passes.OnModule
	}
	return pass
}
