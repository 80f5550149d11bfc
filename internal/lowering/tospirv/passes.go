// Package tospirv converts arithmetic, math, functions and branches to SPIR-V, for
// the device that the spirv.target_env of their module describes.
//
// A number type that the device lacks is emulated in 32 bits. The upper bits of an
// emulated integer are unspecified, so whatever would read them extends it first.
package tospirv

import (
	"slices"
	"sync"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/rewrite"
)

// Passes are the passes of this package.
var Passes = passes.Catalog{
	conversion{
		name: "math", summary: "Convert math operations to the extended instructions of GLSL or OpenCL",
		tables: []recipes{mathRecipes}, keepsCasts: true,
	}.pass("math-to-spirv"),
	conversion{
		name: "arith", summary: "Convert all arith operations to SPIR-V",
		tables: arithTables, options: emulationOptions, keepsCasts: true, complete: true,
	}.pass(),
	conversion{
		name: "func", summary: "Convert functions, calls and returns to SPIR-V",
		tables: []recipes{funcRecipes}, options: emulationOptions, onModule: true,
	}.pass(),
	conversion{
		name: "cf", summary: "Convert branches to SPIR-V",
		tables: []recipes{branchRecipes}, options: emulationOptions,
	}.pass(),
	conversion{
		name: "tensor", summary: "Convert reads of small constant tensors to SPIR-V, with the arith and func operations around them",
		tables: append([]recipes{tensorRecipes, funcRecipes}, arithTables...), options: emulationOptions, onModule: true,
	}.pass(),
	conversion{
		name: "vector", summary: "Convert splats of a scalar to SPIR-V",
		tables: []recipes{vectorRecipes}, keepsCasts: true,
	}.pass(),
	reconcileCasts,
}

var arithTables = []recipes{valueRecipes, integerRecipes, floatRecipes, castRecipes}

const (
	emulateNarrowOption = "emulate-lt-32-bit-scalar-types"
	emulateFloat8Option = "emulate-unsupported-float-types"
)

var emulationOptions = []passes.Option{
	{Name: emulateNarrowOption, Default: "true", Help: "Hold 8-bit and 16-bit numbers in 32 bits if the target lacks them"},
	{Name: emulateFloat8Option, Default: "true", Help: "Hold 8-bit floats in 8-bit integers"},
}

// conversion describes one of the passes.
type conversion struct {
	name       string // of the dialect that it converts
	summary    string
	tables     []recipes
	options    []passes.Option
	complete   bool // it fails if an operation of its dialect remains
	keepsCasts bool // it does not fold the casts that earlier passes left
	onModule   bool // it replaces functions, so it cannot work on each alone
}

func (c conversion) pass(aliases ...string) *passes.Pass {
	pass := &passes.Pass{
		Name: "convert-" + c.name + "-to-spirv", Aliases: aliases, Summary: c.summary, Options: c.options,
		Anchor: passes.OnAny, PerFunction: !c.onModule,
		New: func(options passes.Options) (passes.Run, error) {
			return (&runner{conversion: c, emulation: emulation{
				narrow: c.options == nil || options.Bool(emulateNarrowOption),
				float8: c.options == nil || options.Bool(emulateFloat8Option),
			}}).run, nil
		},
	}
	if c.onModule {
		pass.Anchor = passes.OnModule
	}
	return pass
}

// runner is a pass with its options. It decodes each target once, for all the functions that share it.
type runner struct {
	conversion
	emulation

	mu       sync.Mutex
	byTarget map[*ir.Attr]*rewrite.Conversion
}

func (r *runner) run(root *ir.Op, ctx *passes.Context) error {
	if modules := innerModules(root); modules != nil {
		for _, module := range modules {
			if err := r.run(module, ctx); err != nil {
				return err
			}
		}
		return nil
	}
	shared, err := r.rulesFor(spirv.TargetEnvOf(root))
	if err != nil {
		return root.Failf("%v", err)
	}
	rules := *shared
	rules.Skipped = func(op *ir.Op, reason error) {
		if op.Def.Dialect == "math" && r.name == "math" {
			ctx.Report(diag.Advicef(op.Loc.Pos, "'%s' is not converted to SPIR-V: %v", op.Name(), reason))
		}
	}
	return rules.Apply(root)
}

// innerModules returns what a module holds if that is only modules, each of which can have a target of its own.
func innerModules(op *ir.Op) []*ir.Op {
	if op.Def != builtin.Module {
		return nil
	}
	inner := slices.Collect(op.Body().Ops())
	if slices.ContainsFunc(inner, func(op *ir.Op) bool { return op.Def != builtin.Module }) {
		return nil
	}
	return inner
}

func (r *runner) rulesFor(env *ir.Attr) (*rewrite.Conversion, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.byTarget[env] == nil {
		target, err := spirv.NewTarget(env)
		if err != nil {
			return nil, err
		}
		if r.byTarget == nil {
			r.byTarget = map[*ir.Attr]*rewrite.Conversion{}
		}
		r.byTarget[env] = r.newRules(&typeConverter{target, r.emulation})
	}
	return r.byTarget[env], nil
}

func (c conversion) newRules(types *typeConverter) *rewrite.Conversion {
	lowerings := map[*ir.OpDef]rewrite.Lowering{}
	for _, table := range c.tables {
		for def, recipe := range table {
			lowerings[def] = recipe.forTarget(types)
		}
	}
	return &rewrite.Conversion{
		Lowerings: lowerings,
		Types:     types.convert,
		Cast:      builtin.NewCast,
		Legality: func(op *ir.Op) rewrite.Legality {
			switch dialect := op.Def.Dialect; {
			case dialect == "spirv", c.keepsCasts && op.Def == builtin.UnrealizedCast:
				return rewrite.Legal
			case c.complete && dialect == c.name:
				return rewrite.Illegal
			default:
				return rewrite.Optional
			}
		},
	}
}
