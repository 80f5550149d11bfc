package linalg

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

var (
	tensorOrMemRef = &ir.TypeConstraint{
		Summary: "ranked tensor of any type values or memref of any type values",
		Holds:   func(t *ir.Type) bool { return t.HasRank() && !t.IsVector() },
	}
	inputAndInit = []ir.Slot{{Name: "input", Type: tensorOrMemRef}, {Name: "init", Type: tensorOrMemRef}}
	manyInputs   = ir.Many(tensorOrMemRef, "inputs")
)

var (
	axesNames      = []string{"permutation", "dimensions"}
	movementSyntax = &syntax.Irregular{Read: parseMovement, Write: printAxesAndAttrs, Spells: axesNames}
)

func axesSlot(name string) []ir.AttrSlot {
	return []ir.AttrSlot{{Name: name, Kind: ir.DenseI64Array}}
}

// Axes returns the permutation of a Transpose, the added axes of a Broadcast, or the reduced axes of a Reduce.
func Axes(op *ir.Op) []int64 { return op.Attr(0).Ints() }

// Transpose reorders axes: axis i of the result is axis Axes[i] of the input.
var Transpose = define(ir.OpDef{
	Name:       "linalg.transpose",
	Operands:   inputAndInit,
	Attrs:      axesSlot("permutation"),
	Traits:     ir.ImpliedRegions,
	Syntax:     movementSyntax,
	ResultName: ir.Named("transposed"),
	Verify:     verifyTranspose,
}, structure{oneInit, func(op *ir.Op) Nest {
	rank := len(Axes(op))
	inverse := make([]int, rank)
	for i, axis := range Axes(op) {
		inverse[axis] = i
	}
	return Nest{[]*ir.Attr{ir.ProjectionMap(rank, inverse...), ir.IdentityMap(rank)}, Iterators(rank)}
}})

// Broadcast repeats its input along the axes that it lacks.
var Broadcast = define(ir.OpDef{
	Name:       "linalg.broadcast",
	Operands:   inputAndInit,
	Attrs:      axesSlot("dimensions"),
	Traits:     ir.ImpliedRegions,
	Syntax:     movementSyntax,
	ResultName: ir.Named("broadcasted"),
	Verify:     verifyBroadcast,
}, structure{oneInit, func(op *ir.Op) Nest {
	rank := op.Operand(1).Type().Rank()
	return Nest{[]*ir.Attr{mapWithout(rank, Axes(op)), ir.IdentityMap(rank)}, Iterators(rank)}
}})

// Reduce combines the elements of each input along some axes, starting from an init for each.
var Reduce = define(ir.OpDef{
	Name:       "linalg.reduce",
	Operands:   []ir.Slot{manyInputs},
	Attrs:      axesSlot("dimensions"),
	Syntax:     reduceSyntax,
	ResultName: nameFirst("reduced"),
	ArgName:    argNames("init"),
	Verify:     verifyReduce,
}, structure{halfAreInits, func(op *ir.Op) Nest {
	rank, count := op.Operand(0).Type().Rank(), halfAreInits(op)
	nest := Nest{Iterators: Iterators(rank)}
	for _, axis := range Axes(op) {
		nest.Iterators[axis] = Reduction
	}
	nest.Maps = append(slices.Repeat([]*ir.Attr{ir.IdentityMap(rank)}, count),
		slices.Repeat([]*ir.Attr{mapWithout(rank, Axes(op))}, count)...)
	return nest
}})

// Map applies its body to the elements of inputs that have one shape.
var Map = define(ir.OpDef{
	Name:       "linalg.map",
	Operands:   []ir.Slot{manyInputs, inputAndInit[1]},
	Syntax:     mapSyntax,
	ResultName: ir.Named("mapped"),
	ArgName:    argNames("init"),
}, structure{oneInit, elementwiseNest})

func halfAreInits(op *ir.Op) int { return op.NumOperands() / 2 }

func nameFirst(name string) func(*ir.Value) string {
	return func(result *ir.Value) string {
		if result.Index() > 0 {
			return ""
		}
		return name
	}
}

// mapWithout returns the map that keeps all loops but the dropped ones.
func mapWithout(loops int, dropped []int64) *ir.Attr {
	return ir.ProjectionMap(loops, axesWithout(loops, dropped)...)
}

func axesWithout(loops int, dropped []int64) []int {
	kept := make([]int, 0, 8)
	for loop := range loops {
		if !slices.Contains(dropped, int64(loop)) {
			kept = append(kept, loop)
		}
	}
	return kept
}

func yieldInput(args []*ir.Value) []*ir.Value { return args[:1] }

