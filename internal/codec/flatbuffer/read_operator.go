package flatbuffer

import (
	"cmp"
	"slices"
	"strings"

	flatbuffers "github.com/google/flatbuffers/go"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// operatorReader collects the parts of one operation.
type operatorReader struct {
	*scope
	ir.OperationState
	operator
	table   table
	loc     ir.Loc
	inputs  []string
	outputs []*tensor
}

// tag returns which kind of table holds the attributes of an operator, or 0 if it has none.
func (t table) tag() uint8 { return uint8(t.bits(operatorAttributeTag, flatbuffers.SizeUint8)) }

func (s *scope) readOperator(listed *listedOperator) {
	o := &operatorReader{scope: s, table: listed.table, inputs: listed.names(operatorInputs)}
	for _, name := range listed.outputs {
		o.outputs = append(o.outputs, s.tensorNamed(o.table, name))
	}
	o.locate()
	o.table.requireOnly(operatorFields, "an operator")
	n := o.table.word(operatorNumber)
	if n >= uint32(len(s.operators)) || s.operators[n].name == "" {
		o.table.failf("TOSA %s has no operator with the number %d that tosa-opt knows", s.version, n)
	}
	o.operator = s.operators[n]
	for i, v := range o.results() {
		if output := o.outputs[i]; output.variable != nil {
			output.write(s.at(o.loc), v)
		} else {
			s.values[output.name] = v
		}
	}
}

// locate names the operation after its outputs. What the file says of its origin goes inside each name.
func (o *operatorReader) locate() {
	origin, first := ir.UnknownLoc, ""
	if note := o.table.child(operatorLocation).text(locationText); note != "" {
		origin = nameLoc(note)
	}
	names := make([]*ir.Attr, len(o.outputs))
	for i, output := range o.outputs {
		names[i], first = ir.NewNameLoc(output.name, origin), cmp.Or(first, output.name)
	}
	attr := origin
	if len(names) > 0 {
		attr = ir.NewFusedLoc(nil, names...)
	}
	o.loc = o.scope.locate(o.table, place{"operator for", first, o.block}, attr)
}

func (o *operatorReader) failf(format string, args ...any) {
	o.table.failf(strings.ToUpper(o.name)+" "+format, args...)
}

func (o *operatorReader) requireCounts(inputs, outputs int) {
	if len(o.inputs) != inputs || len(o.outputs) != outputs {
		o.failf("has %d inputs and %d outputs, and must have %d and %d", len(o.inputs), len(o.outputs), inputs, outputs)
	}
}

// results adds the operation, and returns the values of the operator's outputs.
func (o *operatorReader) results() []*ir.Value {
	switch o.name {
	case constOperator, shapeOperator:
		o.readFields()
		o.requireCounts(0, 1)
		return []*ir.Value{o.newConstant(o.outputs[0], o.loc)}
	case declareOperator:
		o.readFields()
		if len(o.inputs) > 0 || slices.ContainsFunc(o.outputs, func(t *tensor) bool { return t.variable == nil }) {
			o.failf("can have no inputs, and only variables as its outputs")
		}
		return nil // the tensor has declared it
	case identityOperator, readOperator, writeOperator:
		if v := o.variableAccess(); v != nil {
			return []*ir.Value{v}
		}
	}
	def := o.reading.Lookup(dialectPrefix + o.name)
	if def == nil {
		o.failf("is an operator of TOSA %s that tosa-opt's dialect lacks", o.version)
	}
	o.Operands = o.valuesOf(o.table, o.inputs)
	for _, output := range o.outputs {
		o.Types = append(o.Types, output.typ)
	}
	o.readFields()
	return o.at(o.loc).Create(def, o.OperationState).Results()
}

// variableAccess returns what an operator copies from or to a variable, or nil if it is a plain identity.
// Arm's tools write both accesses as an identity, with the tag of a read or a write, or with its own.
func (o *operatorReader) variableAccess() *ir.Value {
	o.requireCounts(1, 1)
	from, to := o.tensorNamed(o.table, o.inputs[0]), o.outputs[0]
	switch {
	case from.variable != nil:
		return from.read(o.at(o.loc), to.typ)
	case to.variable != nil:
		return o.valueOf(o.table, from.name)
	case o.name != identityOperator:
		o.failf("names no variable")
	}
	return nil
}

func (o *operatorReader) readFields() {
	attributes := o.table.child(operatorAttribute)
	isRequired := func(f field) bool { return !f.kind.optional }
	switch tag := o.table.tag(); {
	case tag != 0 && tag != o.tag:
		o.failf("has the attributes of another operator, with the number %d", tag)
	case (tag == 0 || !o.table.has(operatorAttribute)) && slices.ContainsFunc(o.fields, isRequired):
		o.failf("lacks its attributes")
	}
	attributes.requireOnly(len(o.fields), strings.ToUpper(o.name))
	attributes.blame = o.table.pos
	for i, f := range o.fields {
		if at := (fieldAt{attributes, i, f.name}); f.kind == regionKind {
			o.Regions = append(o.Regions, o.readBody(at))
		} else {
			o.at(o.loc)
			if a := f.kind.read(o, at); a != nil {
				o.Set(f.name, a)
			}
		}
	}
}

// readBody reads the region that a field names, or else the block beside the operator's own.
func (o *operatorReader) readBody(f fieldAt) *ir.Region {
	name := f.text(f.index)
	body := o.bodyNamed(o.table, bodyName{name: name})
	if body == nil {
		body = o.bodyNamed(o.table, bodyName{o.block.region, name})
	}
	if body == nil {
		o.failf("has the %s %q, which is no region or block", f.name, name)
	}
	return o.readBlock(body, o.scope, tosa.Yield)
}

// inputElement returns the type of the elements of the first input.
func (o *operatorReader) inputElement() *ir.Type {
	if len(o.Operands) == 0 || !o.Operands[0].Type().IsTensor() || !o.Operands[0].Type().Elem().IsNumber() {
		o.failf("needs a tensor of numbers as its first input")
	}
	return o.Operands[0].Type().Elem()
}
