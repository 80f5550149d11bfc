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
	operators, tensors, shapes list
	// names has the name of the tensor or the shape for each value so far.
	names    map[*ir.Value]text
	declared map[*ir.Op]bool // the variables among its tensors
}

// writeRegion adds a region to the file, in front of the bodies in it, and returns its name.
func (w *writer) writeRegion(r *ir.Region, wanted string, captured []*ir.Value) text {
	name, slot, body := w.unique(wanted), len(w.regions), r.Entry()
	if len(r.Blocks()) != 1 {
		w.refuse(r.Parent(), errors.New("it has a region that is not one block"))
		return name
	}
	w.regions = append(w.regions, nil)
	b := &blockWriter{writer: w, names: map[*ir.Value]text{}, declared: map[*ir.Op]bool{}}
	w.main = cmp.Or(w.main, b)
	var inputs list
	for _, arg := range slices.Concat(body.Args(), captured) {
		input, err := b.define(arg, cmp.Or(nameIn(arg.Loc().Attr), "input"), nil)
		if inputs = append(inputs, input); err != nil {
			w.refuse(r.Parent(), err)
		}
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
	outputs := b.writeOutputs(body, given)
	w.regions[slot] = record{regionName: linked(name), regionBlocks: linked(list{record{
		blockName: linked(name), blockOperators: linked(b.operators), blockTensors: linked(b.tensors),
		blockInputs: linked(inputs), blockOutputs: linked(outputs), blockShapes: linked(b.shapes),
	}})}
	return name
}

func isConstant(op *ir.Op) bool { return op != nil && op.Has(ir.Constant) }

func onlyBodiesUse(constant *ir.Op) (used bool) {
	for use := range constant.Result(0).Uses() {
		if used = use.Owner().Block() != constant.Block(); !used {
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

// writeOutputs returns the names of what a block gives. Readers expect an operator of the block behind
// each output, so an input and a value that is given twice pass through an identity.
func (b *blockWriter) writeOutputs(body *ir.Block, values []*ir.Value) (outputs list) {
	given := map[*ir.Value]bool{}
	for _, v := range values {
		name, isInput := b.nameOf(v), v.Op() == nil || v.Block() != body && !isConstant(v.Op())
		if v.Type().IsTensor() && (given[v] || isInput) {
			copied := b.declareLike(v)
			b.addOperator(identityOperator, identityOperator, record{}, list{name}, list{copied}, nil)
			name = copied
		}
		given[v], outputs = true, append(outputs, name)
	}
	return outputs
}
