package trace

import (
	"cmp"
	"strings"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// ArgumentName returns what users call argument i of a function, or "": the name from its exporter, from its
// location or from the source, which may be nil.
func ArgumentName(function *ir.Op, i int, source *diag.Source) string {
	name := fn.ArgumentName(function, i)
	if len(function.Regions()) == 0 || function.Body() == nil || i >= len(function.Body().Args()) {
		return name
	}
	arg := function.Body().Arg(i)
	return cmp.Or(name, ValueName(arg, function), spelledName(arg, source))
}

// ValueName returns the name in the location of a value, unless that is only the function's.
// A flatbuffer's operator has one for each result.
func ValueName(v *ir.Value, function *ir.Op) string {
	loc := v.Loc()
	if op := v.Op(); op != nil && loc.Attr != nil && loc.Attr.Bits() == ir.FusedLoc &&
		len(loc.Attr.Members()) == op.NumResults() {
		loc.Attr = loc.Attr.Members()[v.Index()]
	}
	if names := Places(loc, ir.NameLoc); len(names) > 0 && loc.Attr != function.Loc.Attr {
		return names[0].Str()
	}
	return ""
}

// spelledName returns what the text calls an argument, unless that is only a number, as printers give.
func spelledName(arg *ir.Value, source *diag.Source) string {
	pos := arg.Loc().Pos
	if source == nil || source.Describe != nil || pos == diag.NoPos {
		return ""
	}
	spelled, _, _ := strings.Cut(source.Text[pos.Offset():], ":")
	name, ok := strings.CutPrefix(strings.TrimSpace(spelled), "%")
	if stem := strings.TrimRight(name, "0123456789"); !ok || stem == "" ||
		stem == "arg" || strings.ContainsAny(name, " ,=)") {
		return ""
	}
	return name
}
