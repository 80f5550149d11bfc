package flatbuffer

import (
	"cmp"
	"errors"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// A block of the format sees nothing of those around it. So each one gets the constants
// that it uses as its own, and the other values from outside as further inputs.

// blockWriter collects the lists of one block.
type blockWriter struct {
	*writer
	body                       *ir.Block
	operators, tensors, shapes list
	// names has the name of the tensor or the shape for each value so far.
	names    map[*ir.Value]text
	declared map[*ir.Op]bool // the variables among its tensors
}

// writeBody adds the region for a body of an operator, and returns its name.
func (w *writer) writeBody(r *ir.Region, wanted string, captured []*ir.Value) text {
	name := w.unique(wanted)
	w.writeRegion(r, name, captured, nil)
	return name
}

// writeRegion adds a region to the file, in front of the bodies in it. An output without a name may have any.
func (w *writer) writeRegion(r *ir.Region, name text, captured []*ir.Value, outputNames []text) {
	slot, body := len(w.regions), r.Entry()
	if len(r.Blocks()) != 1 {
		w.refuse(r.Parent(), errors.New("it has a region that is not one block"))
		return
	}
	w.regions = append(w.regions, nil)
	b := &blockWriter{writer: w, body: body, names: map[*ir.Value]text{}, declared: map[*ir.Op]bool{}}
	var inputs list
	for _, arg := range slices.Concat(body.Args(), captured) {
		input, err := b.define(arg, cmp.Or(nameIn(arg.Loc().Attr), "input"), nil)
		inputs = append(inputs, input)
		if err != nil {
			w.refuse(r.Parent(), err)
		}
	}
	if slot == 0 { // the main block owns every variable, used or not
		b.declareVariables(r.Parent())
	}
	for op := body.First(); op != body.Last(); op = op.Next() {
		if !isConstant(op) || !onlyBodiesUse(op) {
			b.writeOp(op)
		}
	}
	given := body.Last().Operands().Values()
	if loop := r.Parent(); loop.Def == tosa.WhileLoop && r == loop.Region(1) {
		given = append(given, captured...)
	}
	outputs := b.writeOutputs(given, outputNames)
	w.regions[slot] = record{regionName: linked(name), regionBlocks: linked(list{record{
		blockName: linked(name), blockOperators: linked(b.operators), blockTensors: linked(b.tensors),
		blockInputs: linked(inputs), blockOutputs: linked(outputs), blockShapes: linked(b.shapes),
	}})}
}

func isConstant(op *ir.Op) bool { return op != nil && op.Has(ir.Constant) }

func onlyBodiesUse(constant *ir.Op) (used bool) {
	for use := range constant.Result(0).Uses() {
		used = use.Owner().Block() != constant.Block()
		if !used {
			break
		}
	}
	return used
}

// capturedBy returns the values from outside op that its bodies use, constants aside.
func capturedBy(op *ir.Op) []*ir.Value {
	return slices.DeleteFunc(op.Captured(), func(v *ir.Value) bool { return isConstant(v.Op()) })
}

func (b *blockWriter) nameOf(v *ir.Value) text {
	if _, known := b.names[v]; !known && isConstant(v.Op()) {
		b.writeOp(v.Op())
	}
	return b.names[v]
}

// writeOutputs returns the names of what a block gives. Readers expect an operator of the block to compute
// each output, so an input and a value that is given twice pass through an identity.
func (b *blockWriter) writeOutputs(values []*ir.Value, wanted []text) (outputs list) {
	given := map[*ir.Value]bool{}
	for i, v := range values {
		name := b.nameOf(v)
		isInput := v.Op() == nil || v.Block() != b.body && !isConstant(v.Op())
		var own text
		if i < len(wanted) && wanted[i] != name {
			own = wanted[i]
		}
		if v.Type().IsTensor() && (given[v] || isInput || own != "") {
			copied := b.declareLike(v, own)
			b.addOperator(identityOperator, identityOperator, record{}, list{name}, list{copied}, nil)
			name = copied
		}
		given[v] = true
		outputs = append(outputs, name)
	}
	return outputs
}
