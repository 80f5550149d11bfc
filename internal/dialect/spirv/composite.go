package spirv

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// CompositeConstruct makes a vector, an array or a struct of its members.
var CompositeConstruct = ir.Define(ir.OpDef{
	Name:     "spirv.CompositeConstruct",
	Operands: []ir.Slot{ir.Many(anyType, "constituents")},
	Results:  result(composites),
	Traits:   ir.Pure,
	Syntax:   syntax.Functional,
	Verify:   verifyConstruct,
})

// CompositeExtract reads a member, going one level down for each index.
var CompositeExtract = ir.Define(ir.OpDef{
	Name:     "spirv.CompositeExtract",
	Operands: []ir.Slot{{Name: "composite", Type: composites}},
	Attrs:    []ir.AttrSlot{{Name: "indices", Kind: int32List}},
	Results:  result(anyType),
	Traits:   ir.Pure,
	Syntax: syntax.Form("$composite `` $indices `:` type($composite) member($result, $composite, $indices)",
		memberType),
	Verify: verifyExtract,
})

// NewExtract returns member i of a composite.
func NewExtract(b *ir.Builder, composite *ir.Value, i int64) *ir.Value {
	return b.ValueWith(CompositeExtract, MemberType(composite.Type(), i), []*ir.Value{composite},
		ir.With("indices", ir.List(ir.Int(ir.I32, i))))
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

// memberType gives a result the type that indices lead to in a composite.
var memberType = &syntax.Directive{Name: "member", Read: func(r ir.Reader, s *ir.ParseState, args []syntax.Arg) {
	result, t, indices := args[0].Pending(s), args[1].Pending(s).Type, s.Get(args[2].Name)
	result.Type = extractedType(t, indices)
	if result.Type == nil {
		r.Failf(s.Pos, "indices %s out of bounds for '%s'", indices, t)
	}
}}

func verifyExtract(op *ir.Op) error {
	if t := op.Operand(0).Type(); extractedType(t, op.Attr(0)) != op.Type() {
		return op.Errorf("invalid result type: indices %s of '%s' do not lead to '%s'", op.Attr(0), t, op.Type())
	}
	return nil
}
