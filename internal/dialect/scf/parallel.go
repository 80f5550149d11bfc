package scf

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// The lists of a Parallel or a Forall, in the order of their operand slots.
const (
	lowerList = iota
	upperList
	stepList
	initList
)

var listLeads = [...]string{lowerList: "=", upperList: "to", stepList: "step"}

// Parallel runs its body for each point of a box, in any order; see ParallelOp.
var Parallel = ir.Define(ir.OpDef{
	Name: "scf.parallel",
	Operands: []ir.Slot{
		ir.Indices("lowerBound"), ir.Indices("upperBound"), ir.Indices("step"), {Name: "initVals", Arity: ir.Variadic},
	},
	Attrs:         []ir.AttrSlot{ir.SegmentSizes},
	Results:       anyResults,
	Regions:       1,
	Traits:        ir.RecursiveEffects | ir.SingleBlock,
	Syntax:        &syntax.Irregular{Read: parseParallel, Write: printParallel},
	VerifyRegions: verifyParallel,
})

// ParallelOp names the parts of a Parallel. Its body takes a counter for each loop.
type ParallelOp struct{ *ir.Op }

// Bounds returns the first value of each counter, what it stays below, and its step.
func (op ParallelOp) Bounds() (lower, upper, step ir.Uses) {
	return op.OperandSegment(lowerList), op.OperandSegment(upperList), op.OperandSegment(stepList)
}

// Inits returns the values that the reductions start from.
func (op ParallelOp) Inits() ir.Uses { return op.OperandSegment(initList) }

// Reduce ends the body of a Parallel. Region i combines its operand i with result i so far.
var Reduce = ir.Define(ir.OpDef{
	Name:          "scf.reduce",
	Operands:      []ir.Slot{{Name: "operands", Arity: ir.Variadic}},
	Regions:       ir.AnyNumberOrNone,
	Traits:        ir.RecursiveEffects | ir.SingleBlock | ir.Terminator,
	Syntax:        &syntax.Irregular{Read: parseReduce, Write: printReduce},
	Rules:         []*ir.Rule{ir.HasParent("scf.parallel")},
	VerifyRegions: verifyReduce,
})

// ReduceReturn ends a region of a Reduce.
var ReduceReturn = ir.Define(ir.OpDef{
	Name:     "scf.reduce.return",
	Operands: []ir.Slot{{Name: "result"}},
	Traits:   ir.Pure | ir.Terminator,
	Syntax:   syntax.OperandType,
	Rules:    []*ir.Rule{ir.HasParent("scf.reduce")},
})

func verifyParallel(op *ir.Op) error {
	lower, upper, step := ParallelOp{op}.Bounds()
	inits, body := ParallelOp{op}.Inits().Types(), op.Body()
	switch {
	case len(step) == 0:
		return op.Errorf("needs at least one tuple element for lowerBound, upperBound and step")
	case len(lower) != len(step) || len(upper) != len(step):
		return op.Errorf("expects as many lower and upper bounds as steps")
	case body == nil || !slices.Equal(ir.TypesOf(body.Args()), step.Types()):
		return op.Errorf("expects an induction variable of type index for each of its %d steps", len(step))
	case !slices.Equal(inits, op.ResultTypes()):
		return op.Errorf("expects its results to have the types of its initial values")
	case body.Last().Def == Yield && body.Last().NumOperands() == 0, body.Last().Has(ir.Unregistered):
		return nil // before LLVM 18, the reductions stood in front of a yield, which could be left out
	case body.Last().Def != Reduce || !slices.Equal(body.Last().Operands().Types(), inits):
		return op.Errorf("expects body to terminate with 'scf.reduce' of a value for each result")
	default:
		return nil
	}
}

func verifyReduce(op *ir.Op) error {
	if len(op.Regions()) != op.NumOperands() {
		return op.Errorf("expects number of reduction regions: %d to be the same as number of reduction operands: %d",
			len(op.Regions()), op.NumOperands())
	}
	for i, t := range op.Operands().Types() {
		block := op.Region(i).Entry()
		if block == nil || !slices.Equal(ir.TypesOf(block.Args()), []*ir.Type{t, t}) {
			return op.Errorf("expected two block arguments with type '%s' in the %d-th reduction region", t, i)
		}
		if last := block.Last(); last.Def != ReduceReturn || last.Operand(0).Type() != t {
			return op.Errorf("reduction bodies must be terminated with an 'scf.reduce.return' op of type '%s'", t)
		}
	}
	return nil
}

func parseParallel(r ir.Reader, s *ir.ParseState) {
	counters := syntax.ReadCounters(r)
	var sizes []int
	for _, lead := range listLeads {
		r.Expect(lead)
		bounds := syntax.ReadOperandsIn(r, "(", ")")
		r.Resolve(s, ir.Index, bounds...)
		sizes = append(sizes, len(bounds))
	}
	var inits []ir.Ref
	if r.Accept("init") {
		inits = syntax.ReadOperandsIn(r, "(", ")")
	}
	s.Types = append(s.Types, syntax.ReadArrow(r)...)
	r.ResolveEach(s, s.Types, inits)
	s.Attrs = append(s.Attrs, ir.Segments(append(sizes, len(inits))...))
	syntax.ReadBody(r, s, Reduce, counters...)
	r.AttrDict(s)
}

func printParallel(w ir.Writer, op *ir.Op) {
	syntax.WriteCounters(w, op.Body().Args())
	for list, lead := range listLeads {
		syntax.WriteOperandsIn(w, " "+lead+" (", op.OperandSegment(list), ")")
	}
	if op.NumResults() > 0 {
		syntax.WriteOperandsIn(w, " init (", op.OperandSegment(initList), ")")
	}
	syntax.WriteArrow(w, op)
	w.Text(" ")
	w.Region(op.Region(0), ir.HideEntryArgs)
	w.AttrDict(op)
}

func parseReduce(r ir.Reader, s *ir.ParseState) {
	if r.Accept("(") {
		count := syntax.ReadTypedOperands(r, s)
		r.Expect(")")
		for i := range count {
			if i > 0 {
				r.Expect(",")
			}
			r.Region(s)
		}
	}
	r.AttrDict(s)
}

func printReduce(w ir.Writer, op *ir.Op) {
	if op.NumOperands() > 0 {
		w.Text("(")
		syntax.WriteTypedOperands(w, op.Operands())
		w.Text(")")
	}
	w.Text(" ")
	for i, region := range op.Regions() {
		if i > 0 {
			w.Text(", ")
		}
		w.Region(region, ir.WholeRegion)
	}
	w.AttrDict(op)
}
