package linalg

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

func parseNamed(r ir.Reader, s *ir.ParseState, wanted int, f formula) {
	pos := r.Pos()
	if hasOwnMaps(s.Def) && r.Accept("indexing_maps") {
		r.Expect("=")
		s.Set("indexing_maps", r.Attr())
	}
	inputs, inits := readInsAndOuts(r, s)
	if inputs != wanted || inits != 1 {
		r.Expectedf(pos, "%d inputs and 1 output, but found %d and %d", wanted, inputs, inits)
	}
	r.AttrDict(s)
	s.Attrs = append(s.Attrs, ir.Segments(inputs, inits))
	s.Types = append(s.Types, syntax.ReadArrow(r)...)
	cast := s.Get(castAttr.Name)
	unsigned := cast != nil && cast.Body() == "cast_unsigned"
	addBody(r, s, pos, func(b *ir.Builder, args []*ir.Value) []*ir.Value {
		return []*ir.Value{f(calculator{b, unsigned}, args)}
	})
}

func hasOwnMaps(def *ir.OpDef) bool { return def.AttrSlot("indexing_maps") == mapsSlot }

// showsMaps reports whether op has maps that do not follow from its name.
func showsMaps(op *ir.Op) bool {
	if !hasOwnMaps(op.Def) {
		return false
	}
	maps := op.Attr(mapsSlot)
	return maps != op.Def.Attrs[mapsSlot].Default && (op.Def.Inlines == nil || !op.Def.Inlines(maps))
}

func printNamed(w ir.Writer, op *ir.Op) {
	if showsMaps(op) {
		w.Text(" indexing_maps = ")
		w.Attr(op.Attr(mapsSlot))
	}
	w.AttrDict(op)
	writeInsAndOuts(w, op)
	syntax.WriteArrow(w, op)
}
