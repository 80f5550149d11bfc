package affine

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

const conditionName = "condition"

// If runs its first region if its operands lie in the set that MapOf gives, and otherwise its second,
// which may be empty.
var If = ir.Define(ir.OpDef{
	Name:          "affine.if",
	Operands:      []ir.Slot{ir.Indices("operands")},
	Attrs:         []ir.AttrSlot{{Name: conditionName, Kind: ir.OfKind(ir.AffineSetAttr, "IntegerSet attribute")}},
	Results:       []ir.Slot{{Name: "results", Arity: ir.Variadic}},
	Regions:       2,
	Traits:        ir.RecursiveEffects | ir.SingleBlock,
	Syntax:        &syntax.Irregular{Read: parseIf, Write: printIf, Spells: []string{conditionName}},
	VerifyRegions: verifyIf,
})

func verifyIf(op *ir.Op) error {
	if err := verifyInputs(op, MapOf(op), op.Operands()); err != nil {
		return err
	}
	for i, region := range op.Regions() {
		switch block := region.Entry(); {
		case block == nil && i == 1 && op.NumResults() == 0:
		case block == nil || len(block.Args()) > 0:
			return op.Errorf("expects region #%d to have a block without arguments", i)
		default:
			if err := verifyYield(op, block); err != nil {
				return err
			}
		}
	}
	return nil
}

func parseIf(r ir.Reader, s *ir.ParseState) {
	s.Set(conditionName, readApplied(r, s, ir.AffineSetAttr, "an integer set"))
	syntax.ReadBranches(r, s, Yield)
}

func printIf(w ir.Writer, op *ir.Op) {
	w.Text(" ")
	writeAppliedMap(w, op.Attr(0), op.Operands())
	syntax.WriteArrow(w, op)
	syntax.WriteBody(w, op.Region(0))
	if op.Region(1).Entry() != nil {
		w.Text(" else")
		syntax.WriteBody(w, op.Region(1))
	}
	w.AttrDict(op)
}
