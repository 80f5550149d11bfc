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

// The limits of one kernel. Each tensor in memory costs a push constant, and a split sum one more.
const (
	maxTensors = vulkan.MaxConstants - 1
	maxFused   = 64
)

// group is the operations of one kernel.
type group struct {
	root                *ir.Op
	ops, tensors, turns int64
	// heaviest is the operation with the longest loops, which gives the kernel its name.
	heaviest *ir.Op
}

// access says how a kernel reads the elements of a tensor.
type access struct {
	*group // nil if the host or another block reads it
	// aligned says that the root reads it in its own row-major order.
	aligned bool
	// repeated says that an element may be read several times, or in a loop.
	repeated bool
}

// fusion says which kernel computes each operation, and how it reads it. Only the root of a kernel is stored.
type fusion struct {
	accesses map[*ir.Op]access
	// unfused gives every operation its own kernel, which then binds the fewest buffers.
	unfused bool
}

func (f fusion) isStored(op *ir.Op) bool {
	return f.accesses[op].group != nil && f.accesses[op].root == op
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

// isUniform reports whether all elements of the result are one scalar, which a kernel computes without memory.
func isUniform(op *ir.Op) bool {
	return op.Def == tensor.Empty || op.Def == linalg.Fill || op.Def == tensor.Splat ||
		op.Has(ir.Constant) && op.Attr(0).SplatValue() != nil
}

// isFusible reports whether op is one that fusion decides on.
func isFusible(op *ir.Op) bool {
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
		if isFusible(op) {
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
	var readers []access
	for _, result := range op.Results() {
		readers = f.appendReaders(readers, result, op.Block())
	}
	if len(readers) == 0 {
		return
	}
	tensors, turns := tensorsRead(op), turnsOf(op)
	r := readers[0]
	fits := !f.unfused && r.group != nil && r.ops < maxFused &&
		r.tensors+tensors <= maxTensors && r.turns+turns <= maxTurns
	// Several readers share the work only if they ask for the same elements.
	isShared := len(readers) == 1 || !slices.ContainsFunc(readers, func(other access) bool {
		return other.group != r.group || !other.aligned
	})
	if !fits || !isShared || r.repeated && !onlyMoves(op) {
		r = access{group: &group{root: op, heaviest: op, tensors: int64(op.NumResults())}, aligned: true}
	}
	if turns > turnsOf(r.heaviest) {
		r.heaviest = op
	}
	r.ops++
	r.tensors += tensors
	r.turns += turns
	f.accesses[op] = r
}

// tensorsRead returns an upper bound on the tensors in memory that op itself reads.
func tensorsRead(op *ir.Op) (count int64) {
	for _, v := range slices.Concat(op.Operands().Values(), op.Captured()) {
		source := v.Op()
		if source == nil || source.Def != tensor.Empty && v.Constant().SplatValue() == nil {
			count++
		}
	}
	return count
}

// appendReaders adds the access of each use of v, looking through views.
func (f fusion) appendReaders(readers []access, v *ir.Value, block *ir.Block) []access {
	for use := range v.Uses() {
		user := use.Owner()
		switch {
		case isView(user):
			readers = f.appendReaders(readers, user.Result(0), block)
		case user.Block() == block && isFusible(user):
			if r, isLive := f.accesses[user]; isLive && isRead(use) {
				readers = append(readers, r.through(user, use.Index()))
			}
		case user.Def == tensor.Extract && user.Parent().Block() == block && isFusible(user.Parent()):
			readers = append(readers, access{group: f.accesses[user.Parent()].group, repeated: true})
		default:
			readers = append(readers, access{})
		}
	}
	return readers
}

// isRead is false for an operand of which only the shape matters.
func isRead(use *ir.Use) bool {
	user := use.Owner()
	return !linalg.IsStructured(user) || bodyArgument(user, use.Index()) != nil
}

// through returns the access of an operand of an operation that has access r.
func (r access) through(op *ir.Op, operand int) access {
	switch {
	case op.Def == tensor.ExtractSlice:
		r.aligned = false
	case op.Def == tensor.InsertSlice && operand == 1: // the destination, which is read as the result is
	case !linalg.IsStructured(op):
		r.aligned, r.repeated = false, true
	default:
		s := linalg.Structured{Op: op}
		if operand >= s.NumInputs() {
			return r
		}
		maps := s.Nest().Maps
		read, written := loopsAlong(op, operand, maps), loopsAlong(op, op.NumOperands()-1, maps)
		isBroadcast := len(read) < len(written)
		r.repeated = r.repeated || isBroadcast || slices.Contains(read, noLoop) || len(reductionsOf(op)) > 0
		r.aligned = r.aligned && !r.repeated && slices.Equal(read, written)
	}
	return r
}

// noLoop stands for an index that is not simply one loop.
const noLoop = -1

// loopsAlong returns the loop that indexes each axis of an operand. It leaves out axes of size 1.
func loopsAlong(op *ir.Op, operand int, maps []*ir.Attr) (loops []int) {
	for axis, index := range maps[operand].AffineMap().Results {
		switch {
		case op.Operand(operand).Type().Dim(axis) == 1:
		case index.Kind == affine.Dimension:
			loops = append(loops, index.Position)
		default:
			loops = append(loops, noLoop)
		}
	}
	return loops
}
