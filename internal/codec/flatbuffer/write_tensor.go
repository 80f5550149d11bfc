package flatbuffer

import (
	"cmp"
	"errors"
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
	name := b.ports[v]
	if name == "" || v.Block() != b.body {
		name = b.unique(wanted)
	}
	b.names[v] = name
	return name, b.declare(v.Type(), name, values)
}

// declareLike declares a tensor for a copy of a value, with a new name unless one is given.
func (b *blockWriter) declareLike(v *ir.Value, name text) text {
	if name == "" {
		name = b.unique(string(b.names[v]))
	}
	_ = b.declare(v.Type(), name, nil) // an error in the type has been reported where the value was defined
	return name
}

func (b *blockWriter) declare(t *ir.Type, name text, values *ir.Attr) error {
	if !tosa.IsShapeType(t) {
		tensor, err := b.tensorRecord(name, t, values)
		b.tensors = append(b.tensors, tensor)
		return err
	}
	var data []byte
	if values != nil {
		data = elementType{ir.Index, ir.I64.Width()}.pack(tosa.ShapeRank(t), values.Elements().Bits)
	}
	b.shapes = append(b.shapes, record{
		shapeName: linked(name), shapeRank: word(uint32(tosa.ShapeRank(t))), shapeData: linked(padded(data)),
	})
	return nil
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
	if held := values.Type(); held == nil || !held.IsStatic() || !slices.Equal(held.Shape(), t.Shape()) ||
		held.Scalar().Width != elem.typ.Width() {
		return nil, fmt.Errorf("its value is not a constant of type '%s'", t)
	}
	// A splat may stand for more than any memory holds, so this comes before packing.
	size := elem.dataSize(t.NumElements())
	if size > maxFileSize-w.dataSize {
		return nil, errTooLarge
	}
	w.dataSize += size
	data, err := elem.packConstant(values)
	if elem.typ.IsInteger() && elem.width == 4 && slices.ContainsFunc(data, holdsLeastNibble) {
		return nil, errors.New("its constant holds -8, and an int4 of TOSA lies between -7 and 7")
	}
	return data, err
}

func holdsLeastNibble(pair byte) bool {
	const least = 0b1000
	return pair&0xF == least || pair>>4 == least
}

// variable returns the tensor for the variable that op uses. Each block that uses one declares it again.
func (b *blockWriter) variable(op *ir.Op) text {
	return b.declareVariable(b.symbols.Lookup(tosa.VariableName(op)))
}

// declareVariables declares all those in the file of a function.
func (b *blockWriter) declareVariables(function *ir.Op) {
	root := function
	for root.Parent() != nil {
		root = root.Parent()
	}
	for op := range root.Nested() {
		if op.Def == tosa.Variable {
			b.declareVariable(op)
		}
	}
}

func (b *blockWriter) declareVariable(declaration *ir.Op) text {
	v, known := b.variables[declaration]
	if !known {
		view, name := tosa.VariableOp{Op: declaration}, declaration.SymbolName()
		v.name = b.unique(cmp.Or(nameIn(declaration.Loc.Attr), name))
		var err error
		v.record, err = b.tensorRecord(v.name, view.TensorType(), view.InitialValue())
		if err != nil {
			b.refuse(declaration, err)
		} else {
			v.record[tensorIsVariable], v.record[tensorVariableName] = boolean(true), linked(text(name))
		}
		b.variables[declaration] = v
	}
	if !b.declared[declaration] {
		b.declared[declaration] = true
		b.tensors = append(b.tensors, v.record)
	}
	return v.name
}
