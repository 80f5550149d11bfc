package tospirv

import (
	"sync"

	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/support/diag"
)

// runner is a pass with its options. It decodes each target once, for all the functions that share it.
type runner struct {
	conversion
	emulation
	exactEdges bool

	mu       sync.Mutex
	byTarget map[*ir.Attr]*rewrite.Conversion
}

// run converts what lies in root for its target, and each module inside that has another for that one.
func (r *runner) run(root *ir.Op, ctx *passes.Context) error {
	env := spirv.TargetEnvOf(root)
	shared, err := r.rulesFor(env)
	if err != nil {
		return root.Failf("%v", err)
	}
	rules := *shared
	rules.Skipped = func(op *ir.Op, reason error) {
		if op.Def.Dialect == "math" && r.name == "math" {
			ctx.Report(diag.Advicef(op.Loc.Pos, "'%s' is not converted to SPIR-V: %v", op.Name(), reason))
		}
	}
	for _, module := range modulesWithOtherTargets(root, env) {
		if err := r.run(module, ctx); err != nil {
			return err
		}
		rules.Legality = func(op *ir.Op) rewrite.Legality {
			if spirv.TargetEnvOf(op) != env {
				return rewrite.Legal
			}
			return shared.Legality(op)
		}
	}
	if err := rules.Apply(root); err != nil || !r.onModule {
		return err
	}
	return refuseLinalg(root)
}

// modulesWithOtherTargets returns the outermost such modules in op.
func modulesWithOtherTargets(op *ir.Op, env *ir.Attr) (modules []*ir.Op) {
	if !op.Has(ir.HasSymbols | ir.Unregistered) {
		return nil
	}
	for _, inner := range passes.ChildrenOf(op) {
		if own := spirv.OwnTargetEnv(inner); own != nil && own != env {
			modules = append(modules, inner)
		} else {
			modules = append(modules, modulesWithOtherTargets(inner, env)...)
		}
	}
	return modules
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

func (r *runner) newRules(types *typeConverter) *rewrite.Conversion {
	lowerings := map[*ir.OpDef]rewrite.Lowering{}
	for _, table := range r.tables {
		for def, recipe := range table {
			lowerings[def] = withInstructionsOf23(def, recipe).forTarget(types, r.exactEdges)
		}
	}
	return &rewrite.Conversion{
		Lowerings: lowerings,
		Types:     types.convert,
		Cast:      builtin.NewCast,
		Legality: func(op *ir.Op) rewrite.Legality {
			switch dialect := op.Def.Dialect; {
			case dialect == "spirv", r.keepsCasts && op.Def == builtin.UnrealizedCast:
				return rewrite.Legal
			case r.complete && dialect == r.name:
				return rewrite.Illegal
			default:
				return rewrite.Optional
			}
		},
	}
}
