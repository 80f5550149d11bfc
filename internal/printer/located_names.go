package printer

import (
	"fmt"
	"strconv"
	"strings"

	"tosa-opt/internal/ir"
)

// nameByLocation returns the first name in the location of v, spelled as a value can be named, or else usual.
func nameByLocation(v *ir.Value, usual string) string {
	var named *ir.Attr
	if place := v.Loc().Attr; place != nil {
		place.Walk(func(inner *ir.Attr) bool {
			if named == nil && inner.Is(ir.LocationAttr) && inner.Bits() == ir.NamedPlace {
				named = inner
			}
			return named == nil && inner.Is(ir.LocationAttr)
		})
	}
	if named == nil {
		return usual
	}
	var name []byte
	for i, c := range []byte(named.Str()) {
		isDigit := '0' <= c && c <= '9'
		switch {
		case isDigit || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || strings.IndexByte("$._-", c) >= 0:
			name = append(name, c)
		case c == ' ':
			name = append(name, '_')
		default:
			name = fmt.Appendf(name, "%X", c)
		}
		// A name that begins with a digit would be read as a number.
		if i == 0 && '0' <= name[0] && name[0] <= '9' {
			name = append([]byte{'_'}, name...)
		}
	}
	return string(name)
}

// freeName numbers a name that is taken. Unlike those that dialects give, a name from a location may look numbered itself.
func (t *nameTable) freeName(wanted string, next *counters) string {
	name := wanted
	for index := t.indexOf(name); t.bases[index].taken; index = t.indexOf(name) {
		name = wanted + "_" + strconv.Itoa(int(next.suffix))
		next.suffix++
	}
	return name
}
