package flatbuffer

import (
	"cmp"
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// variableTensor is the tensor that stands for a variable in each block that uses it.
type variableTensor struct {
	name   text
	record record
}

// define declares the tensor or the shape for a value. Only a constant has values.
func (b *blockWriter) define(v *ir.Value, wanted string, values *ir.Attr) (text, error) {
	name, err := b.declare(v.Type(), wanted, values)
	b.names[v] = name
	return name, err
}

// declareLike declares a tensor for a copy of a value. What is wrong with its type has been reported where that was defined.
func (b *blockWriter) declareLike(v *ir.Value) text {
	name, _ := b.declare(v.Type(), string(b.names[v]), nil)
	return name
}

func (b *blockWriter) declare(t *ir.Type, wanted string, values *ir.Attr) (text, error) {
	name := b.unique(wanted)
	if !tosa.IsShapeType(t) {
		tensor, err := b.tensorRecord(name, t, values)
		b.tensors = append(b.tensors, tensor)
		return name, err
	}
	var data []byte
	if values != nil {
		data = elementType{ir.Index, ir.I64.Width()}.pack(tosa.ShapeRank(t), values.Elements().Bits)
	}
	b.shapes = append(b.shapes, record{shapeName: linked(name), shapeRank: word(uint32(tosa.ShapeRank(t))), shapeData: linked(padded(data))})
	return name, nil
}

// tensorRecord has every list and string that Arm's own files have, since readers do not expect one to be absent.
func (w *writer) tensorRecord(name text, t *ir.Type, values *ir.Attr) (record, error) {
	if !t.IsTensor() {
		return nil, fmt.Errorf("the format has only tensors and shapes, and no '%s'", t)
	}
	if slices.ContainsFunc(t.Params(), func(a *ir.Attr) bool { return a != nil }) {
		return nil, fmt.Errorf("the format has no place for the encoding of '%s'", t)
	}
	n, err := w.typeNumber(t)
	if err != nil {
		return nil, err
	}
	sizes, err := narrowed(tosa.ShapeAttr(t.Shape()).Elements().Ints())
	var data []byte
	if err == nil && values != nil {
		data, err = w.dataOf(elementTypes()[n], t, values)
	}
	return record{
		tensorName: linked(name), tensorSizes: linked(sizes), tensorType: word(n), tensorData: linked(padded(data)),
		tensorIsUnranked: boolean(!t.HasRank()), tensorVariableName: linked(text("")),
	}, err
}

func (w *writer) dataOf(elem elementType, t *ir.Type, values *ir.Attr) ([]byte, error) {
	if err := elem.checkConstants(); err != nil {
		return nil, err
	}
	if held := values.Type(); held == nil || !held.IsStatic() || !slices.Equal(held.Shape(), t.Shape()) || held.Scalar().Width != elem.typ.Width() {
		return nil, fmt.Errorf("its value is not a constant of type '%s'", t)
	}
	// A splat may stand for more than any memory holds, so this comes before packing.
	size := elem.dataSize(t.NumElements())
	if size > maxFileSize-w.dataSize {
		return nil, errTooLarge
	}
	w.dataSize += size
	return elem.packConstant(values)
}

// variable returns the tensor for the variable that op uses. The main block owns it, and each other one declares it again.
func (b *blockWriter) variable(op *ir.Op) text {
	declaration := b.symbols.Lookup(tosa.VariableName(op))
	v, known := b.variables[declaration]
	if !known {
		view, name := tosa.VariableOp{Op: declaration}, tosa.VariableName(op)
		var err error
		v.name = b.unique(cmp.Or(nameIn(declaration.Loc.Attr), name))
		if v.record, err = b.tensorRecord(v.name, view.TensorType(), view.InitialValue()); err != nil {
			b.refuse(declaration, err)
		} else {
			v.record[tensorIsVariable], v.record[tensorVariableName] = boolean(true), linked(text(name))
		}
		b.variables[declaration] = v
	}
	for _, in := range []*blockWriter{b.main, b} {
		if !in.declared[declaration] {
			in.declared[declaration], in.tensors = true, append(in.tensors, v.record)
		}
	}
	return v.name
}
