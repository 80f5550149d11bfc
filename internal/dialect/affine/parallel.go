package affine

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
	"tosa-opt/internal/syntax"
)

// The attribute slots of Parallel. The groups of a map are in the slot after it.
const (
	reductionsSlot = iota
	lowerMapSlot
	lowerGroupsSlot
	upperMapSlot
	upperGroupsSlot
	stepsSlot
)

var (
	integers = ir.ListOf(ir.I64Value, "64-bit integer array attribute")
	groups   = &ir.AttrConstraint{Summary: "32-bit signless integer elements attribute", Holds: func(a *ir.Attr) bool {
		return a.Is(ir.DenseAttr) && a.Type().Elem() == ir.I32 && a.Type().Rank() == 1
	}}
	parallelAttrs = []ir.AttrSlot{
		reductionsSlot:  {Name: "reductions", Kind: integers, Hidden: true},
		lowerMapSlot:    {Name: "lowerBoundsMap", Kind: ir.AnyAffineMap, Hidden: true},
		lowerGroupsSlot: {Name: "lowerBoundsGroups", Kind: groups, Hidden: true},
		upperMapSlot:    {Name: "upperBoundsMap", Kind: ir.AnyAffineMap, Hidden: true},
		upperGroupsSlot: {Name: "upperBoundsGroups", Kind: groups, Hidden: true},
		stepsSlot:       {Name: "steps", Kind: integers, Hidden: true},
	}
)

// Reductions names the ways to combine what the turns of a Parallel yield, in the order of their numbers.
var Reductions = []string{
	"addf", "addi", "andi", "assign", "maximumf", "maxnumf", "maxs", "maxu",
	"minimumf", "minnumf", "mins", "minu", "mulf", "muli", "ori", "xori",
}

// Parallel runs its body for each point of a box, in any order; see ParallelOp.
var Parallel = ir.Define(ir.OpDef{
	Name:          "affine.parallel",
	Operands:      []ir.Slot{ir.Indices("mapOperands")},
	Attrs:         parallelAttrs,
	Results:       []ir.Slot{{Name: "results", Arity: ir.Variadic}},
	Regions:       1,
	Traits:        ir.RecursiveEffects | ir.SingleBlock,
	Syntax:        &syntax.Irregular{Read: parseParallel, Write: printParallel},
	Inlines:       ir.AnyAffineMap.Holds,
	VerifyRegions: verifyParallel,
})

// Bound is the greatest or the least of some expressions of values, whose dimensions come first.
type Bound struct {
	*affine.Map
	Operands ir.Uses
}

// ParallelOp names the parts of a Parallel. Its body takes a counter for each loop.
type ParallelOp struct{ *ir.Op }

// Bounds returns the lower and the upper bound of each loop.
func (op ParallelOp) Bounds() (lower, upper []Bound) {
	m := op.Attr(lowerMapSlot).AffineMap()
	split := m.NumDims + m.NumSymbols
	return op.bounds(lowerMapSlot, op.Operands()[:split]), op.bounds(upperMapSlot, op.Operands()[split:])
}

func (op ParallelOp) bounds(slot int, operands ir.Uses) (bounds []Bound) {
	m := op.Attr(slot).AffineMap()
	rest := m.Results
	for _, size := range op.Attr(slot + 1).Elements().Ints() {
		group := &affine.Map{NumDims: m.NumDims, NumSymbols: m.NumSymbols, Results: rest[:size]}
		bounds = append(bounds, Bound{group, operands})
		rest = rest[size:]
	}
	return bounds
}

// Steps returns the step of each loop.
func (op ParallelOp) Steps() (steps []int64) {
	for _, step := range op.Attr(stepsSlot).Members() {
		steps = append(steps, step.Int())
	}
	return steps
}

// Reduction returns which of the Reductions makes a result.
func (op ParallelOp) Reduction(result int) string {
	return Reductions[op.Attr(reductionsSlot).Members()[result].Int()]
}

func verifyParallel(op *ir.Op) error {
	steps, inputs := ParallelOp{op}.Steps(), 0
	for _, slot := range [...]int{lowerMapSlot, upperMapSlot} {
		m, sizes := op.Attr(slot).AffineMap(), op.Attr(slot+1).Elements()
		inputs += m.NumDims + m.NumSymbols
		if sizes.Len() != len(steps) || !isPartition(sizes.Ints(), len(m.Results)) {
			return op.Errorf("expects '%s' to have a group of results for each step", parallelAttrs[slot].Name)
		}
	}
	kinds := op.Attr(reductionsSlot).Members()
	switch body := op.Body(); {
	case inputs != op.NumOperands():
		return op.Errorf("operand count and affine map dimension and symbol count must match")
	case len(kinds) != op.NumResults():
		return op.Errorf("a reduction must be specified for each output")
	case slices.ContainsFunc(kinds, func(kind *ir.Attr) bool { return kind.Bits() >= uint64(len(Reductions)) }):
		return op.Errorf("invalid reduction attribute")
	case body == nil || !slices.Equal(ir.TypesOf(body.Args()), slices.Repeat([]*ir.Type{ir.Index}, len(steps))):
		return op.Errorf("expects an induction variable of type index for each of its %d steps", len(steps))
	default:
		return verifyYield(op, body)
	}
}

