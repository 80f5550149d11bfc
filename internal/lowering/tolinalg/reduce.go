package tolinalg

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/scalar"
)

// reduction says how an operator combines two elements of each kind, and what it starts from.
type reduction struct {
	float, signed, unsigned *ir.OpDef
	identity                func(scalar.Type) uint64
}

var reductions = emit.Register(emit.ToLinalg, map[*ir.OpDef]reduction{
	tosa.ReduceAll:     {nil, nil, arith.AndI, scalar.Type.MaxUnsigned},
	tosa.ReduceAny:     {nil, nil, arith.OrI, zeroBits},
	tosa.ReduceMax:     {arith.MaximumF, arith.MaxSI, arith.MaxUI, scalar.Type.Lowest},
	tosa.ReduceMin:     {arith.MinimumF, arith.MinSI, arith.MinUI, scalar.Type.Highest},
	tosa.ReduceProduct: {arith.MulF, arith.MulI, arith.MulI, scalar.Type.One},
	tosa.ReduceSum:     {arith.AddF, arith.AddI, arith.AddI, zeroBits},
})

// search says when an element beats the best so far, and which element beats none.
type search struct {
	signed, unsigned   arith.IntPredicate
	ordered, unordered arith.FloatPredicate
	worst              func(scalar.Type) uint64
}

var searches = emit.Register(emit.ToLinalg, map[*ir.OpDef]search{
	tosa.ArgMax: {arith.SGT, arith.UGT, arith.OGT, arith.UnorderedGT, scalar.Type.Lowest},
	tosa.ArgMin: {arith.SLT, arith.ULT, arith.OLT, arith.UnorderedLT, scalar.Type.Highest},
})

func zeroBits(scalar.Type) uint64 { return 0 }

// sweep is a walk along one axis of a tensor, for each place on its other axes.
type sweep struct {
	emit.Emitter
	input *ir.Value
	axis  int
	shape []int64     // of the other axes
	sizes []*ir.Value // the dynamic ones among those
}

func newSweep(l lowerer, op tosa.Reduction) sweep {
	s := sweep{Emitter: l.Emitter, input: l.stored(op.Input()), axis: op.Axis()}
	s.shape = slices.Delete(slices.Clone(s.input.Type().Shape()), s.axis, s.axis+1)
	for axis, size := range s.input.Type().Shape() {
		if size == ir.Dynamic && axis != s.axis {
			s.sizes = append(s.sizes, l.Dim(s.input, axis))
		}
	}
	return s
}

// empty returns a tensor with an element for each walk.
func (s sweep) empty(elem *ir.Type) *ir.Value { return s.Empty(ir.Tensor(s.shape, elem), s.sizes...) }

// startingAt is empty, filled with a constant.
func (s sweep) startingAt(element *ir.Attr) *ir.Value {
	return s.Filled(ir.Tensor(s.shape, element.Type()), element, s.sizes...)
}

func (s sweep) reduce(inits []*ir.Value, body linalg.Body) *ir.Op {
	inputs := []*ir.Value{s.input, s.input}[:len(inits)] // linalg wants an input for each init
	return linalg.NewReduce(s.Builder, inputs, inits, []int64{int64(s.axis)}, body)
}

// restoreAxis puts the axis back, with size 1.
func (s sweep) restoreAxis(v *ir.Value) *ir.Value {
	groups, joined := make(tensor.Groups, len(s.shape)), min(s.axis, len(s.shape)-1)
	for axis := range groups {
		switch {
		case axis < joined:
			groups[axis] = []int{axis}
		case axis == joined:
			groups[axis] = []int{axis, axis + 1}
		default:
			groups[axis] = []int{axis + 1}
		}
	}
	return s.Expand(v, v.Type().WithShape(slices.Insert(slices.Clone(s.shape), s.axis, 1)), groups)
}

