package scf

import (
	"slices"

	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

var staticLists = []string{lowerList: "staticLowerBound", upperList: "staticUpperBound", stepList: "staticStep"}

// Forall runs its body for each point of a box, in any order. Each writes a part of the results; see ForallOp.
var Forall = ir.Define(ir.OpDef{
	Name: "scf.forall",
	Operands: []ir.Slot{
		ir.Indices("dynamicLowerBound"), ir.Indices("dynamicUpperBound"), ir.Indices("dynamicStep"),
		ir.Many(ir.RankedTensor, "outputs"),
	},
	Attrs: []ir.AttrSlot{
		lowerList: {Name: staticLists[lowerList], Kind: ir.DenseI64Array},
		upperList: {Name: staticLists[upperList], Kind: ir.DenseI64Array},
		stepList:  {Name: staticLists[stepList], Kind: ir.DenseI64Array},
		{Name: "mapping", Optional: true},
		ir.SegmentSizes,
	},
	Results:       anyResults,
	Regions:       1,
	Traits:        ir.RecursiveEffects | ir.SingleBlock,
	Syntax:        &syntax.Irregular{Read: parseForall, Write: printForall, Spells: staticLists},
	VerifyRegions: verifyForall,
})

// InParallel ends the body of a Forall, and holds what writes to its outputs.
var InParallel = ir.Define(ir.OpDef{
	Name:    "scf.forall.in_parallel",
	Regions: 1,
	Traits:  ir.RecursiveEffects | ir.SingleBlock | ir.NoTerminator | ir.Terminator,
	Syntax: &syntax.Irregular{
		Read: func(r ir.Reader, s *ir.ParseState) {
			if region := r.Region(s); region.Entry() == nil {
				r.Builder().NewBlock(region)
			}
			r.AttrDict(s)
		},
		Write: func(w ir.Writer, op *ir.Op) {
			w.Text(" ")
			w.Region(op.Region(0), ir.HideEntryArgs)
			w.AttrDict(op)
		},
	},
	Rules: []*ir.Rule{ir.HasParent("scf.forall")},
})

// ForallOp names the parts of a Forall.
type ForallOp struct{ *ir.Op }

func (op ForallOp) list(which int) tensor.Sizes {
	return tensor.MixedSizes(op.Attr(which).Ints(), op.OperandSegment(which))
}

// Bounds returns the first value of each counter, what it stays below, and its step.
func (op ForallOp) Bounds() (lower, upper, step tensor.Sizes) {
	return op.list(lowerList), op.list(upperList), op.list(stepList)
}

// Outputs returns the tensors that the results start from.
func (op ForallOp) Outputs() ir.Uses { return op.OperandSegment(initList) }

// Counters returns the first arguments of the body.
func (op ForallOp) Counters() []*ir.Value { return op.Body().Args()[:len(op.Attr(stepList).Ints())] }

// Shared returns the other arguments of the body, which stand for the outputs.
func (op ForallOp) Shared() []*ir.Value { return op.Body().Args()[len(op.Counters()):] }

func verifyForall(op *ir.Op) error {
	rank, outputs := len(op.Attr(stepList).Ints()), ForallOp{op}.Outputs().Types()
	for list, name := range staticLists {
		if numbers := op.Attr(list).Ints(); len(numbers) != rank ||
			ir.CountDynamic(numbers) != len(op.OperandSegment(list)) {
			return op.Errorf("expects '%s' to have %d values, and an operand for each that is dynamic", name, rank)
		}
	}
	wanted := slices.Concat(slices.Repeat([]*ir.Type{ir.Index}, rank), outputs)
	switch body := op.Body(); {
	case !slices.Equal(outputs, op.ResultTypes()):
		return op.Errorf("expects its results to have the types of its outputs")
	case body == nil || !slices.Equal(ir.TypesOf(body.Args()), wanted):
		return op.Errorf("region expects an index for each of its %d loops, and then its outputs", rank)
	case body.Last().Def != InParallel || body.Last().Body() == nil:
		return op.Errorf("expects regions to end with 'scf.forall.in_parallel'")
	default:
		return nil
	}
}

// impliedBounds are the lower bound and the step of the short form, `(%i) in (4)`.
var impliedBounds = [...]int64{lowerList: 0, stepList: 1}

func parseForall(r ir.Reader, s *ir.ParseState) {
	args := syntax.ReadCounters(r)
	isShort := r.Accept("in")
	var sizes []int
	for list, lead := range listLeads {
		numbers := slices.Repeat(impliedBounds[list:list+1], len(args))
		var dynamic []ir.Ref
		if !isShort {
			r.Expect(lead)
		}
		if !isShort || list == upperList {
			numbers, dynamic = syntax.ReadSizesIn(r, "(", ")")
		}
		r.Resolve(s, ir.Index, dynamic...)
		s.Set(staticLists[list], ir.Array(ir.I64, numbers))
		sizes = append(sizes, len(dynamic))
	}
	if r.Accept("shared_outs") {
		shared, outputs := syntax.ReadAssignments(r)
		s.Types = append(s.Types, syntax.ReadArrow(r)...)
		r.ResolveEach(s, s.Types, outputs)
		for i, arg := range shared {
			args = append(args, ir.Argument{Ref: arg.Ref, Type: s.Types[i]})
		}
	}
	s.Attrs = append(s.Attrs, ir.Segments(append(sizes, len(s.Types))...))
	syntax.ReadBody(r, s, InParallel, args...)
	r.AttrDict(s)
}

func printForall(w ir.Writer, op *ir.Op) {
	loop := ForallOp{op}
	isImplied := func(list int) bool {
		return !slices.ContainsFunc(op.Attr(list).Ints(), func(n int64) bool { return n != impliedBounds[list] })
	}
	writeList := func(lead string, list int) {
		syntax.WriteSizesIn(w, " "+lead+" (", op.Attr(list).Ints(), op.OperandSegment(list), ")")
	}
	syntax.WriteCounters(w, loop.Counters())
	if isImplied(lowerList) && isImplied(stepList) {
		writeList("in", upperList)
	} else {
		for list, lead := range listLeads {
			writeList(lead, list)
		}
	}
	if op.NumResults() > 0 {
		w.Text(" shared_outs")
		syntax.WriteAssignments(w, loop.Shared(), loop.Outputs())
	}
	syntax.WriteArrowList(w, op)
	syntax.WriteBody(w, op.Region(0))
	w.AttrDict(op)
}
