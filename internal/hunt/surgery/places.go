package surgery

import "tosa-opt/internal/ir"

// Places returns the locations of one form in loc, outermost first.
func Places(loc ir.Loc, form uint64) (places []*ir.Attr) {
	if loc.Attr == nil {
		return nil
	}
	seen := map[*ir.Attr]bool{}
	loc.Attr.Walk(func(a *ir.Attr) bool {
		if !a.Is(ir.LocationAttr) || seen[a] {
			return false
		}
		if seen[a] = true; a.Bits() == form {
			places = append(places, a)
		}
		return true
	})
	return places
}
