package tokernels

import (
	"slices"

	"tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
	"tosa-opt/internal/vulkan"
)

// The most that one kernel takes in. Each tensor in memory costs a push constant, and a split sum one more.
const (
	mostTensors = vulkan.MaxConstants - 1
	mostFused   = 64
)

// group is the operations of one kernel.
type group struct {
	root                *ir.Op
	ops, tensors, turns int64
	// heaviest is the operation with the longest loops, which gives the kernel its name.
	heaviest *ir.Op
}

// reach says how a kernel reads the elements of a tensor.
type reach struct {
	*group // nil if the host or another block reads it
	// aligned says that the root reads it in its own row-major order.
	aligned bool
	// repeated says that an element may be read several times, or in a loop.
	repeated bool
}

// fusion has the reach of each operation that computes tensors. Those that are the root of theirs are stored.
type fusion struct {
	reaches map[*ir.Op]reach
	// apart gives every operation its own kernel, which then binds the fewest buffers.
	apart bool
}

func (f fusion) isStored(op *ir.Op) bool {
	return f.reaches[op].group != nil && f.reaches[op].root == op
}

// isView reports whether op gives the bytes of its operand another type.
func isView(op *ir.Op) bool {
	switch {
	case op == nil:
		return false
	case op.Def == builtin.UnrealizedCast:
		return op.NumOperands() == 1 && op.NumResults() == 1 && op.Type().IsTensor() &&
			op.Operand(0).Type().IsTensor() && slices.Equal(op.Type().Shape(), op.Operand(0).Type().Shape()) &&
			op.Type().Scalar().Width == op.Operand(0).Type().Scalar().Width &&
			op.Type().Scalar().Format == op.Operand(0).Type().Scalar().Format
	default:
		return op.Def == tensor.CollapseShape || op.Def == tensor.ExpandShape || op.Def == tensor.Cast
	}
}

// isUniform reports whether all elements of the result are one scalar, so that any kernel has them for nothing.
func isUniform(op *ir.Op) bool {
	return op.Def == tensor.Empty || op.Def == linalg.Fill || op.Def == tensor.Splat ||
		op.Has(ir.Constant) && op.Attr(0).SplatValue() != nil
}

// computes reports whether op is one that fusion decides on.
func computes(op *ir.Op) bool {
	return !isUniform(op) && linalg.IsStructured(op) ||
		op.Def == tensor.Pad || op.Def == tensor.ExtractSlice || op.Def == tensor.InsertSlice
}

// onlyMoves reports whether an element of the result costs little more than a load.
func onlyMoves(op *ir.Op) bool {
	return !linalg.IsStructured(op) || op.Body().First() == op.Body().Last() && len(reductionsOf(op)) == 0
}

// plan goes through a block from its end, so that the readers of each tensor have their kernels already.
func (f fusion) plan(block *ir.Block) {
	for op := block.Last(); op != nil; op = op.Prev() {
		if computes(op) {
			f.place(op)
			continue
		}
		for _, region := range op.Regions() {
			for _, inner := range region.Blocks() {
				f.plan(inner)
			}
		}
	}
}

func (f fusion) place(op *ir.Op) {
	var readers []reach
	for _, result := range op.Results() {
		readers = f.appendReaders(readers, result, op.Block())
	}
	if len(readers) == 0 {
		return
	}
	tensors, turns := tensorsRead(op), turnsOf(op)
	r := readers[0]
	fits := !f.apart && r.group != nil && r.ops < mostFused &&
		r.tensors+tensors <= mostTensors && r.turns+turns <= mostTurns
	// Several readers share the work only if they ask for the same elements.
	isShared := len(readers) == 1 || !slices.ContainsFunc(readers, func(other reach) bool {
		return other.group != r.group || !other.aligned
	})
	if !fits || !isShared || r.repeated && !onlyMoves(op) {
		r = reach{group: &group{root: op, heaviest: op, tensors: int64(op.NumResults())}, aligned: true}
	}
	if turns > turnsOf(r.heaviest) {
		r.heaviest = op
	}
	r.ops++
	r.tensors += tensors
	r.turns += turns
	f.reaches[op] = r
}

// tensorsRead is at least the number of tensors in memory that op reads itself.
func tensorsRead(op *ir.Op) (count int64) {
	for _, v := range slices.Concat(op.Operands().Values(), op.Captured()) {
		if source := v.Op(); source == nil ||
			source.Def != tensor.Empty && source.Result(0).Constant().SplatValue() == nil {
			count++
		}
	}
	return count
}

// appendReaders looks through views.
func (f fusion) appendReaders(readers []reach, v *ir.Value, block *ir.Block) []reach {
	for use := range v.Uses() {
		user := use.Owner()
		switch {
		case isView(user):
			readers = f.appendReaders(readers, user.Result(0), block)
		case user.Block() == block && computes(user):
			if r, isLive := f.reaches[user]; isLive && isRead(use) {
				readers = append(readers, r.through(user, use.Index()))
			}
		case user.Def == tensor.Extract && user.Parent().Block() == block && computes(user.Parent()):
			readers = append(readers, reach{group: f.reaches[user.Parent()].group, repeated: true})
		default:
			readers = append(readers, reach{})
		}
	}
	return readers
}

// isRead is false for an operand of which only the shape matters.
func isRead(use *ir.Use) bool {
	user := use.Owner()
	return !linalg.IsStructured(user) || bodyArgument(user, use.Index()) != nil
}

// through returns the reach of an operand of an operation that has reach r.
func (r reach) through(op *ir.Op, operand int) reach {
	switch {
	case op.Def == tensor.ExtractSlice:
		r.aligned = false
	case op.Def == tensor.InsertSlice && operand == 1:
	case !linalg.IsStructured(op):
		r.aligned, r.repeated = false, true
	default:
		s := linalg.Structured{Op: op}
		if operand >= s.NumInputs() {
			return r
		}
		maps := s.Nest().Maps
		read, written := loopsAlong(op, operand, maps), loopsAlong(op, op.NumOperands()-1, maps)
		r.repeated = r.repeated || len(reductionsOf(op)) > 0 || len(read) < len(written) || slices.Contains(read, -1)
		r.aligned = r.aligned && !r.repeated && slices.Equal(read, written)
	}
	return r
}

// loopsAlong returns the loop that runs along each axis of an operand, or -1. It leaves out axes of size 1.
func loopsAlong(op *ir.Op, operand int, maps []*ir.Attr) (loops []int) {
	for axis, index := range maps[operand].AffineMap().Results {
		switch {
		case op.Operand(operand).Type().Dim(axis) == 1:
		case index.Kind == affine.Dimension:
			loops = append(loops, index.Position)
		default:
			loops = append(loops, -1)
		}
	}
	return loops
}
