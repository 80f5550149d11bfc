package flatbuffer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// blockWriter collects the lists of one block.
type blockWriter struct {
	*writer
	operators, tensors, shapes list
	declared                   map[*ir.Op]bool // the variables among its tensors
}

// variableTensor is the tensor that stands for a variable in each block that uses it.
type variableTensor struct {
	name   text
	record record
}

// writeRegion adds a region to the file, in front of the bodies in it, and returns its name.
func (w *writer) writeRegion(r *ir.Region, wanted string) text {
	name, slot, body := w.unique(wanted), len(w.regions), r.Entry()
	w.regions = append(w.regions, nil)
	b := &blockWriter{writer: w, declared: map[*ir.Op]bool{}}
	w.main = cmp.Or(w.main, b)
	if len(r.Blocks()) > 1 {
		w.refuse(r.Parent(), errors.New("it has more than one block"))
		return name
	}
	var inputs list
	for _, arg := range body.Args() {
		input, err := b.define(arg, cmp.Or(nameIn(arg.Loc().Attr), "input"), nil)
		if inputs = append(inputs, input); err != nil {
			w.refuse(r.Parent(), err)
		}
	}
	for op := body.First(); op != body.Last(); op = op.Next() {
		if err := b.writeOp(op); err != nil {
			w.refuse(op, err)
		}
	}
	outputs := b.writeOutputs(body.Last())
	w.regions[slot] = record{regionName: linked(name), regionBlocks: linked(list{record{
		blockName: linked(name), blockOperators: linked(b.operators), blockTensors: linked(b.tensors),
		blockInputs: linked(inputs), blockOutputs: linked(outputs), blockShapes: linked(b.shapes),
	}})}
	return name
}

// writeOutputs returns the names of what a block gives. Readers expect an operator of the block behind each
// output, so an input, a value from outside and a value that is given twice pass through an identity.
func (b *blockWriter) writeOutputs(terminator *ir.Op) (outputs list) {
	given := map[*ir.Value]bool{}
	for _, v := range terminator.Operands().Values() {
		name := b.names[v]
		if v.Type().IsTensor() && (given[v] || v.Op() == nil || v.Op().Block() != terminator.Block()) {
			// What is wrong with its type has been reported where the value was defined.
			copied, _ := b.declare(v.Type(), string(name), nil)
			b.addOperator(identityOperator, identityOperator, record{}, list{name}, list{copied}, nil)
			name = copied
		}
		given[v], outputs = true, append(outputs, name)
	}
	return outputs
}

// nameIn returns the name that a location gives, or "".
func nameIn(loc *ir.Attr) string {
	if loc != nil && loc.Bits() == ir.NamedPlace {
		return loc.Str()
	}
	return ""
}

// resultLoc returns the location that names a result: one of as many fused ones as there are results, or the whole.
func resultLoc(op *ir.Op, result int) *ir.Attr {
	if loc := op.Loc.Attr; loc != nil && loc.Bits() == ir.FusedPlace && len(loc.Members()) == op.NumResults() {
		return loc.Members()[result]
	}
	return op.Loc.Attr
}

// define declares the tensor or the shape for a value. Only a constant has values.
func (b *blockWriter) define(v *ir.Value, wanted string, values *ir.Attr) (text, error) {
	name, err := b.declare(v.Type(), wanted, values)
	b.names[v] = name
	return name, err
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
		tensorIsUnranked: flag(!t.HasRank()), tensorVariableName: linked(text("")),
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
			v.record[tensorIsVariable], v.record[tensorVariableName] = flag(true), linked(text(name))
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
