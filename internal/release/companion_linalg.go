package release

import (
	"errors"
	"slices"
	"strings"

	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/ir"
)

var calledFill = rewording{linalg.Fill, ir.Syntax{Parse: parseCalledFill, Print: printCalledFill}, func(ahead string) bool {
	return strings.HasPrefix(ahead, "(")
}}

// parseCalledFill reads `(%value, %init) : E, T -> T`.
func parseCalledFill(r ir.Reader, s *ir.OpState) {
	pos, operands := r.Pos(), ir.ReadOperandsIn(r, "(", ")")
	if len(operands) != 2 {
		r.Failf(pos, "expected a value and the tensor to fill")
	}
	r.AttrDict(s)
	r.Expect(":")
	r.ResolveEach(s, r.Types(), operands)
	if r.Accept("->") {
		s.Types = append(s.Types, r.Type())
	}
	b := r.Builder()
	s.Attrs, s.Regions = []*ir.Attr{ir.Segments(1, 1)}, []*ir.Region{b.NewRegion()}
	body := b.NewBlock(s.Regions[0], s.Operands[0].Type(), s.Operands[1].Type().Elem())
	defer b.MoveTo(b.MoveTo(ir.AtEnd(body)))
	b.Statement(linalg.Yield, body.Arg(0))
}

func printCalledFill(w ir.Writer, op *ir.Op) {
	ir.WriteOperandsIn(w, "(", op.Operands(), ")")
	w.AttrDict(op)
	w.Text(" : ")
	w.OperandTypes(op.Operands())
	if op.NumResults() > 0 {
		w.Text(" -> ")
		w.Type(op.Type())
	}
}

// transposedMatmulRemoved: a product with its operand a or b transposed had a name, where it now has maps.
func transposedMatmulRemoved(def *ir.OpDef, operand string) change {
	const name = "indexing_maps"
	transposedMaps := func() *ir.Attr {
		maps, i := slices.Clone(def.Attrs[def.AttrSlot(name)].Default.Members()), strings.Index("ab", operand)
		usual := maps[i].AffineMap()
		results := slices.Clone(usual.Results)
		slices.Reverse(results[len(results)-2:])
		maps[i] = ir.Map(usual.NumDims, 0, results...)
		return ir.List(maps...)
	}
	c := renamed(def.Name+"_transpose_"+operand, def.Name)
	c.spelled = func(f *form) era {
		return eraOf(f.name == c.formerName, f.target != 0 && f.attr(name) == transposedMaps())
	}
	c.upgrade = infallible(func(f *form) {
		f.name = def.Name
		f.set(name, transposedMaps())
	})
	c.downgrade = infallible(func(f *form) {
		f.name, f.syntax = c.formerName, productSyntax
		f.take(name)
	})
	return c
}

// productSyntax writes `{attrs} ins(%a, %b : A, B) outs(%c : C) -> C`.
var productSyntax = &ir.Syntax{Print: func(w ir.Writer, op *ir.Op) {
	w.AttrDict(op)
	w.Text(" ins(")
	ir.WriteTypedOperands(w, op.Operands()[:factors])
	w.Text(") outs(")
	ir.WriteTypedOperands(w, op.Operands()[factors:])
	w.Text(")")
	if op.NumResults() > 0 {
		w.Text(" -> ")
		w.Type(op.Type())
	}
}}

// mapSeesInit: the body of a linalg.map took the elements of its inputs alone.
var mapSeesInit = change{
	ops: []string{"linalg.map"},
	spelled: func(f *form) era {
		hasBody := len(f.op.Regions()) == 1 && f.op.Body() != nil
		return eraOf(hasBody && len(f.op.Body().Args()) == len(f.operands)-1, f.target != 0)
	},
	upgrade: infallible(func(f *form) { f.op.Body().AddArg(f.typeAt(len(f.operands)-1).Elem(), f.op.Loc) }),
	downgrade: func(f *form) error {
		init := len(f.operands) - 1
		if f.op.Body().Arg(init).IsUsed() {
			return errors.New("its body could not read the elements of its output")
		}
		f.op.Body().EraseArg(init)
		return nil
	},
}
