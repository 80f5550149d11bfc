package flatbuffer

import (
	"cmp"
	"math"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
)

// tensor is the declaration of a tensor or a shape.
type tensor struct {
	table
	name     string
	loc      ir.Loc
	typ      *ir.Type
	elem     elementType
	data     span
	variable *ir.Op // its tosa.variable, if it is one
}

// storedConstant is the key of a constant, since tensors may share their data.
type storedConstant struct {
	data span
	typ  *ir.Type
}

func nameLoc(name string) *ir.Attr { return ir.NewNameLoc(name, ir.UnknownLoc) }

func (s *scope) declareTensors() {
	for _, t := range s.block.children(blockTensors) {
		s.readTensor(s.declare(t, "tensor", t.text(tensorName)))
	}
	for _, t := range s.block.children(blockShapes) {
		shape := s.declare(t, "shape", t.text(shapeName))
		t.requireOnly(shapeFields, "a shape")
		shape.elem = s.types[slices.IndexFunc(s.types, func(e elementType) bool { return e.typ == ir.Index })]
		shape.typ, shape.data = shapeType(t, int64(t.word(shapeRank))), t.vector(shapeData, 1)
	}
}

func (s *scope) declare(t table, kind, name string) *tensor {
	declared := &tensor{table: t, name: name, loc: s.locate(t, place{kind, name, s.block}, nameLoc(name))}
	if s.tensors[name] != nil {
		t.failf("the block declares the name twice")
	}
	s.tensors[name] = declared
	return declared
}

func (r *reader) elementType(t table, field int) elementType {
	n := t.word(field)
	if n == 0 || n >= uint32(len(r.types)) {
		t.failf("TOSA %s has no type with the number %d", r.version, n)
	}
	return r.types[n]
}

func (r *reader) readTensor(t *tensor) {
	t.requireOnly(tensorFields, "a tensor")
	if t.word(tensorScaleType) != 0 {
		t.failf("the tensor has a block-scaled type, which tosa-opt does not read from a flatbuffer")
	}
	t.elem, t.data = r.elementType(t.table, tensorType), t.vector(tensorData, 1)
	// An offset of 1 is how writers reserve the field.
	if offset, size := t.long(tensorDataOffset), t.long(tensorDataSize); offset > 1 {
		t.file.require(t.pos, int64(min(offset, math.MaxInt64)), int64(min(size, math.MaxInt64)), "the data")
		t.data = span{int(offset), int(size)}
	}
	switch sizes := t.sizes(); {
	case t.elem.typ != ir.Index && t.flag(tensorIsUnranked):
		t.typ = ir.Unranked(ir.TensorType, t.elem.typ)
	case t.elem.typ != ir.Index:
		t.typ = ir.Tensor(sizes, t.elem.typ)
	case len(sizes) > 1 || slices.Contains(sizes, ir.Dynamic):
		t.failf("a shape must be a list of a known length")
	case len(sizes) == 0 && !r.version.is080():
		t.typ = tosa.ShapeType(0)
	default:
		t.typ = shapeType(t.table, ir.NumElements(sizes))
	}
	if t.flag(tensorIsVariable) {
		r.declareVariable(t)
	}
}

func (t *tensor) sizes() []int64 {
	sizes := t.int32s(tensorSizes)
	if len(sizes) > parser.MaxRank {
		t.failf("the tensor has rank %d, and at most %d is read", len(sizes), parser.MaxRank)
	}
	for axis, size := range sizes {
		if size < unknownSize {
			t.failf("the tensor has the size %d", size)
		} else if size == unknownSize {
			sizes[axis] = ir.Dynamic
		}
	}
	return sizes
}

func shapeType(t table, rank int64) *ir.Type {
	if rank > tosa.MaxShapeRank {
		t.failf("the shape has %d sizes, and at most %d are read", rank, tosa.MaxShapeRank)
	}
	return tosa.ShapeType(int(rank))
}

// constantOf returns the data of a tensor or a shape.
func (r *reader) constantOf(t *tensor) *ir.Attr {
	typ := t.typ
	if tosa.IsShapeType(typ) {
		typ = ir.Tensor([]int64{int64(tosa.ShapeRank(typ))}, ir.Index)
	}
	if known := r.constants[storedConstant{t.data, typ}]; known != nil {
		return known
	}
	if !typ.IsStatic() {
		t.failf("a constant cannot have the type '%s', whose size is unknown", typ)
	}
	if err := t.elem.checkConstants(); err != nil {
		t.failf("%s", err)
	}
	size := t.elem.dataSize(typ.NumElements())
	if int64(t.data.size) < size || t.data.size > paddedSize(int(size)) {
		t.failf("a constant of type '%s' takes %d bytes, and its data has %d", typ, size, t.data.size)
	}
	t.file.spend(t.pos, t.data.size)
	values := t.elem.unpack(typ, t.file.bytes(span{t.data.start, int(size)}))
	r.constants[storedConstant{t.data, typ}] = values
	return values
}

func (s *scope) newConstant(t *tensor, loc ir.Loc) *ir.Value {
	return tosa.NewConstant(s.at(loc), s.constantOf(t), t.typ)
}

// declareVariable adds a variable to the module. Each block that uses one declares it again.
func (r *reader) declareVariable(t *tensor) {
	t.variable = r.variables[t.name]
	if t.variable != nil {
		return
	}
	if !t.typ.HasRank() {
		t.failf("a variable cannot have the type '%s'", t.typ)
	}
	parts := ir.OperationState{Attrs: []ir.NamedAttr{
		ir.With("sym_name", ir.String(cmp.Or(t.text(tensorVariableName), t.name))),
		ir.With("var_shape", tosa.ShapeAttr(t.typ.Shape())), ir.With("type", ir.TypeOf(t.typ.Elem())),
	}}
	if t.data.size > 0 {
		parts.Set("initial_value", r.constantOf(t))
	}
	r.builder.MoveTo(ir.AtEnd(r.module.Body()))
	r.builder.Loc = t.loc
	t.variable = r.builder.Create(tosa.Variable, parts)
	r.variables[t.name] = t.variable
}

func (t *tensor) variableName() ir.NamedAttr {
	return ir.With("name", t.variable.Named("sym_name"))
}

// read returns what a variable holds.
func (t *tensor) read(b *ir.Builder, as *ir.Type) *ir.Value {
	return b.ValueWith(tosa.VariableRead, as, nil, t.variableName())
}

func (t *tensor) write(b *ir.Builder, v *ir.Value) {
	b.Create(tosa.VariableWrite, ir.OperationState{Operands: []*ir.Value{v}, Attrs: []ir.NamedAttr{t.variableName()}})
}
