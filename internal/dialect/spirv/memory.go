package spirv

import (
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// Variable allocates memory that lasts until its function returns.
var Variable = ir.Define(ir.OpDef{
	Name:     "spirv.Variable",
	Operands: []ir.Slot{{Name: "initializer", Type: anyType, Arity: ir.Optional}},
	Attrs:    []ir.AttrSlot{{Name: "storage_class", Kind: StorageClass.Kind}},
	Results:  result(pointers),
	Traits:   ir.ReadOnly,
	Syntax:   variableSyntax,
	Verify:   verifyVariable,
})

// NewVariable returns a pointer to new memory for a value of type t.
func NewVariable(b *ir.Builder, t *ir.Type) *ir.Value {
	return b.ValueWith(Variable, Pointer(t, FunctionStorage), nil,
		ir.With("storage_class", StorageClass.Case(FunctionStorage)))
}

// AccessChain points to a member of what its first operand points to.
var AccessChain = ir.Define(ir.OpDef{
	Name:     "spirv.AccessChain",
	Operands: []ir.Slot{{Name: "base_ptr", Type: pointers}, ir.Many(oneInteger, "indices")},
	Results:  result(pointers),
	Traits:   ir.Pure,
	Syntax:   syntax.Form(AccessFormat + " `->` type($result)"),
	Verify:   verifyAccessChain,
})

// Load reads through a pointer. It stays even if it is unused, since it may be volatile.
var Load = ir.Define(ir.OpDef{
	Name:     "spirv.Load",
	Operands: []ir.Slot{{Name: "ptr", Type: pointers}},
	Attrs:    memoryOperands,
	Results:  result(anyType),
	Syntax:   accessSyntax,
	Verify:   verifyAccess,
})

// Store writes its second operand through its first.
var Store = ir.Define(ir.OpDef{
	Name:     "spirv.Store",
	Operands: []ir.Slot{{Name: "ptr", Type: pointers}, {Name: "value", Type: anyType}},
	Attrs:    memoryOperands,
	Syntax:   accessSyntax,
	Verify:   verifyAccess,
})

func verifyVariable(op *ir.Op) error {
	switch {
	case op.Attr(0).Body() != FunctionStorage || StorageOf(op.Type()) != FunctionStorage:
		return op.Errorf("can only be used to model function-level variables. Use spirv.GlobalVariable for module-level variables.")
	case op.NumOperands() > 0 && op.Operand(0).Type() != Pointee(op.Type()):
		return op.Errorf("mismatch in initializer type and pointer type")
	default:
		return nil
	}
}

// AccessedPointer returns the type of an AccessChain with the given operands, or nil if they lead nowhere.
func AccessedPointer(operands []*ir.Value) *ir.Type {
	base := operands[0].Type()
	if !pointers.Holds(base) {
		return nil
	}
	t := Pointee(base)
	for _, index := range operands[1:] {
		member := int64(0)
		if structs.Holds(t) {
			if !index.Constant().Is(ir.IntegerAttr) {
				return nil
			}
			member = index.Constant().Int()
		}
		t = MemberType(t, member)
		if t == nil {
			return nil
		}
	}
	return Pointer(t, StorageOf(base))
}

func verifyAccessChain(op *ir.Op) error {
	if AccessedPointer(op.Operands().Values()) != op.Type() {
		return op.Errorf("invalid result type: its indices do not lead from '%s' to '%s'",
			op.Operand(0).Type(), op.Type())
	}
	return nil
}

// accessedType returns the type that a Load reads or a Store writes.
func accessedType(op *ir.Op) *ir.Type {
	if op.NumResults() > 0 {
		return op.Type()
	}
	return op.Operand(1).Type()
}

// accessSyntax is `"Function" %pointer, %value ["Aligned", 4] {attrs} : T`, where only a Store has the value.
var accessSyntax = &syntax.Irregular{
	Read: func(r ir.Reader, s *ir.ParseState) {
		storage := syntax.ReadQuotedCase(r, "storage_class", StorageClass).Body()
		operands := r.Operands()
		if r.Accept("[") {
			access := memoryAccessOf(r, r.Pos(), strings.Split(r.Quoted(), "|"))
			s.Set(MemoryAccessName, access)
			if isAligned(access) {
				r.Expect(",")
				pos, alignment := r.Pos(), r.Int()
				if !ir.I32.Scalar().Holds(alignment) {
					r.Failf(pos, "integer constant out of range for attribute")
				}
				s.Set(alignmentName, ir.Int(ir.I32, alignment))
			}
			r.Expect("]")
		}
		t := syntax.ReadAttrsAndType(r, s)
		r.ResolveEach(s, []*ir.Type{Pointer(t, storage), t}[:len(s.Def.Operands)], operands)
		if len(s.Def.Results) > 0 {
			s.Types = append(s.Types, t)
		}
	},
	Write: func(w ir.Writer, op *ir.Op) {
		w.Text(` "` + StorageOf(op.Operand(0).Type()) + `"`)
		syntax.WriteOperands(w, op.Operands())
		if op.HasAttr(memoryAccessSlot) {
			w.Text(` ["` + op.Attr(memoryAccessSlot).Body() + `"`)
			if op.HasAttr(alignmentSlot) {
				w.Text(", ")
				w.Int(op.Attr(alignmentSlot).Int())
			}
			w.Text("]")
		}
		syntax.WriteAttrsAndType(w, op, accessedType(op))
	},
	Spells: []string{MemoryAccessName, alignmentName},
}

func verifyAccess(op *ir.Op) error {
	if Pointee(op.Operand(0).Type()) != accessedType(op) {
		return op.Errorf("mismatch in result type and pointer type")
	}
	return verifyMemoryOperands(op)
}
