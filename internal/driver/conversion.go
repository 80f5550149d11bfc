package driver

import (
	"fmt"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
)

// convert spells a unit for a release, and shows the job's check what a reader makes of that.
func (j *Job) convert(unit Unit, target release.Release, style release.Style) (release.Output, error) {
	if j.CheckConversion == nil {
		return unit.origin.Write(unit.Module, target, style)
	}
	out, err := unit.origin.Write(new(ir.Builder).Clone(unit.Module, ir.Mapping{}), target, style)
	if err != nil || !out.Converted {
		return out, err
	}
	where := fmt.Sprintf("after the conversion to LLVM %d", out.Release)
	converted, err := readBack(out, style != release.CustomText)
	if err != nil {
		return out, unit.Module.Errorf("cannot be read %s: %s", where, diag.List(err)[0].Message)
	}
	return out, j.CheckConversion(unit.Module, converted, where)
}

// readBack goes through text, since only a reader gives a meaning to an older spelling.
func readBack(out release.Output, generic bool) (*ir.Op, error) {
	in := Input{AllowUnregistered: true}
	if out.Release != release.Default {
		in.Release = out.Release
	}
	text := printer.String(out.Module, printing(out, printer.Options{Generic: generic}))
	unit, err := in.Read((&diag.Source{Text: text}).Whole())
	if err != nil {
		return nil, err
	}
	for op := range unit.Module.Nested() {
		op.Loc.Pos = diag.NoPos // in a text that the user never sees
	}
	return unit.Module, nil
}
