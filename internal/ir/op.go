// Package ir is the program in memory: operations, values and their uses, blocks
// and regions; types and attributes; the definitions that give operations their
// meaning; and the verifier.
//
// Types and attributes are immutable and interned for the whole process, so ==
// compares them and any goroutine may make one. Operations belong to one
// goroutine at a time; work on different functions may run in parallel.
//
// The IR is that of LLVM 22. This package knows no dialect: each describes its
// operations with Define, and their syntax with package syntax.
package ir

import (
	"fmt"
	"slices"
	"sync/atomic"
	"unsafe"

	"tosa-opt/internal/support/diag"
)

// Op is an operation. Its Def says what it means.
type Op struct {
	Def        *OpDef
	block      *Block
	prev, next *Op
	// A pointer and a count in place of each slice: that saves a third of the struct.
	operands *Use
	results  *Value
	attrs    **Attr // one for each of Def.Attrs; nil where absent
	rare     *rareParts
	Loc      Loc

	// Mark belongs to the algorithm that is running on the enclosing function, as
	// its index into a side table. It holds whatever the last one left there.
	Mark                    int32
	order                   uint32 // increases along the block, while the block is ordered
	numOperands, numResults uint32
	numAttrs                uint8
	Spelling                Spelling
	verified                bool // it and its regions passed the verifier, and have not changed since
}

// rareParts holds what most operations lack, to keep them small.
type rareParts struct {
	regions     []*Region
	successors  []*Block
	discardable *Attr
	trailer     *Trailer
	waiver      *Waiver
	// usesSymbols is set once the verifier has met a use of a symbol inside, so that it need look for none elsewhere.
	usesSymbols atomic.Bool
}

// Spelling records how an operation was written, which tells releases apart.
type Spelling uint8

// The marks of spelling. An operation that a pass made has none.
const (
	GenericForm    Spelling = 1 << iota // "dialect.name"(...)
	CustomForm                          // dialect.name ...
	WithProperties                      // <{...}>
	BareName                            // without its dialect's prefix
	BareEnum                            // with an enumeration as a bare keyword in its dictionary
	FormerSyntax                        // in a custom form that an earlier release had
	FormerOp                            // as an operation that a later release replaced by this one
	InlineAttrs                         // with `name(value)` in place of a dictionary
)

// Name returns the full name of op, such as "tosa.add".
func (op *Op) Name() string { return op.Def.Name }

// Has reports whether op has any of the traits.
func (op *Op) Has(traits Trait) bool { return op.Def.Traits&traits != 0 }

// Errorf returns an error at op, which begins "'name' op " as those of MLIR do.
func (op *Op) Errorf(format string, args ...any) *diag.Diagnostic {
	return op.Failf("'%s' op %s", op.Def.Name, fmt.Sprintf(format, args...))
}

// Failf returns an error at op with no such beginning.
func (op *Op) Failf(format string, args ...any) *diag.Diagnostic {
	d := diag.Errorf(op.Loc.Pos, format, args...)
	d.Subject = op.Def.Name
	return d
}

// NumOperands returns the number of operands.
func (op *Op) NumOperands() int { return int(op.numOperands) }

// Operand returns the value of operand i.
func (op *Op) Operand(i int) *Value { return op.Operands()[i].value }

// Operands returns the operands themselves, not a copy.
func (op *Op) Operands() Uses { return unsafe.Slice(op.operands, op.numOperands) }

func (op *Op) resultList() []Value { return unsafe.Slice(op.results, op.numResults) }
func (op *Op) attrList() []*Attr   { return unsafe.Slice(op.attrs, op.numAttrs) }

func (op *Op) holdOperands(list Uses) {
	op.operands, op.numOperands = unsafe.SliceData(list), uint32(len(list))
}
func (op *Op) holdResults(list []Value) {
	op.results, op.numResults = unsafe.SliceData(list), uint32(len(list))
}
func (op *Op) holdAttrs(list []*Attr) {
	op.attrs, op.numAttrs = unsafe.SliceData(list), uint8(len(list))
}

