package runner

import (
	"slices"

	"tosa-opt/internal/dialect/affine"
	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/memref"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/ir"
)

// withOutParameters makes results of the last buffers that a function writes, unless it returns a tensor or a buffer.
// Those that the user has given no value for start as junk. If there are any such, only they are results.
func withOutParameters(f interp.Function, texts []string) interp.Function {
	count := len(f.Declared().Inputs())
	if slices.ContainsFunc(f.Declared().Results(), (*ir.Type).IsShaped) {
		return f
	}
	written, unread := count, count
	for written > 0 && f.TakesBuffer(written-1) {
		reads, writes := effectsOn(f.Body().Arg(written - 1))
		if !writes {
			break
		}
		written--
		if !reads && unread == written+1 {
			unread = written
		}
	}
	given := min(max(len(texts), written), count)
	if len(texts) > 0 && texts[len(texts)-1] == inputs.Random { // which stands for all that may be read
		given = max(given, unread)
	}
	if written == count {
		return f
	}
	if given < count {
		written = given
	}
	f.Omitted = count - given
	f.HeldIn = slices.Repeat([]int{interp.Returned}, len(f.Declared().Results()))
	for arg := written; arg < count; arg++ {
		f.HeldIn = append(f.HeldIn, arg)
	}
	return f
}

// effectsOn tells what may happen to a buffer, also through its views.
func effectsOn(buffer *ir.Value) (reads, writes bool) {
	for use := range buffer.Uses() {
		switch op, index := use.Owner(), use.Index(); {
		case op.Has(ir.Pure) && !op.Has(ir.Terminator):
			if op.NumResults() > 0 && op.Type().Kind() == ir.MemRefType {
				viewReads, viewWrites := effectsOn(op.Result(0))
				reads, writes = reads || viewReads, writes || viewWrites
			}
		case op.Has(ir.ReadOnly), op.Def == memref.Copy && index == 0:
			reads = true
		case linalg.IsStructured(op):
			reads = reads || index < len(op.Body().Args()) && op.Body().Arg(index).IsUsed()
			writes = writes || index >= linalg.Structured{Op: op}.NumInputs()
		case op.Def == memref.Copy, op.Def == memref.Store, op.Def == affine.Store:
			writes = true
		default:
			reads, writes = true, true
		}
	}
	return reads, writes
}