// isPartition reports whether sizes are positive, and add up to a total.
func isPartition(sizes []int64, total int) bool {
	var sum int64
	for _, size := range sizes {
		if size <= 0 {
			return false
		}
		sum += size
	}
	return sum == int64(total)
}

func verifyYield(op *ir.Op, body *ir.Block) error {
	if body.Last().Def != Yield || !slices.Equal(body.Last().Operands().Types(), op.ResultTypes()) {
		return body.Last().Errorf("types mismatch between yield op and its parent")
	}
	return nil
}

func parseParallel(r ir.Reader, s *ir.ParseState) {
	counters := syntax.ReadCounters(r)
	r.Expect("=")
	readGroups(r, s, lowerMapSlot, "max")
	r.Expect("to")
	readGroups(r, s, upperMapSlot, "min")
	var steps, kinds []*ir.Attr
	if r.Accept("step") {
		r.List("(", ")", func() { steps = append(steps, ir.Int(ir.I64, r.Int())) })
	} else {
		steps = slices.Repeat([]*ir.Attr{ir.Int(ir.I64, 1)}, len(counters))
	}
	if r.Accept("reduce") {
		r.List("(", ")", func() {
			pos := r.Pos()
			kind := slices.Index(Reductions, r.Quoted())
			if kind < 0 {
				r.Expectedf(pos, "the name of a reduction")
			}
			kinds = append(kinds, ir.Int(ir.I64, int64(kind)))
		})
	}
	s.Set(parallelAttrs[stepsSlot].Name, ir.List(steps...))
	s.Set(parallelAttrs[reductionsSlot].Name, ir.List(kinds...))
	s.Types = append(s.Types, syntax.ReadArrow(r)...)
	syntax.ReadBody(r, s, Yield, counters...)
	r.AttrDict(s)
}

// readGroups reads `(0, max(%i, 1))`.
func readGroups(r ir.Reader, s *ir.ParseState, slot int, extreme string) {
	subscripts := subscriptReader{Reader: r}
	var results []*affine.Expr
	var sizes []int64
	readOne := func() { results = append(results, subscripts.sum()) }
	r.List("(", ")", func() {
		before := len(results)
		if r.Accept(extreme) {
			r.List("(", ")", readOne)
		} else {
			readOne()
		}
		sizes = append(sizes, int64(len(results)-before))
	})
	s.Set(parallelAttrs[slot].Name, ir.Map(len(subscripts.dims), len(subscripts.symbols), results...))
	s.Set(parallelAttrs[slot+1].Name, ir.DenseInts(ir.Tensor([]int64{int64(len(sizes))}, ir.I32), sizes))
	r.Resolve(s, ir.Index, slices.Concat(subscripts.dims, subscripts.symbols)...)
}

func printParallel(w ir.Writer, op *ir.Op) {
	loop := ParallelOp{op}
	lower, upper := loop.Bounds()
	syntax.WriteCounters(w, op.Body().Args())
	writeGroups(w, " = (", lower, "max(")
	writeGroups(w, " to (", upper, "min(")
	if slices.ContainsFunc(loop.Steps(), func(step int64) bool { return step != 1 }) {
		syntax.WriteSizesIn(w, " step (", loop.Steps(), nil, ")")
	}
	if op.NumResults() > 0 {
		writeList(w, " reduce (", op.NumResults(), func(i int) { w.Text(`"` + loop.Reduction(i) + `"`) })
	}
	syntax.WriteArrowList(w, op)
	syntax.WriteBody(w, op.Region(0))
	w.AttrDict(op)
}

func writeGroups(w ir.Writer, open string, bounds []Bound, extreme string) {
	writeList(w, open, len(bounds), func(i int) {
		b := bounds[i]
		writeOne := func(k int) {
			writeSubscript(w, b.Results[k].String(), b.Operands[:b.NumDims], b.Operands[b.NumDims:])
		}
		if len(b.Results) == 1 {
			writeOne(0)
		} else {
			writeList(w, extreme, len(b.Results), writeOne)
		}
	})
}

// writeList writes items with commas between them, and a closing parenthesis.
func writeList(w ir.Writer, open string, count int, write func(i int)) {
	w.Text(open)
	for i := range count {
		if i > 0 {
			w.Text(", ")
		}
		write(i)
	}
	w.Text(")")
}
