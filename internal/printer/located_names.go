package printer

import (
	"strconv"

	"tosa-opt/internal/ir"
)

// nameByLocation returns the first name in the location of v, spelled as a value can be named, or else usual.
func nameByLocation(v *ir.Value, usual string) string {
	var named *ir.Attr
	if place := v.Loc().Attr; place != nil {
		place.Walk(func(inner *ir.Attr) bool {
			if named == nil && inner.Is(ir.LocationAttr) && inner.Bits() == ir.NameLoc {
				named = inner
			}
			return named == nil && inner.Is(ir.LocationAttr)
		})
	}
	if named == nil {
		return usual
	}
	return ir.ValueName(named.Str())
}

// freeName numbers a name that is taken. Unlike those that dialects give, a name from a location may look
// numbered itself.
func (t *nameTable) freeName(wanted string, next *counters) string {
	name := wanted
	for index := t.indexOf(name); t.bases[index].taken; index = t.indexOf(name) {
		name = wanted + "_" + strconv.Itoa(int(next.suffix))
		next.suffix++
	}
	return name
}