// SetOperand makes operand i a use of v.
func (op *Op) SetOperand(i int, v *Value) { op.Operands()[i].Set(v) }

// SetOperands replaces all operands. It leaves operandSegmentSizes to the caller.
func (op *Op) SetOperands(values ...*Value) {
	for i := range op.Operands() {
		op.Operands()[i].detach()
	}
	op.holdOperands(slices.Grow(op.Operands()[:0], len(values))[:len(values)])
	op.attachOperands(values)
	op.touch()
}

func (op *Op) attachOperands(values []*Value) {
	for i, v := range values {
		op.Operands()[i].owner = op
		op.Operands()[i].attach(v)
	}
}

// OperandSegment returns the operands that fill one of Def.Operands.
func (op *Op) OperandSegment(slot int) Uses {
	start, size := op.segmentExtent(slot)
	return op.Operands()[start : start+size]
}

func (op *Op) segmentExtent(slot int) (start, size int) {
	if op.Def.segments < 0 {
		return slotExtent(op.Def.Operands, slot, len(op.Operands()))
	}
	sizes := op.attrList()[op.Def.segments].ints
	for _, before := range sizes[:slot] {
		start += int(before)
	}
	return start, int(sizes[slot])
}

// SetOperandSegment replaces the operands of one of Def.Operands.
func (op *Op) SetOperandSegment(slot int, values ...*Value) {
	start, size := op.segmentExtent(slot)
	op.SetOperands(slices.Replace(op.Operands().Values(), start, start+size, values...)...)
	if op.Def.segments >= 0 {
		sizes := slices.Clone(op.attrList()[op.Def.segments].ints)
		sizes[slot] = int64(len(values))
		op.attrList()[op.Def.segments] = Array(I32, sizes)
	}
}

// NumResults returns the number of results.
func (op *Op) NumResults() int { return int(op.numResults) }

// Result returns result i.
func (op *Op) Result(i int) *Value { return &op.resultList()[i] }

// Type returns the type of the first result.
func (op *Op) Type() *Type { return op.resultList()[0].typ }

// Results returns the results, in a new slice.
func (op *Op) Results() []*Value {
	values := make([]*Value, len(op.resultList()))
	for i := range values {
		values[i] = &op.resultList()[i]
	}
	return values
}

// ResultTypes returns the types of the results, in a new slice.
func (op *Op) ResultTypes() []*Type {
	list := make([]*Type, len(op.resultList()))
	for i := range list {
		list[i] = op.resultList()[i].typ
	}
	return list
}

// IsUsed reports whether any result is used.
func (op *Op) IsUsed() bool {
	for i := range op.resultList() {
		if op.resultList()[i].firstUse != nil {
			return true
		}
	}
	return false
}

// Regions returns the regions of op.
func (op *Op) Regions() []*Region {
	if op.rare == nil {
		return nil
	}
	return op.rare.regions
}

// Region returns region i.
func (op *Op) Region(i int) *Region { return op.rare.regions[i] }

// Body returns the entry block of the first region, or nil if that is empty.
func (op *Op) Body() *Block { return op.Region(0).Entry() }

// Successors returns the blocks that a terminator can branch to.
func (op *Op) Successors() []*Block {
	if op.rare == nil {
		return nil
	}
	return op.rare.successors
}

// Block returns the block that holds op, or nil if op is detached or erased.
func (op *Op) Block() *Block { return op.block }

// Parent returns the operation whose region holds op, or nil.
func (op *Op) Parent() *Op { return op.block.Parent() }

// Next returns the operation after op in its block, or nil.
func (op *Op) Next() *Op { return op.next }

// Prev returns the operation before op in its block, or nil.
func (op *Op) Prev() *Op { return op.prev }

// Contains reports whether other is op or lies inside it.
func (op *Op) Contains(other *Op) bool {
	for other != nil && other != op {
		other = other.Parent()
	}
	return other != nil
}
