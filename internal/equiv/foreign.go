package equiv

import (
	"slices"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
)

// coverage says how much of its pipeline has been tested on one module.
type coverage struct {
	// hasBegun is set once a pass that changed something has been tested.
	hasBegun bool
	// hasEnded is set once another tool has left the dialects that can be run.
	hasEnded bool
}

// testForeign tests a pass of another tool. Most of its pipelines end in a dialect that cannot be run. That is
// no error if the way there has been tested, but the user is told.
func (c *coverage) testForeign(
	pass string, original []interp.Function, module *ir.Op, options Options, ctx *passes.Context,
) error {
	// Such a tool may specialize a private function for its callers, through which it is tested.
	if slices.ContainsFunc(original, interp.Function.IsPublic) {
		original = slices.DeleteFunc(original, func(f interp.Function) bool { return !f.IsPublic() })
	}
	verdicts := Modules(original, slices.Collect(interp.Functions(module)), options, isUntouched)
	var untested *diag.Diagnostic
	verdicts = slices.DeleteFunc(verdicts, func(v Verdict) bool {
		obstacle := obstacleIn(v, module)
		if obstacle != nil && untested == nil {
			untested = v.Function.Failf("nothing was tested from pass '%s' on", pass).
				Notef(obstacle.Pos, "%s", obstacle.Message)
		}
		return obstacle != nil
	})
	if err := failures(verdicts, "after pass '"+pass+"'"); err != nil {
		return err
	}
	c.hasBegun = c.hasBegun || untested == nil && len(verdicts) > 0
	switch {
	case untested == nil:
	case !c.hasBegun:
		return untested.Notef(diag.NoPos, "no earlier pass has changed the model, so nothing was tested at all")
	default:
		untested.Severity, untested.Advisory = diag.Warning, true
		ctx.Report(untested)
		c.hasEnded, ctx.TestsHaveEnded = true, true
	}
	return nil
}

// obstacleIn returns why the changed module cannot be run, if that is why a function was not compared.
func obstacleIn(v Verdict, module *ir.Op) *diag.Diagnostic {
	if v.Outcome != NotCompared {
		return nil
	}
	for _, failure := range []*interp.Fault{v.InChanged, v.InOriginal} {
		if failure != nil && failure.Kind == interp.Unsupported {
			return failure.Diagnostic
		}
	}
	name := v.Function.SymbolName()
	for op := range module.Nested() {
		if op.Has(ir.Unregistered) && len(op.Regions()) > 0 && definesSymbol(op, name) {
			return op.Errorf("cannot be run: the interpreter has no definition for it")
		}
	}
	return nil
}

// definesSymbol is for an operation without a definition, in any form.
func definesSymbol(op *ir.Op, name string) bool {
	if op.IsOpaque() {
		return len(op.Def.Text.Symbols) > 0 && op.Def.Text.Symbols[0].Str() == name
	}
	return op.SymbolName() == name || op.Attr(0).Get("sym_name") == ir.String(name)
}
