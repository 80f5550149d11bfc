package spirv

import "tosa-opt/internal/ir"

// CompositeConstruct makes a vector, an array or a struct of its members.
var CompositeConstruct = ir.Define(ir.OpDef{
	Name:     "spirv.CompositeConstruct",
	Operands: []ir.Slot{ir.Many(anyType, "constituents")},
	Results:  result(composites),
	Traits:   ir.Pure,
	Syntax:   ir.FunctionalSyntax,
	Verify:   verifyConstruct,
})

// CompositeExtract reads a member, going one level down for each index.
var CompositeExtract = ir.Define(ir.OpDef{
	Name:     "spirv.CompositeExtract",
	Operands: []ir.Slot{{Name: "composite", Type: composites}},
	Attrs:    []ir.AttrSlot{{Name: "indices", Kind: int32List, InSyntax: true}},
	Results:  result(anyType),
	Traits:   ir.Pure,
	Syntax:   ir.Syntax{Parse: parseExtract, Print: printExtract},
	Verify:   verifyExtract,
})

// NewExtract returns member i of a composite.
func NewExtract(b *ir.Builder, composite *ir.Value, i int64) *ir.Value {
	return b.ValueWith(CompositeExtract, MemberType(composite.Type(), i), []*ir.Value{composite}, ir.List(ir.Int(ir.I32, i)))
}

func verifyConstruct(op *ir.Op) error {
	t, filled := op.Type(), int64(0)
	for _, have := range op.Operands().Types() {
		length := int64(1)
		if t.IsVector() { // a vector can be made of shorter ones
			have, length = have.Elem(), have.NumElements()
		}
		filled += length
		if want := MemberType(t, filled-1); want == nil {
			return op.Errorf("has incorrect number of operands: '%s' has only %d members", t, filled-length)
		} else if have != want {
			return op.Errorf("operand type mismatch: expected operand type '%s', but provided '%s'", want, have)
		}
	}
	if MemberType(t, filled) != nil {
		return op.Errorf("has incorrect number of operands: '%s' has more than %d members", t, filled)
	}
	return nil
}

// extractedType returns the type that a list of indices leads to, or nil.
func extractedType(t *ir.Type, indices *ir.Attr) *ir.Type {
	if !int32List.Holds(indices) || len(indices.Members()) == 0 {
		return nil
	}
	for _, index := range indices.Members() {
		t = MemberType(t, index.Int())
		if t == nil {
			break
		}
	}
	return t
}

func parseExtract(r ir.Reader, s *ir.OpState) {
	composite, pos, indices := r.Operand(), r.Pos(), r.Attr()
	r.Expect(":")
	t := r.Type()
	r.Resolve(s, t, composite)
	member := extractedType(t, indices)
	if member == nil {
		r.Failf(pos, "indices %s out of bounds for '%s'", indices, t)
	}
	s.Attrs, s.Types = append(s.Attrs, indices), append(s.Types, member)
}

func printExtract(w ir.Writer, op *ir.Op) {
	ir.WriteOperands(w, op.Operands())
	w.Attr(op.Attr(0))
	w.Text(" : ")
	w.OperandTypes(op.Operands())
}

func verifyExtract(op *ir.Op) error {
	if t := op.Operand(0).Type(); extractedType(t, op.Attr(0)) != op.Type() {
		return op.Errorf("invalid result type: indices %s of '%s' do not lead to '%s'", op.Attr(0), t, op.Type())
	}
	return nil
}
