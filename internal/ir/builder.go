package ir

import (
	"slices"

	"tosa-opt/internal/support/heap"
)

// Builder makes operations and inserts them at its insertion point. The zero
// value makes detached operations. A Builder belongs to one goroutine.
type Builder struct {
	// Loc is given to the operations and block arguments that are made.
	Loc Loc
	// OnInsert, if set, is told of each operation that is made.
	OnInsert func(*Op)

	point       Point
	ops         heap.Slab[Op]
	rares       heap.Slab[rareParts]
	uses        heap.Slab[Use]
	values      heap.Slab[Value]
	attrs       heap.Slab[*Attr]
	regions     heap.Slab[Region]
	blocks      heap.Slab[Block]
	locs        heap.Slab[Loc]
	argLists    heap.Slab[*Value]
	regionLists heap.Slab[*Region]
	blockLists  heap.Slab[*Block]
}

// Point is a place between operations.
type Point struct {
	Block  *Block
	Before *Op // nil for the end of the block
}

// Before returns the point in front of op.
func Before(op *Op) Point { return Point{op.block, op} }

// After returns the point after op.
func After(op *Op) Point { return Point{op.block, op.next} }

// AtStart returns the point in front of all operations of b.
func AtStart(b *Block) Point { return Point{b, b.first} }

// AtEnd returns the point after all operations of b.
func AtEnd(b *Block) Point { return Point{Block: b} }

// AfterValue returns the first point at which v exists.
func AfterValue(v *Value) Point {
	if v.op != nil {
		return After(v.op)
	}
	return AtStart(v.block)
}

// Point returns the insertion point.
func (b *Builder) Point() Point { return b.point }

// MoveTo sets the insertion point and returns the one before, so that
// `defer b.MoveTo(b.MoveTo(p))` moves it for the rest of a function.
func (b *Builder) MoveTo(p Point) Point {
	b.point, p = p, b.point
	return p
}

// StandAt makes what follows go in front of op, with its location.
func (b *Builder) StandAt(op *Op) { b.point, b.Loc = Before(op), op.Loc }

// OperationState are what an operation is made of. Create copies the slices.
type OperationState struct {
	Operands   []*Value
	Types      []*Type
	Attrs      []NamedAttr // in any order; slots that stay empty get their defaults
	Regions    []*Region   // if nil, the operation gets OpDef.Regions empty ones
	Successors []*Block
}

// Set adds a named attribute.
func (p *OperationState) Set(name string, value *Attr) { p.Attrs = append(p.Attrs, With(name, value)) }

// Get returns the attribute that was last set under a name, or nil.
func (p *OperationState) Get(name string) *Attr {
	for _, entry := range slices.Backward(p.Attrs) {
		if entry.Name == name {
			return entry.Value
		}
	}
	return nil
}

// With names an attribute for an operation that is being made. A nil value stands for none.
func With(name string, value *Attr) NamedAttr { return NamedAttr{name, value} }

// Create makes an operation and inserts it.
func (b *Builder) Create(def *OpDef, s OperationState) *Op { return b.create(def, s, nil) }

// CreateTwin makes an operation like model, which has no regions or successors, with other operands.
func (b *Builder) CreateTwin(model *Op, operands []*Value) *Op {
	op := &b.ops.Take(1)[0]
	op.Def, op.Loc, op.Spelling = model.Def, b.Loc, model.Spelling
	op.holdOperands(b.uses.Take(len(operands)))
	op.attachOperands(operands)
	op.holdResults(b.values.Take(model.NumResults()))
	for i := range op.resultList() {
		op.resultList()[i] = Value{typ: model.Result(i).typ, op: op, index: int32(i)}
	}
	op.holdAttrs(b.attrs.Take(len(model.attrList())))
	copy(op.attrList(), model.attrList())
	if model.rare != nil {
		op.rare = &b.rares.Take(1)[0]
		op.rare.discardable = model.rare.discardable
	}
	b.insert(op)
	return op
}

