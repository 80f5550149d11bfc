package tokernels

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/rewrite"
)

var expandScatter = &passes.Pass{
	Name: "tosa-scatter-to-linalg", Anchor: passes.OnAny, PerFunction: true, InterpretsTOSA: true,
	Summary: "Lower tosa.scatter of static sizes to linalg, with no loop of scf",
	New: passes.Plain(func(root *ir.Op, _ *passes.Context) error {
		var rw rewrite.Rewriter
		for op := range root.NestedPostOrder() {
			if op.Def != tosa.Scatter || !hasStaticTypes(op) {
				continue
			}
			if broken := tosa.Check(op, tosa.FromTypes{}, tosa.OfSpecification); broken != nil {
				return rewrite.NotLegalized(op, broken)
			}
			rw.StandAt(op)
			rw.Replace(op, gatherRows(emit.On(&rw.Builder), tosa.Indexing{Op: op}))
		}
		return nil
	}),
}

func hasStaticTypes(op *ir.Op) bool {
	for _, t := range append(op.Operands().Types(), op.Type()) {
		if !t.IsStatic() {
			return false
		}
	}
	return true
}

// gatherRows first finds the row of the input that goes to each row of the result, and then reads it.
// So every element has one writer, whatever word it shares with its neighbours.
func gatherRows(b emit.Emitter, scatter tosa.Indexing) *ir.Value {
	const batch, row, source = 0, 1, 2
	t, none := scatter.Values().Type(), ir.Int(ir.I32, -1)
	rows := ir.ProjectionMap(3, batch, row)
	nest := linalg.Nest{
		Maps: []*ir.Attr{ir.ProjectionMap(3, batch, source), rows}, Iterators: linalg.Iterators(3, source),
	}
	inits := []*ir.Value{b.Filled(ir.Tensor(t.Shape()[:2], ir.I32), none)}
	search := linalg.NewGeneric(b.Builder, []*ir.Value{scatter.Indices()},
		inits, nest, func(args []*ir.Value) []*ir.Value {
			target := b.Convert(arith.IndexCast, args[0], ir.Index)
			goesHere := b.CmpI(arith.EQ, target, b.Counter(row))
			found := b.Convert(arith.IndexCast, b.Counter(source), ir.I32)
			return []*ir.Value{b.Select(goesHere, found, args[1])}
		})
	inputs := []*ir.Value{search.Result(0), scatter.Values()}
	return b.Pointwise(inputs, []*ir.Attr{rows, ir.IdentityMap(3)}, b.Empty(t), func(args []*ir.Value) *ir.Value {
		from := b.Convert(arith.IndexCast, b.Op(arith.MaxSI, args[0], b.Int(ir.I32, 0)), ir.Index)
		moved := b.Extract(scatter.Input(), b.Counter(batch), from, b.Counter(2))
		return b.Select(b.CmpI(arith.EQ, args[0], b.Constant(none)), args[1], moved)
	})
}
