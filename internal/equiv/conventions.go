package equiv

import (
	"slices"

	"tosa-opt/internal/dialect/memref"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

// calledLike returns f with the convention that gives it the results of another function, if it has fewer:
// some have become its last arguments, or were arguments all along and are no longer returned.
func calledLike(f, other interp.Function) interp.Function {
	own, wanted := f.Declared(), other.Declared()
	returned, next := own.Results(), len(wanted.Inputs())
	omitted := len(own.Inputs()) - next
	dropped := len(wanted.Results()) - len(returned) - omitted
	if omitted < 0 || dropped < 0 || omitted+dropped == 0 {
		return f
	}
	var heldIn []int
	for i, t := range wanted.Results() {
		switch arg := returnedArgument(other, i); {
		case dropped > 0 && arg != interp.Returned && f.TakesBuffer(arg):
			heldIn = append(heldIn, arg)
			dropped--
		case len(returned) > 0 && ir.CompatibleShapes(returned[0], t) && returned[0].Elem() == t.Elem():
			heldIn = append(heldIn, interp.Returned)
			returned = returned[1:]
		case next < len(own.Inputs()) && f.TakesBuffer(next) && t.IsShaped():
			heldIn = append(heldIn, next)
			next++
		default:
			return f
		}
	}
	f.Convention = interp.Convention{Omitted: omitted, HeldIn: heldIn}
	return f
}

// returnedArgument returns the argument that a function gives back as a result, or interp.Returned.
func returnedArgument(f interp.Function, result int) int {
	blocks := f.Region(0).Blocks()
	last := slices.IndexFunc(blocks, func(block *ir.Block) bool { return len(block.Last().Successors()) == 0 })
	if last < 0 || result >= blocks[last].Last().NumOperands() {
		return interp.Returned
	}
	v := blocks[last].Last().Operand(result)
	for v.Op() != nil && v.Op().Def == memref.Cast {
		v = v.Op().Operand(0)
	}
	return slices.Index(f.Body().Args(), v)
}

// sharedBuffers returns the arguments that are buffers in both functions, so that a caller sees what each writes.
// A buffer that stands for a tensor is the callee's to use as it likes.
func sharedBuffers(a, b interp.Function) (args []int) {
	for i := range min(len(a.Signature().Inputs()), len(b.Signature().Inputs())) {
		if a.TakesBuffer(i) && b.TakesBuffer(i) {
			args = append(args, i)
		}
	}
	return args
}
