package corehistory

import (
	"errors"
	"slices"
	"strings"

	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
	"tosa-opt/internal/syntax"
)

var calledFill = change.RewordingOf(linalg.Fill,
	&syntax.Irregular{Read: parseCalledFill, Write: printCalledFill}, func(ahead string) bool {
		return strings.HasPrefix(ahead, "(")
	})

// parseCalledFill reads `(%value, %init) : E, T -> T`.
func parseCalledFill(r ir.Reader, s *ir.ParseState) {
	pos, operands := r.Pos(), syntax.ReadOperandsIn(r, "(", ")")
	if len(operands) != 2 {
		r.Expectedf(pos, "a value and the tensor to fill")
	}
	r.AttrDict(s)
	r.Expect(":")
	r.ResolveEach(s, r.Types(), operands)
	if r.Accept("->") {
		s.Types = append(s.Types, r.Type())
	}
	b := r.Builder()
	s.Attrs, s.Regions = append(s.Attrs, ir.Segments(1, 1)), []*ir.Region{b.NewRegion()}
	body := b.NewBlock(s.Regions[0], s.Operands[0].Type(), s.Operands[1].Type().Elem())
	defer b.MoveTo(b.MoveTo(ir.AtEnd(body)))
	b.Statement(linalg.Yield, body.Arg(0))
}

func printCalledFill(w ir.Writer, op *ir.Op) {
	syntax.WriteOperandsIn(w, "(", op.Operands(), ")")
	w.AttrDict(op)
	w.Text(" : ")
	w.OperandTypes(op.Operands())
	syntax.WriteArrow(w, op)
}

// productSyntax is only written: reading a former name gives the form of the current one.
var productSyntax = syntax.Form("attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)` arrow")

// transposedMatmulRemoved: a product with its operand a or b transposed had a name, where it now has maps.
func transposedMatmulRemoved(def *ir.OpDef, operand string) change.Change {
	const name = "indexing_maps"
	transposedMaps := func() *ir.Attr {
		maps := slices.Clone(def.Attrs[def.AttrSlot(name)].Default.Members())
		i := strings.Index("ab", operand)
		usual := maps[i].AffineMap()
		results := slices.Clone(usual.Results)
		slices.Reverse(results[len(results)-2:])
		maps[i] = ir.Map(usual.NumDims, 0, results...)
		return ir.List(maps...)
	}
	c := change.Renamed(def.Name+"_transpose_"+operand, def.Name)
	c.Spelled = func(f *change.Form) change.Era {
		return change.EraOf(f.Name == c.FormerName, f.Target != 0 && f.Attr(name) == transposedMaps())
	}
	c.Upgrade = change.Infallible(func(f *change.Form) {
		f.Name = def.Name
		f.Set(name, transposedMaps())
	})
	c.Downgrade = change.Infallible(func(f *change.Form) {
		f.Name, f.Syntax = c.FormerName, productSyntax
		f.Take(name)
	})
	return c
}

// mapSeesInit: the body of a linalg.map took the elements of its inputs alone.
var mapSeesInit = change.Change{
	Ops: []string{"linalg.map"},
	Spelled: func(f *change.Form) change.Era {
		hasBody := len(f.Op.Regions()) == 1 && f.Op.Body() != nil
		return change.EraOf(hasBody && len(f.Op.Body().Args()) == len(f.Operands)-1, f.Target != 0)
	},
	Upgrade: change.Infallible(func(f *change.Form) {
		f.Op.Body().AddArg(f.TypeAt(len(f.Operands)-1).Elem(), f.Op.Loc)
	}),
	Downgrade: func(f *change.Form) error {
		init := len(f.Operands) - 1
		if f.Op.Body().Arg(init).IsUsed() {
			return errors.New("its body could not read the elements of its output")
		}
		f.Op.Body().EraseArg(init)
		return nil
	},
}
