package affine

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
	"tosa-opt/internal/syntax"
)

// The slots of For: each bound has an attribute and a group of operands.
const (
	lowerSlot = iota
	upperSlot
	stepSlot
	initsGroup = stepSlot
)

// For runs its body from the greatest of its lower bounds up to the least of its upper ones; see ForOp.
var For = ir.Define(ir.OpDef{
	Name: "affine.for",
	Operands: []ir.Slot{ir.Indices("lowerBoundOperands"), ir.Indices("upperBoundOperands"),
		{Name: "inits", Arity: ir.Variadic}},
	Attrs: []ir.AttrSlot{
		lowerSlot: {Name: "lowerBoundMap", Kind: ir.AnyAffineMap},
		upperSlot: {Name: "upperBoundMap", Kind: ir.AnyAffineMap},
		stepSlot:  {Name: "step", Kind: ir.IndexValue},
		ir.SegmentSizes,
	},
	Results: []ir.Slot{{Name: "results", Arity: ir.Variadic}},
	Regions: 1,
	Traits:  ir.RecursiveEffects | ir.SingleBlock,
	Syntax: &syntax.Irregular{
		Read: parseFor, Write: printFor, Spells: []string{"lowerBoundMap", "upperBoundMap", "step"},
	},
	Inlines:       isShortBound,
	VerifyRegions: verifyFor,
})

// Yield ends a region, and gives its values to the operation around it.
var Yield = ir.Define(ir.OpDef{
	Name:     "affine.yield",
	Operands: []ir.Slot{{Name: "operands", Arity: ir.Variadic}},
	Traits:   ir.Pure | ir.Terminator,
	Syntax:   syntax.Return,
	Rules:    []*ir.Rule{ir.HasParent("affine.for", "affine.if", "affine.parallel")},
})

// ForOp is a view of a For. Its body takes the counter, and then a value for each init.
type ForOp struct{ *ir.Op }

// Bounds returns what the counter starts from, and what it stays below.
func (f ForOp) Bounds() (lower, upper Bound) {
	return Bound{f.Attr(lowerSlot).AffineMap(), f.OperandSegment(lowerSlot)},
		Bound{f.Attr(upperSlot).AffineMap(), f.OperandSegment(upperSlot)}
}

// Step returns what each iteration adds to the counter, which is positive.
func (f ForOp) Step() int64 { return f.Attr(stepSlot).Int() }

// Inits returns the values that the first iteration starts from.
func (f ForOp) Inits() ir.Uses { return f.OperandSegment(initsGroup) }

func verifyFor(op *ir.Op) error {
	f, body := ForOp{op}, op.Body()
	for _, bound := range [...]int{lowerSlot, upperSlot} {
		m := op.Attr(bound).AffineMap()
		if len(m.Results) == 0 {
			return op.Errorf("expected each bound map to have at least one result")
		}
		if err := verifyInputs(op, m, op.OperandSegment(bound)); err != nil {
			return err
		}
	}
	switch carried := op.ResultTypes(); {
	case f.Step() < 1:
		return op.Errorf("expected step to be a positive integer, got %d", f.Step())
	case body == nil || len(body.Args()) == 0 || body.Arg(0).Type() != ir.Index:
		return op.Errorf("expected body to have a single index argument for the induction variable")
	case !slices.Equal(f.Inits().Types(), carried) || !slices.Equal(ir.TypesOf(body.Args()[1:]), carried):
		return op.Errorf("mismatch between the number of loop-carried values and results")
	default:
		return verifyYield(op, body)
	}
}

func parseFor(r ir.Reader, s *ir.ParseState) {
	args := []ir.Argument{{Ref: r.Operand(), Type: ir.Index}}
	if r.At("loc") {
		args[0].Loc = r.Attr()
	}
	r.Expect("=")
	lower := readBound(r, s, "max")
	lowerOperands := len(s.Operands)
	r.Expect("to")
	upper, step := readBound(r, s, "min"), int64(1)
	upperOperands := len(s.Operands) - lowerOperands
	if r.Accept("step") {
		step = r.Int()
	}
	if r.Accept("iter_args") {
		carried, inits := syntax.ReadAssignments(r)
		r.Expect("->")
		s.Types = append(s.Types, r.ResultTypes()...)
		r.ResolveEach(s, s.Types, inits)
		for i, arg := range carried {
			args = append(args, ir.Argument{Ref: arg.Ref, Type: s.Types[i]})
		}
	}
	s.Attrs = append(s.Attrs, ir.With("lowerBoundMap", lower), ir.With("upperBoundMap", upper),
		ir.With("step", ir.Int(ir.Index, step)),
		ir.Segments(lowerOperands, upperOperands, len(args)-1))
	syntax.ReadBody(r, s, Yield, args...)
	r.AttrDict(s)
}

func readBound(r ir.Reader, s *ir.ParseState, extreme string) *ir.Attr {
	r.Accept(extreme)
	switch {
	case r.At("%"):
		r.Resolve(s, ir.Index, r.Operand())
		return ir.Map(0, 1, affine.Sym(0))
	case r.At("#") || r.At("affine_map"):
		return readAppliedMap(r, s)
	default:
		return ir.Map(0, 0, affine.Const(r.Int()))
	}
}

func printFor(w ir.Writer, op *ir.Op) {
	f, style := ForOp{op}, ir.HideEntryArgs|ir.HideTerminator
	w.Text(" ")
	w.Value(op.Body().Arg(0))
	w.Text(" = ")
	writeBound(w, op, lowerSlot, "max ")
	w.Text(" to ")
	writeBound(w, op, upperSlot, "min ")
	if f.Step() != 1 {
		w.Text(" step ")
		w.Int(f.Step())
	}
	if op.NumResults() > 0 {
		style = ir.HideEntryArgs
		w.Text(" iter_args")
		syntax.WriteAssignments(w, op.Body().Args()[1:], f.Inits())
		w.Text(" -> (")
		w.Types(op.ResultTypes())
		w.Text(")")
	}
	w.Text(" ")
	w.Region(op.Region(0), style)
	w.AttrDict(op)
}

// isShortBound reports whether a map is written as one number or one value.
func isShortBound(a *ir.Attr) bool {
	m := a.AffineMap()
	return a.Is(ir.AffineMapAttr) && m.NumDims == 0 && len(m.Results) == 1 &&
		(m.NumSymbols == 0 && m.Results[0].Kind == affine.Constant ||
			m.NumSymbols == 1 && m.Results[0].Kind == affine.Symbol)
}

func writeBound(w ir.Writer, op *ir.Op, slot int, extreme string) {
	bound, operands := op.Attr(slot), op.OperandSegment(slot)
	switch results := bound.AffineMap().Results; {
	case !isShortBound(bound):
		if len(results) > 1 {
			w.Text(extreme)
		}
		writeAppliedMap(w, bound, operands)
	case len(operands) == 0:
		w.Int(results[0].Value)
	default:
		w.Operands(operands)
	}
}