// create is Create with the attribute slots filled as those of another operation.
func (b *Builder) create(def *OpDef, s OperationState, slots []*Attr) *Op {
	op := &b.ops.Take(1)[0]
	op.Def, op.Loc = def, b.Loc
	op.holdOperands(b.uses.Take(len(s.Operands)))
	op.attachOperands(s.Operands)
	op.holdResults(b.values.Take(len(s.Types)))
	for i, t := range s.Types {
		op.resultList()[i] = Value{typ: t, op: op, index: int32(i)}
	}
	if def.Regions > 0 || len(s.Regions) > 0 || len(s.Successors) > 0 {
		b.addRareParts(op, s.Regions, s.Successors)
	}
	if len(def.Attrs) > 0 || len(s.Attrs) > 0 {
		op.holdAttrs(b.attrs.Take(len(def.Attrs)))
		copy(op.attrList(), slots)
		op.setAttrs(s.Attrs)
		op.FillDefaults()
	}
	b.insert(op)
	return op
}

func (b *Builder) insert(op *Op) {
	if b.point.Block != nil {
		b.point.Block.Insert(op, b.point.Before)
	}
	if b.OnInsert != nil {
		b.OnInsert(op)
	}
}

func (b *Builder) addRareParts(op *Op, regions []*Region, successors []*Block) {
	op.rare = &b.rares.Take(1)[0]
	op.rare.successors = cloned(successors)
	if regions == nil {
		op.rare.regions = b.regionLists.Take(max(op.Def.Regions, 0))
		for i := range op.rare.regions {
			op.rare.regions[i] = b.NewRegion()
		}
	} else {
		op.rare.regions = b.regionLists.Take(len(regions))
		copy(op.rare.regions, regions)
	}
	for _, region := range op.rare.regions {
		region.owner = op
	}
}

// Value makes an operation with one result and default attributes, and returns the result.
func (b *Builder) Value(def *OpDef, t *Type, operands ...*Value) *Value {
	return b.ValueWith(def, t, operands)
}

// ValueWith is Value with attributes.
func (b *Builder) ValueWith(def *OpDef, t *Type, operands []*Value, attrs ...NamedAttr) *Value {
	return b.Create(def, OperationState{Operands: operands, Types: []*Type{t}, Attrs: attrs}).Result(0)
}

// Statement makes an operation without results, such as a terminator.
func (b *Builder) Statement(def *OpDef, operands ...*Value) *Op {
	return b.Create(def, OperationState{Operands: operands})
}

// NewRegion returns an empty region to put in OperationState.
func (b *Builder) NewRegion() *Region {
	r := &b.regions.Take(1)[0]
	r.blocks = b.blockLists.Take(1)[:0]
	return r
}

// NewBlock appends a block to a region, which may be nil. It does not move the insertion point.
func (b *Builder) NewBlock(r *Region, argTypes ...*Type) *Block {
	block := &b.blocks.Take(1)[0]
	block.args = b.argLists.Take(len(argTypes))
	block.argLocs = b.locs.Take(len(argTypes))
	args := b.values.Take(len(argTypes))
	for i, t := range argTypes {
		args[i] = Value{typ: t, block: block, index: int32(i)}
		block.args[i], block.argLocs[i] = &args[i], b.Loc
	}
	if r != nil {
		r.Append(block)
	}
	return block
}

// Segments returns the operandSegmentSizes attribute for groups of the given sizes.
func Segments(sizes ...int) NamedAttr {
	wide := make([]int64, 0, 8)
	for _, size := range sizes {
		wide = append(wide, int64(size))
	}
	return With(SegmentSizes.Name, Array(I32, wide))
}

// Push is append for a side table that grows with the program. It doubles a full slice, where
// append adds a quarter and so leaves four times the table after for a collector that is off.
func Push[T any](table []T, item T) []T {
	if len(table) == cap(table) {
		table = slices.Grow(table, len(table))
	}
	return append(table, item)
}

// cloned is slices.Clone without spare capacity, so that appending to a shared slice copies it.
func cloned[T any](items []T) []T {
	if len(items) == 0 {
		return nil
	}
	return append(make([]T, 0, len(items)), items...)
}
