// Package affine defines the operations of MLIR's affine dialect that lowered
// TOSA and exported models hold: index arithmetic, loops, loads and stores.
package affine

import (
	"tosa-opt/internal/dialect/memref"
	"tosa-opt/internal/ir"
)

var mapSlot = ir.AttrSlot{Name: "map", Kind: ir.AnyAffineMap, InSyntax: true}

// The operations that evaluate a map at their operands, dimensions first: Apply gives
// its one result, and Min and Max the extremes of its results.
var (
	Apply = evaluation("apply")
	Min   = evaluation("min")
	Max   = evaluation("max")
)

// MapOf returns the map of an evaluation, a load or a store.
func MapOf(op *ir.Op) *ir.AffineMap { return op.Attr(0).AffineMap() }

func evaluation(name string) *ir.OpDef {
	return ir.Define(ir.OpDef{
		Name:     "affine." + name,
		Operands: []ir.Slot{ir.Indices("mapOperands")},
		Attrs:    []ir.AttrSlot{mapSlot},
		Results:  []ir.Slot{{Name: "result", Type: ir.IndexOnly}},
		Traits:   ir.Pure,
		Syntax:   ir.Syntax{Parse: parseEvaluation, Print: printEvaluation},
		Verify: func(op *ir.Op) error {
			if results := len(MapOf(op).Results); results == 0 || results > 1 && name == "apply" {
				return op.Errorf("mapping must produce one value")
			}
			return verifyInputs(op, MapOf(op), op.Operands())
		},
	})
}

func verifyInputs(op *ir.Op, m *ir.AffineMap, operands ir.Uses) error {
	if m.NumDims+m.NumSymbols != len(operands) {
		return op.Errorf("operand count and affine map dimension and symbol count must match")
	}
	return nil
}

func parseEvaluation(r ir.Reader, s *ir.OpState) {
	s.Attrs, s.Types = append(s.Attrs, readAppliedMap(r, s)), append(s.Types, ir.Index)
	r.AttrDict(s)
}

func printEvaluation(w ir.Writer, op *ir.Op) {
	w.Text(" ")
	writeAppliedMap(w, op.Attr(0), op.Operands())
	w.AttrDict(op)
}

// readAppliedMap reads `#map(%d0)[%s0]`.
func readAppliedMap(r ir.Reader, s *ir.OpState) *ir.Attr {
	pos, a := r.Pos(), r.Attr()
	if !a.Is(ir.AffineMapAttr) {
		r.Failf(pos, "expected an affine map")
	}
	if dims, symbols := memref.ReadDimsAndSymbols(r, s); dims != a.AffineMap().NumDims || symbols != a.AffineMap().NumSymbols {
		r.Failf(pos, "dimension or symbol index mismatch")
	}
	return a
}

func writeAppliedMap(w ir.Writer, a *ir.Attr, operands ir.Uses) {
	w.Attr(a)
	memref.WriteDimsAndSymbols(w, operands, a.AffineMap().NumDims)
}