func (row reduction) lower(l lowerer, op *ir.Op) (*ir.Value, error) {
	declared := op.Operand(0).Type()
	elem := emit.Storage(declared.Elem())
	combine := emit.BySign(emit.IsUnsigned(declared), row.signed, row.unsigned)
	if elem.IsFloat() {
		combine = row.float
	}
	if combine == nil || !elem.IsNumber() {
		return nil, unsupportedTypes(op)
	}
	start := ir.Number(elem, row.identity(declared.Scalar()))
	if op.Def == tosa.ReduceSum && elem == ir.BF16 {
		start = emit.Zero(ir.F32) // the accumulator that the specification gives bf16
	}

	s := newSweep(l, tosa.Reduction{Op: op})
	init := s.startingAt(start)
	if elem.IsFloat() && tosa.IgnoresNaN(op) {
		return s.restoreAxis(s.reduceNumbers(combine, init)), nil
	}
	result := s.reduce([]*ir.Value{init}, func(args []*ir.Value) []*ir.Value {
		return []*ir.Value{s.Op(combine, s.Resize(args[0], start.Type(), false), args[1])}
	}).Result(0)
	if start.Type() != elem {
		result = s.Pointwise([]*ir.Value{result}, nil, s.empty(elem), func(args []*ir.Value) *ir.Value {
			return s.Resize(args[0], elem, false)
		})
	}
	return s.restoreAxis(result), nil
}

// reduceNumbers skips NaNs, and gives NaN where there is nothing else.
func (s sweep) reduceNumbers(combine *ir.OpDef, init *ir.Value) *ir.Value {
	onlyNaNs := s.Constant(ir.True)
	reduced := s.reduce([]*ir.Value{init, s.Fill(onlyNaNs, s.empty(ir.I1))}, func(args []*ir.Value) []*ir.Value {
		x, sofar, onlyNaNs := args[0], args[2], args[3]
		combined, isNaN := s.Op(combine, x, sofar), s.IsNaN(x)
		return []*ir.Value{s.Select(isNaN, sofar, combined), s.Op(arith.AndI, onlyNaNs, isNaN)}
	})
	elem := init.Type().Elem()
	nans := s.Fill(s.Constant(ir.Number(elem, elem.Scalar().Format.NaN())), s.empty(elem))
	return linalg.NewNamed(s.Builder, linalg.Select,
		[]*ir.Value{reduced.Result(1), nans, reduced.Result(0)}, s.empty(elem))
}

// lower carries the best element along with its place.
func (row search) lower(l lowerer, op *ir.Op) (*ir.Value, error) {
	declared, indexType := op.Operand(0).Type(), emit.Storage(op.Type().Elem())
	if !declared.Storage().IsNumber() || !indexType.IsInteger() {
		return nil, unsupportedTypes(op)
	}
	start, beats := row.comparison(l.Emitter, op, declared)
	s := newSweep(l, tosa.Reduction{Op: op})
	inits := []*ir.Value{s.startingAt(emit.Zero(indexType)), s.startingAt(start)}
	rank := declared.Rank()
	others := ir.Map(rank, 0, slices.Delete(loopIndices(rank), s.axis, s.axis+1)...)
	nest := linalg.Nest{
		Maps: []*ir.Attr{ir.IdentityMap(rank), others, others}, Iterators: linalg.Iterators(rank, s.axis),
	}
	return linalg.NewGeneric(s.Builder, []*ir.Value{s.input}, inits, nest, func(args []*ir.Value) []*ir.Value {
		x, place, best := args[0], args[1], args[2]
		here, wins := s.Convert(arith.IndexCast, s.Counter(s.axis), indexType), beats(x, best)
		best = s.Select(wins, x, best)
		return []*ir.Value{s.Select(wins, here, place), best}
	}).Result(0), nil
}

// comparison returns what a search starts from, and the test of whether an element beats the best so far.
func (row search) comparison(
	b emit.Emitter, op *ir.Op, input *ir.Type,
) (start *ir.Attr, beats func(x, best *ir.Value) *ir.Value) {
	worst := ir.Number(emit.Storage(input.Elem()), row.worst(input.Scalar()))
	switch elem := input.Elem(); {
	case !elem.IsFloat():
		predicate := emit.BySign(emit.IsUnsigned(input), row.signed, row.unsigned)
		return worst, func(x, best *ir.Value) *ir.Value { return b.CmpI(predicate, x, best) }
	case tosa.IgnoresNaN(op) && elem.Scalar().Format.NaN() != 0:
		// Starting from NaN lets the first number win even if it is the worst.
		return ir.Number(elem, elem.Scalar().Format.NaN()), func(x, best *ir.Value) *ir.Value {
			isBetter := b.CmpF(row.ordered, x, best)
			return b.Op(arith.OrI, isBetter, b.Op(arith.AndI, b.IsNaN(best), b.CmpF(arith.ORD, x, x)))
		}
	default: // the first NaN wins, and stays
		return worst, func(x, best *ir.Value) *ir.Value {
			return b.Op(arith.AndI, b.CmpF(row.unordered, x, best), b.CmpF(arith.ORD, best, best))
		}
	}
}
