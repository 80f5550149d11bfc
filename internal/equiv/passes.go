package equiv

import (
	"errors"
	"slices"
	"sync"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

// Watch makes a manager test every pass that changes a function, and fail it unless all are tested the same.
func Watch(manager *passes.Manager, options *Options) {
	options.sizes, options.trustsSignature = map[string]shapes{}, true
	manager.Sequential = true // a function may call one that the pass has yet to reach
	var coverages sync.Map    // by module
	manager.Observers = append(manager.Observers, func(pass *passes.Instance, op *ir.Op, ctx *passes.Context) func() error {
		stored, _ := coverages.LoadOrStore(interp.Outermost(op), &coverage{})
		covered := stored.(*coverage)
		if covered.hasEnded {
			return func() error { return nil }
		}
		snapshot := new(ir.Builder).Clone(op, ir.Mapping{})
		return func() error {
			if identical(snapshot, op, ir.Mapping{}) {
				return nil
			}
			original := slices.Collect(interp.Functions(snapshot))
			if len(original) == 1 && original[0].Op == snapshot {
				original[0].Module = op.Parent()
			}
			if pass.Foreign != nil {
				return covered.testForeign(pass.Pass.Name, original, op, *options, ctx)
			}
			covered.hasBegun = true
			return failures(Modules(original, slices.Collect(interp.Functions(op)), *options, isUntouched),
				"after pass '"+pass.Pass.Name+"'")
		}
	})
}

// Conversion tests a module against what was read back from its text for another release.
func (o *Options) Conversion(original, converted *ir.Op, where string) error {
	return failures(Modules(slices.Collect(interp.Functions(original)),
		slices.Collect(interp.Functions(converted)), *o, isUntouched), where)
}

func failures(verdicts []Verdict, where string) error {
	var all []error
	for _, v := range verdicts {
		if v.Outcome == Same {
			continue
		}
		d := withFault(v.Diagnostic(where), v.InChanged)
		if v.Divergence != nil {
			d.Notes = append(d.Notes, v.Blame(v.Divergence.Original))
		}
		all = append(all, d)
	}
	return errors.Join(all...)
}

// isUntouched reports whether a function is as it was, and uses nothing else that may not be.
func isUntouched(original, changed interp.Function) bool {
	return !usesSymbols(original) && identical(original.Op, changed.Op, ir.Mapping{})
}

func usesSymbols(f interp.Function) bool {
	for op := range f.Nested() {
		if len(op.SymbolRefs()) > 0 || op.Def == tosa.VariableRead {
			return true
		}
	}
	return false
}

// identical reports whether two operations differ in nothing but their locations. It pairs up their values in m.
func identical(a, b *ir.Op, m ir.Mapping) bool {
	pair := func(x, y *ir.Value) bool {
		m[x] = y
		return x.Type() == y.Type()
	}
	sameBlock := func(x, y *ir.Block) bool {
		return slices.EqualFunc(x.Args(), y.Args(), pair) &&
			slices.EqualFunc(slices.Collect(x.Ops()), slices.Collect(y.Ops()), func(a, b *ir.Op) bool {
				return identical(a, b, m)
			})
	}
	place := func(block *ir.Block) int { return slices.Index(block.Region().Blocks(), block) }
	return a.Name() == b.Name() && a.SameAttrs(b) && slices.EqualFunc(a.Results(), b.Results(), pair) &&
		slices.EqualFunc(a.Operands().Values(), b.Operands().Values(), func(x, y *ir.Value) bool {
			return m.Lookup(x) == y
		}) &&
		slices.EqualFunc(a.Successors(), b.Successors(), func(x, y *ir.Block) bool { return place(x) == place(y) }) &&
		slices.EqualFunc(a.Regions(), b.Regions(), func(x, y *ir.Region) bool {
			return slices.EqualFunc(x.Blocks(), y.Blocks(), sameBlock)
		})
}
