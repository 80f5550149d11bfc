package spirv

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// Selection is a branch whose paths meet again. Its first block chooses, and its last holds the Merge.
var Selection = construct("selection")

// Loop has a block that enters, the header, any more, the one that goes back to the header, and that of the Merge.
var Loop = construct("loop")

// Merge leaves a Selection or a Loop with its results.
var Merge = ir.Define(ir.OpDef{
	Name:     "spirv.mlir.merge",
	Operands: []ir.Slot{ir.Many(nil, "operands")},
	Traits:   ir.Pure | ir.Terminator,
	Syntax:   syntax.Return,
})

// NoContraction is the unit attribute that keeps a driver from fusing or reordering a float instruction.
const NoContraction = "no_contraction"

// DontUnroll returns the hint that a Loop is to stay one.
func DontUnroll() ir.NamedAttr { return ir.With("loop_control", caseOf("loop_control", "DontUnroll")) }

func construct(kind string) *ir.OpDef {
	control := kind + "_control"
	noHint := caseOf(control, "None")
	return ir.Define(ir.OpDef{
		Name:    "spirv.mlir." + kind,
		Attrs:   []ir.AttrSlot{{Name: control, Kind: anyCase, Default: noHint}},
		Results: []ir.Slot{ir.Many(nil, "results")},
		Regions: 1,
		Syntax: &syntax.Irregular{
			Read: func(r ir.Reader, s *ir.ParseState) {
				if r.Accept("control") {
					r.Expect("(")
					s.Set(control, caseOf(control, r.Keyword()))
					r.Expect(")")
				}
				if r.Accept("->") {
					s.Types = append(s.Types, r.Types()...)
				}
				r.Region(s)
			},
			Write: func(w ir.Writer, op *ir.Op) {
				if hint := op.Attr(0).Body(); hint != noHint.Body() {
					w.Text(" control(" + hint + ")")
				}
				if op.NumResults() > 0 {
					w.Text(" -> ")
					w.Types(op.ResultTypes())
				}
				w.Text(" ")
				w.Region(op.Region(0), ir.WholeRegion)
			},
			Spells: []string{control},
		},
	})
}