// NewTranspose returns input with its axes reordered, in the shape of init.
func NewTranspose(b *ir.Builder, input, init *ir.Value, permutation []int64) *ir.Value {
	return build(b, Transpose, []*ir.Value{input}, []*ir.Value{init}, yieldInput,
		ir.With("permutation", ir.Array(ir.I64, permutation))).Result(0)
}

func newBroadcast(b *ir.Builder, input, init *ir.Value, added []int64) *ir.Value {
	return build(b, Broadcast, []*ir.Value{input}, []*ir.Value{init}, yieldInput,
		ir.With("dimensions", ir.Array(ir.I64, added))).Result(0)
}

// NewReduce makes a Reduce, and then its body.
func NewReduce(b *ir.Builder, inputs, inits []*ir.Value, axes []int64, body Body) *ir.Op {
	return build(b, Reduce, inputs, inits, body, ir.With("dimensions", ir.Array(ir.I64, axes)))
}

// readDestinationStyle reads the operands, whose inits give the result types, then the axes if there are any, and
// the dictionary.
func readDestinationStyle(r ir.Reader, s *ir.ParseState) (inputs int) {
	pos := r.Pos()
	inputs, inits := readInsAndOuts(r, s)
	if inits == 0 {
		r.Expectedf(pos, "an 'outs' operand")
	}
	s.Types = append(s.Types, tensorTypes(s.Operands[inputs:])...)
	for _, slot := range s.Def.Attrs {
		r.Expect(slot.Name)
		r.Expect("=")
		s.Set(slot.Name, ir.Array(ir.I64, syntax.ReadInts(r)))
	}
	r.AttrDict(s)
	return inputs
}

func parseMovement(r ir.Reader, s *ir.ParseState) {
	pos := r.Pos()
	readDestinationStyle(r, s)
	addBody(r, s, pos, func(_ *ir.Builder, args []*ir.Value) []*ir.Value { return yieldInput(args) })
}

func printAxesAndAttrs(w ir.Writer, op *ir.Op) {
	writeInsAndOuts(w, op)
	for i := range op.Def.Attrs {
		w.Text(" " + op.Def.Attrs[i].Name + " = ")
		syntax.WriteSizes(w, Axes(op), nil)
		w.Text(" ")
	}
	w.AttrDict(op)
}

// areAxes reports whether axes are distinct, and all below rank.
func areAxes(axes []int64, rank int) bool {
	for i, axis := range axes {
		if axis < 0 || axis >= int64(rank) || slices.Contains(axes[:i], axis) {
			return false
		}
	}
	return true
}

func verifyTranspose(op *ir.Op) error {
	input, init, permutation := op.Operand(0).Type(), op.Operand(1).Type(), Axes(op)
	switch {
	case !areAxes(permutation, len(permutation)):
		return op.Errorf("permutation is not valid")
	case input.Rank() != init.Rank():
		return op.Errorf("input rank %d does not match init rank %d", input.Rank(), init.Rank())
	case input.Rank() != len(permutation):
		return op.Errorf("size of permutation %d does not match the argument rank %d", len(permutation), input.Rank())
	}
	for i, axis := range permutation {
		if have, want := init.Dim(i), input.Dim(int(axis)); have != want {
			return op.Errorf("dim(result, %d) = %d doesn't match dim(input, permutation[%d]) = %d", i, have, i, want)
		}
	}
	return nil
}

func verifyBroadcast(op *ir.Op) error {
	input, init, added := op.Operand(0).Type(), op.Operand(1).Type(), Axes(op)
	if input.Rank()+len(added) != init.Rank() {
		return op.Errorf("input rank plus added dimensions does not match init rank. input rank: %d, dimensions size: %d, init rank: %d", input.Rank(), len(added), init.Rank())
	}
	if !areAxes(added, init.Rank()) {
		return op.Errorf("dimensions should be unique, and in the range [0, %d]", init.Rank()-1)
	}
	for i, index := range mapWithout(init.Rank(), added).AffineMap().Results {
		if input.Dim(i) != init.Dim(index.Position) {
			return op.Errorf("input dim %d should match init dim %d. input: %d, init: %d", i,
				index.Position, input.Dim(i), init.Dim(index.Position))
		}
	}
	return nil
}

func verifyReduce(op *ir.Op) error {
	if op.NumOperands() == 0 || op.NumOperands()%2 != 0 {
		return op.Errorf("expected one or more inputs, and as many inits")
	}
	if rank := op.Operand(0).Type().Rank(); !areAxes(Axes(op), rank) || !slices.IsSorted(Axes(op)) {
		return op.Errorf("dimensions for reduction should be in the range [0, %d].", rank-1)
	}
	return nil
}
