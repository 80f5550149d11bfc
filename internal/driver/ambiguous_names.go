package driver

import (
	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/ir"
)

// restoreAmbiguousNames undoes what passes have done to the names that an opaque operation may declare.
// Where two have become one value, or one has moved in front of the operation, it gets a copy of its own.
func restoreAmbiguousNames(module *ir.Op) {
	if !module.HoldsUnregistered() {
		return
	}
	var b ir.Builder
	for op := range module.Nested() {
		if !op.IsOpaque() {
			continue
		}
		taken := map[*ir.Value]bool{}
		for _, name := range op.Def.Text.Ambiguous {
			v := op.ValueAt(name.Piece)
			if taken[v] || name.DefinedLater && !isDefinedAfter(v, op) {
				b.StandAt(op)
				if name.DefinedLater {
					b.MoveTo(ir.After(op))
				}
				replaceName(op, name.Piece, copyOf(&b, v))
			}
			taken[v] = true
		}
	}
}

func isDefinedAfter(v *ir.Value, op *ir.Op) bool {
	for op != nil && op.Block().Region() != v.Block().Region() {
		op = op.Parent()
	}
	if op == nil || op.Block() != v.Block() {
		return v.Block() != v.Block().Region().Entry()
	}
	return v.Op() != nil && (v.Op() == op || op.IsBefore(v.Op()))
}

func copyOf(b *ir.Builder, v *ir.Value) *ir.Value {
	if v.Constant() != nil {
		return b.Clone(v.Op(), ir.Mapping{}).Result(0)
	}
	return builtin.NewCast(b, v, v.Type())
}

// replaceName gives a value to an ambiguous operand, and to the others that had its name in the input.
func replaceName(op *ir.Op, first ir.Piece, v *ir.Value) {
	for _, piece := range op.Def.Text.Pieces {
		if piece.Kind == ir.OperandPiece && piece.Text == first.Text {
			op.SetOperand(piece.Index, v)
		}
	}
}
