package loopops

import (
	"tosa-opt/internal/dialect/affine"
	"tosa-opt/internal/dialect/memref"
	"tosa-opt/internal/dialect/vector"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

func init() {
	for _, def := range []*ir.OpDef{memref.Load, affine.Load, affine.VectorLoad, vector.Load} {
		emitters.Set(def, func(p *program, op *ir.Op) {
			p.load(p.accessOf(op, 0, op.Type()), p.register(op.Result(0)))
		})
	}
	for _, def := range []*ir.OpDef{memref.Store, affine.Store, affine.VectorStore, vector.Store} {
		emitters.Set(def, func(p *program, op *ir.Op) {
			p.store(p.accessOf(op, 1, op.Operand(0).Type()), p.register(op.Operand(0)))
		})
	}
}

// access is where an operation reads or writes an element, or a vector of them.
type access struct {
	*program
	op       *ir.Op
	accessed *ir.Type
	buffer   *register
	indices  []*register
}

// accessOf is for an operation whose indices follow its buffer.
func (p *program) accessOf(op *ir.Op, buffer int, accessed *ir.Type) *access {
	indices := p.used(op.Operands()[buffer+1:])
	if op.Def.Dialect == affine.Load.Dialect {
		indices = p.subscripts(op, affine.MapOf(op), indices)
	}
	return &access{p, op, accessed, p.register(op.Operand(buffer)), indices}
}

// locate returns the buffer and the position in its memory, or ends the run.
func (a *access) locate() (*interp.MemRef, int) {
	b := a.buffer.boxed.MemRef
	shape, strides := b.Shape[:len(a.indices)], b.Strides[:len(a.indices)]
	position := b.Offset
	for axis, index := range a.indices {
		if index.bits >= uint64(shape[axis]) || index.cause != 0 {
			a.require(a.op, index)
			a.at(a.op).RequireIndex(index.int(), shape[axis])
		}
		position += index.int() * strides[axis]
	}
	if uint(position*b.Span) >= uint(len(b.Causes)) || b.FreedBy != nil {
		a.at(a.op).RequireInside(&interp.MemRef{Memory: b.Memory, Layout: interp.Layout{Offset: position}})
	}
	return b, position
}

// window returns the part of the buffer that a vector lies in, along its last axes.
func (a *access) window() *interp.MemRef {
	b, position := a.locate()
	s, shape := a.at(a.op), interp.Convert[int](a.accessed.Shape())
	first := len(b.Shape) - len(shape)
	if first < 0 || a.accessed.IsScalable() {
		s.Unsupportedf("the interpreter has no definition for this form of it")
	}
	for axis, size := range shape {
		s.RequireIndex(a.indices[first+axis].int()+size-1, b.Shape[first+axis])
	}
	layout := interp.Layout{Offset: position, Shape: shape, Strides: b.Strides[first:]}
	return &interp.MemRef{Memory: b.Memory, Layout: layout}
}

func (p *program) load(a *access, out *register) {
	if !isScalar(a.accessed) {
		p.emit(func() {
			p.spend(a.op, handOverCost)
			out.boxed = p.at(a.op).Read(a.window())
		})
		return
	}
	var junk interp.Cause
	p.emit(func() {
		b, position := a.locate()
		out.bits, out.cause = b.Cells.At(position), b.CauseAt(position)
		if out.cause&interp.Unwritten == 0 {
			return
		}
		if junk == 0 {
			junk = p.at(a.op).NewCause("it reads an element that nothing has written")
		}
		out.cause = junk
	})
}

func (p *program) store(a *access, value *register) {
	if !isScalar(a.accessed) {
		p.emit(func() {
			p.spend(a.op, handOverCost)
			p.at(a.op).Write(a.window(), value.boxed)
		})
		return
	}
	p.emit(func() {
		b, position := a.locate()
		if !b.IsOpen {
			p.at(a.op).Open(b.Allocation)
		}
		b.Put(position, value.bits, value.cause)
	})
}
