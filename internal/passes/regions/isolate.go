// Package regions restores two rules of the specification that canonicalization breaks: the bodies of loops and
// branches use nothing from outside, and a concat has no more operands than the level allows.
package regions

import (
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// ControlFlow returns the loops and branches in root, each after those inside it.
func ControlFlow(root *ir.Op) (found []*ir.Op) {
	for op := range root.NestedPostOrder() {
		if op.Def == tosa.CondIf || op.Def == tosa.WhileLoop {
			found = append(found, op)
		}
	}
	return found
}

// Isolate gives a loop or a branch all that its regions use from outside. Constants are copied in, since many
// operands must be constants. Other tensors become operands. A loop is replaced, as it gains results.
func Isolate(op *ir.Op) {
	if slices.ContainsFunc(op.Regions(), func(r *ir.Region) bool { return r.Entry() == nil }) {
		return
	}
	captured := op.Captured()
	passed := slices.DeleteFunc(slices.Clone(captured), func(v *ir.Value) bool {
		return v.Constant() != nil || !v.Type().IsTensor()
	})
	var b ir.Builder
	for _, region := range op.Regions() {
		body, inside := region.Entry(), ir.Mapping{}
		if op.Def == tosa.CondIf && len(body.Args()) == 0 {
			// A branch of an old release may leave out the arguments that it does not use.
			addArguments(body, tosa.IfOp{Op: op}.Inputs().Values(), ir.Mapping{})
		}
		addArguments(body, passed, inside)
		b.MoveTo(ir.AtStart(body))
		redirect(&b, op, body, inside)
	}
	if op.Def == tosa.CondIf {
		op.SetOperands(append(op.Operands().Values(), passed...)...)
	} else if len(passed) > 0 {
		carry(&b, tosa.WhileOp{Op: op}, passed)
	}
	for _, v := range captured {
		if v.Constant() != nil && !v.IsUsed() {
			v.Op().Erase()
		}
	}
}

func addArguments(body *ir.Block, values []*ir.Value, inside ir.Mapping) {
	for _, v := range values {
		inside[v] = body.AddArg(v.Type(), v.Loc())
	}
}

// redirect replaces each outer value in a body by its argument, or by a copy if it is a constant.
// The builder is at the start of the body.
func redirect(b *ir.Builder, owner *ir.Op, body *ir.Block, inside ir.Mapping) {
	for op := range body.Ops() {
		for _, user := range append(slices.Collect(op.Nested()), op) {
			for i, v := range user.Operands().Values() {
				if inside[v] == nil && v.Constant() != nil && !owner.Contains(v.Op()) {
					b.Clone(v.Op(), inside)
				}
				if inside[v] != nil {
					user.SetOperand(i, inside[v])
				}
			}
		}
	}
}

// carry passes values through every turn of a loop, whose regions already have arguments for them.
func carry(b *ir.Builder, loop tosa.WhileOp, passed []*ir.Value) {
	yield, args := loop.Body().Last(), loop.Body().Args()
	yield.SetOperands(append(yield.Operands().Values(), args[len(args)-len(passed):]...)...)
	b.StandAt(loop.Op)
	longer := b.Create(tosa.WhileLoop, ir.OperationState{
		Operands: append(loop.Operands().Values(), passed...),
		Types:    append(loop.ResultTypes(), ir.TypesOf(passed)...),
		Attrs:    loop.NamedAttrs(),
	})
	for i, region := range loop.Regions() {
		longer.Region(i).Insert(0, region.TakeBlocks()...)
	}
	for i, result := range loop.Results() {
		result.ReplaceUses(longer.Result(i))
	}
	loop.Erase()
}
