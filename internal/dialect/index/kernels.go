package index

import (
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
	"tosa-opt/internal/syntax"
)

var kernels ir.OpTable[scalar.Kernel]

func init() {
	for _, row := range [...]struct {
		name   string
		traits ir.Trait
		kernel scalar.Kernel
	}{
		{"add", ir.Commutative, scalar.AddI}, {"sub", 0, scalar.SubI},
		{"divs", 0, scalar.DivSI}, {"divu", 0, scalar.DivUI}, {"rems", 0, scalar.RemSI},
		{"ceildivs", 0, scalar.CeilDivSI}, {"ceildivu", 0, scalar.CeilDivUI}, {"floordivs", 0, scalar.FloorDivSI},
		{"maxs", ir.Commutative, scalar.MaxSI}, {"maxu", ir.Commutative, scalar.MaxUI},
		{"mins", ir.Commutative, scalar.MinSI}, {"minu", ir.Commutative, scalar.MinUI},
		{"shl", 0, scalar.ShLI}, {"shrs", 0, scalar.ShRSI}, {"shru", 0, scalar.ShRUI},
		{"and", ir.Commutative, scalar.AndI}, {"or", ir.Commutative, scalar.OrI}, {"xor", ir.Commutative, scalar.XOrI},
	} {
		kernels.Set(binary(row.name, row.traits), row.kernel)
	}
	kernels.Set(Mul, scalar.MulI)
	kernels.Set(RemU, scalar.RemUI)
	kernels.Set(cast("casts"), scalar.ExtSI)
	kernels.Set(cast("castu"), scalar.ExtUI)
}

// Kernel returns what computes the result of an operation that has operands.
func Kernel(op *ir.Op) scalar.Kernel {
	if op.Def == Cmp {
		return scalar.CmpI[predicateOf(op.Attr(0))]
	}
	return kernels.Get(op.Def)
}

var integerOrIndex = &ir.TypeConstraint{Summary: "integer or index", Holds: (*ir.Type).IsIntOrIndex}

func cast(name string) *ir.OpDef {
	return ir.Define(ir.OpDef{
		Name:     "index." + name,
		Operands: ir.Slots(integerOrIndex, "input"),
		Results:  ir.Slots(integerOrIndex, "output"),
		Traits:   ir.Pure,
		Syntax:   syntax.Cast,
		Verify:   ir.VerifyCast(func(from, to *ir.Type) bool { return (from == ir.Index) != (to == ir.Index) }),
	})
}

// SizeOf is the number of bits in an index.
var SizeOf = ir.Define(ir.OpDef{
	Name: "index.sizeof", Results: result, Traits: ir.Pure, Syntax: syntax.Form("attr-dict"),
})

// BoolConstant is true or false.
var BoolConstant = ir.Define(ir.OpDef{
	Name:       "index.bool.constant",
	Attrs:      []ir.AttrSlot{{Name: "value", Kind: ir.BoolValue}},
	Results:    ir.Slots(ir.BoolOnly, "result"),
	Traits:     ir.Pure | ir.Constant,
	Syntax:     syntax.Form("attr-dict $value"),
	ResultName: func(v *ir.Value) string { return v.Constant().String() },
})

// predicates are in the order of scalar.CmpI.
var predicates = []string{"eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"}

// predicateOf returns the number of `#index<cmp_predicate eq>`, or -1 for any other attribute.
func predicateOf(a *ir.Attr) int {
	name, _ := strings.CutPrefix(a.String(), "#index<cmp_predicate ")
	return slices.Index(predicates, strings.TrimSuffix(name, ">"))
}

// Cmp compares two indices.
var Cmp = ir.Define(ir.OpDef{
	Name:     "index.cmp",
	Operands: ir.Slots(ir.IndexOnly, "lhs", "rhs"),
	Attrs: []ir.AttrSlot{{Name: "pred", Kind: &ir.AttrConstraint{
		Summary: "index comparison predicate kind", Holds: func(a *ir.Attr) bool { return predicateOf(a) >= 0 },
	}}},
	Results: ir.Slots(ir.BoolOnly, "result"),
	Traits:  ir.Pure,
	Syntax: syntax.Form("predicate($pred) `(` $lhs `,` $rhs `)` attr-dict", &syntax.Directive{
		Name: "predicate",
		Read: func(r ir.Reader, s *ir.ParseState, args []syntax.Arg) {
			args[0].Set(s, ir.NewDialectAttr("index", "<cmp_predicate "+r.Keyword()+">", nil))
		},
		Write: func(w ir.Writer, op *ir.Op, args []syntax.Arg) { w.Text(predicates[predicateOf(args[0].Attr(op))]) },
	}),
})
