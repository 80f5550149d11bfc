package flatbuffer

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	flatbuffers "github.com/google/flatbuffers/go"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// operatorFor returns the name of the operator that op is written as, or "".
// A constant tensor of any dialect is a CONST.
func operatorFor(op *ir.Op) string {
	name, isTOSA := strings.CutPrefix(op.Name(), dialectPrefix)
	switch {
	case isTOSA && operatorNumbers()[name] != 0 && ir.Lookup(op.Name()) == op.Def:
		return name
	case op.Has(ir.Constant) && op.Type().IsTensor() && op.Attr(0).IsElements():
		return constOperator
	default:
		return ""
	}
}

func (b *blockWriter) writeOp(op *ir.Op) {
	name := operatorFor(op)
	if name == "" {
		b.refuse(op, errors.New("the format has no such operator"))
		return
	}
	var captured []*ir.Value
	if len(op.Regions()) > 0 {
		captured = capturedBy(op)
	}
	var inputs list
	for _, v := range append(op.Operands().Values(), captured...) {
		inputs = append(inputs, b.nameOf(v))
	}
	outputs, failure := b.defineResults(op, name)
	// As in Arm's files, an access to a variable is an identity with another tag.
	written := name
	switch op.Def {
	case tosa.VariableRead:
		written, inputs = identityOperator, list{b.variable(op)}
	case tosa.VariableWrite:
		written, outputs = identityOperator, list{b.variable(op)}
	case tosa.WhileLoop:
		for _, v := range captured {
			outputs = append(outputs, b.declareLike(v, ""))
		}
	}
	attributes, err := b.attributesOf(op, operators()[operatorNumbers()[name]], captured)
	b.addOperator(written, name, attributes, inputs, outputs, resultLoc(op, 0))
	failure = cmp.Or(failure, err, checkCaptured(captured), checkSigns(op))
	if failure != nil {
		b.refuse(op, failure)
	}
}

func (b *blockWriter) defineResults(op *ir.Op, fallbackName string) (outputs list, failure error) {
	var values *ir.Attr
	if isConstant(op) {
		values = op.Attr(0)
	}
	for i, v := range op.Results() {
		output, err := b.define(v, cmp.Or(nameIn(resultLoc(op, i)), fallbackName), values)
		outputs, failure = append(outputs, output), cmp.Or(failure, err)
	}
	return outputs, failure
}

func checkCaptured(captured []*ir.Value) error {
	if slices.ContainsFunc(captured, func(v *ir.Value) bool { return tosa.IsShapeType(v.Type()) }) {
		return errors.New("a body uses a shape that is computed outside it, and only tensors can be passed in")
	}
	return nil
}

func (b *blockWriter) addOperator(name, tag string, attributes record, inputs, outputs list, loc *ir.Attr) {
	n := operatorNumbers()[name]
	if n > operatorNumbers()[lastOperatorOf10] {
		b.version = version11
	}
	o := record{
		operatorNumber: word(n), operatorAttributeTag: number(flatbuffers.SizeUint8, uint64(operatorNumbers()[tag])),
		operatorAttribute: linked(attributes), operatorInputs: linked(inputs),
		operatorOutputs: linked(outputs), operatorLocation: {},
	}
	if nameIn(loc) != "" {
		if origin := nameIn(loc.Members()[0]); origin != "" {
			o[operatorLocation] = linked(record{locationText: linked(text(origin))})
		}
	}
	b.operators = append(b.operators, o)
}

func (w *writer) attributesOf(op *ir.Op, o operator, captured []*ir.Value) (record, error) {
	attributes := make(record, len(o.fields))
	for i, f := range o.fields {
		a := op.Named(f.name)
		if op.Def == tosa.Cast {
			a = ir.Bool(castsUnsigned(op))
			if a == ir.True {
				w.version, w.features = version11, w.features|unsignedCastFeature
			}
		}
		if f.kind == regionKind {
			attributes[i] = linked(w.writeBody(op.Region(i), f.name, captured))
			continue
		}
		written, err := f.kind.write(w, a)
		if err != nil {
			return nil, fmt.Errorf("in its %s, %w", f.name, err)
		}
		attributes[i] = written
	}
	return attributes, nil
}

func isUnsigned(t *ir.Type) bool { return t.IsTensor() && t.Storage().IsUnsigned() }

// castsUnsigned reports whether a cast needs the flag, which takes the place of an unsigned type.
func castsUnsigned(op *ir.Op) bool {
	from, to := op.Operand(0).Type(), op.Type().Storage()
	return tosa.CastsUnsigned(op) || isUnsigned(from) && (to.IsFloat() || to.Width() > from.Storage().Width())
}

// checkSigns refuses an operation that computes something else once its unsigned types are signless, as all
// the format's are.
func checkSigns(op *ir.Op) error {
	types := append(op.Operands().Types(), op.ResultTypes()...)
	at := slices.IndexFunc(types, isUnsigned)
	switch rescale := (tosa.RescaleOp{Op: op}); {
	case at < 0 || op.Has(ir.Constant) || tosa.NumericsOf(op).IgnoresSigns:
	case op.Def == tosa.Cast && (!types[0].Storage().IsFloat() || !isUnsigned(op.Type())):
	case op.Def == tosa.Rescale && rescale.InputZPUnsigned() == rescale.InputUnsigned() &&
		rescale.OutputZPUnsigned() == rescale.OutputUnsigned():
	default:
		return fmt.Errorf("the format has no unsigned types, and '%s' would be read as signed", types[at])
	}
	return nil
}
