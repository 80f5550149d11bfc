// Package affine defines the operations of MLIR's affine dialect that lowered
// TOSA and exported models hold: index arithmetic, loops, conditions, loads and stores.
package affine

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
	"tosa-opt/internal/syntax"
)

var mapSlot = ir.AttrSlot{Name: "map", Kind: ir.AnyAffineMap}

// The operations that evaluate a map at their operands, dimensions first: Apply gives
// its one result, and Min and Max the extremes of its results.
var (
	Apply = evaluation("apply")
	Min   = evaluation("min")
	Max   = evaluation("max")
)

// MapOf returns the map of an evaluation, a load or a store, or the set of an If.
func MapOf(op *ir.Op) *affine.Map { return op.Attr(0).AffineMap() }

func evaluation(name string) *ir.OpDef {
	return ir.Define(ir.OpDef{
		Name:     "affine." + name,
		Operands: []ir.Slot{ir.Indices("mapOperands")},
		Attrs:    []ir.AttrSlot{mapSlot},
		Results:  []ir.Slot{{Name: "result", Type: ir.IndexOnly}},
		Traits:   ir.Pure,
		Syntax:   &syntax.Irregular{Read: parseEvaluation, Write: printEvaluation, Spells: []string{"map"}},
		Verify: func(op *ir.Op) error {
			if results := len(MapOf(op).Results); results == 0 || results > 1 && name == "apply" {
				return op.Errorf("mapping must produce one value")
			}
			return verifyInputs(op, MapOf(op), op.Operands())
		},
	})
}

func verifyInputs(op *ir.Op, m *affine.Map, operands ir.Uses) error {
	if m.NumDims+m.NumSymbols != len(operands) {
		return op.Errorf("operand count and affine map dimension and symbol count must match")
	}
	return nil
}

func parseEvaluation(r ir.Reader, s *ir.ParseState) {
	s.Set(mapSlot.Name, readAppliedMap(r, s))
	s.Types = append(s.Types, ir.Index)
	r.AttrDict(s)
}

func printEvaluation(w ir.Writer, op *ir.Op) {
	w.Text(" ")
	writeAppliedMap(w, op.Attr(0), op.Operands())
	w.AttrDict(op)
}

// readAppliedMap reads `#map(%d0)[%s0]`.
func readAppliedMap(r ir.Reader, s *ir.ParseState) *ir.Attr {
	return readApplied(r, s, ir.AffineMapAttr, "an affine map")
}

// readApplied is readAppliedMap for a map or a set.
func readApplied(r ir.Reader, s *ir.ParseState, kind ir.AttrKind, noun string) *ir.Attr {
	pos, a := r.Pos(), r.Attr()
	if !a.Is(kind) {
		r.Expectedf(pos, "%s", noun)
	}
	dims := syntax.ReadOperandsIn(r, "(", ")")
	var symbols []ir.Ref
	if r.At("[") {
		symbols = syntax.ReadOperandsIn(r, "[", "]")
	}
	if len(dims) != a.AffineMap().NumDims || len(symbols) != a.AffineMap().NumSymbols {
		r.Failf(pos, "dimension or symbol index mismatch")
	}
	r.Resolve(s, ir.Index, slices.Concat(dims, symbols)...)
	return a
}

func writeAppliedMap(w ir.Writer, a *ir.Attr, operands ir.Uses) {
	w.Attr(a)
	dims := a.AffineMap().NumDims
	syntax.WriteOperandsIn(w, "(", operands[:dims], ")")
	if len(operands) > dims {
		syntax.WriteOperandsIn(w, "[", operands[dims:], "]")
	}
}
