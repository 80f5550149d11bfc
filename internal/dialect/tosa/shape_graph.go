package tosa

import "tosa-opt/internal/ir"

// declaredShape is for results that are no tensors, or whose type is all that can be known.
func declaredShape(*query) Shape { return nil }

func inputShape(q *query) Shape { return q.input() }

func dimShape(q *query) Shape {
	q.inputAndAxis()
	return nil
}

func branchesShape(q *query) Shape {
	q.single(0)
	return q.yielded(IfOp{q.Op}.Then()).Common(q.yielded(IfOp{q.Op}.Else()))
}

// loopShape allows for a body that never runs.
func loopShape(q *query) Shape {
	if q.result >= q.NumOperands() {
		return nil
	}
	return q.Shape(q.Operand(q.result)).Common(q.yielded(WhileOp{q.Op}.Body()))
}

func (q *query) yielded(block *ir.Block) Shape {
	if block == nil || q.result >= block.Last().NumOperands() {
		return nil
	}
	return ShapeOfType(block.Last().Operand(q.result).Type())
}
