package arith

import "tosa-opt/internal/ir"

var (
	extendAttrs   = []ir.AttrSlot{{Name: fastMathName, Kind: fastMath.kind, Optional: true}}
	truncateAttrs = []ir.AttrSlot{roundingAttr, extendAttrs[0]}
	roundingAttr  = ir.AttrSlot{Name: roundingName, Kind: roundingModes.kind, Optional: true}
	unsignedAttrs = []ir.AttrSlot{ir.Flag(nonNegName)}
	castSyntax    = WithFlags("operands", "type(operands) `to` type($out)")
)

// The casts, which keep the shape and change the type of the elements.
var (
	ExtSI       = ir.Define(cast("extsi", fixedWidthLike, fixedWidthLike, widens, nil))
	ExtUI       = ir.Define(cast("extui", fixedWidthLike, fixedWidthLike, widens, unsignedAttrs))
	TruncI      = ir.Define(cast("trunci", fixedWidthLike, fixedWidthLike, narrows, overflowAttrs))
	ExtF        = ir.Define(cast("extf", FloatLike, FloatLike, widens, extendAttrs))
	TruncF      = ir.Define(cast("truncf", FloatLike, FloatLike, narrows, truncateAttrs))
	ConvertF    = ir.Define(cast("convertf", FloatLike, FloatLike, changesFormat, truncateAttrs))
	SIToFP      = ir.Define(cast("sitofp", fixedWidthLike, FloatLike, nil, nil))
	UIToFP      = ir.Define(cast("uitofp", fixedWidthLike, FloatLike, nil, unsignedAttrs))
	FPToSI      = ir.Define(cast("fptosi", FloatLike, fixedWidthLike, nil, nil))
	FPToUI      = ir.Define(cast("fptoui", FloatLike, fixedWidthLike, nil, nil))
	IndexCast   = ir.Define(cast("index_cast", indexCastable, indexCastable, crossesIndex, nil))
	IndexCastUI = ir.Define(cast("index_castui", indexCastable, indexCastable, crossesIndex, unsignedAttrs))
	Bitcast     = ir.Define(cast("bitcast", bitcastable, bitcastable, keepsWidth, nil))
)

// The casts between floats that also multiply, or divide, by a scale.
var (
	ScalingExtF   = ir.Define(scaled(cast("scaling_extf", FloatLike, FloatLike, widens, extendAttrs)))
	ScalingTruncF = ir.Define(scaled(cast("scaling_truncf", FloatLike, FloatLike, narrows, truncateAttrs)))
)

// NewCast makes one of the casts, to a type with the shape of v and the given elements.
func NewCast(b *ir.Builder, def *ir.OpDef, v *ir.Value, elem *ir.Type) *ir.Value {
	return b.Value(def, v.Type().WithElem(elem), v)
}

func widens(from, to *ir.Type) bool        { return from.Width() < to.Width() }
func narrows(from, to *ir.Type) bool       { return from.Width() > to.Width() }
func keepsWidth(from, to *ir.Type) bool    { return from.Width() == to.Width() }
func changesFormat(from, to *ir.Type) bool { return from != to && keepsWidth(from, to) }
func crossesIndex(from, to *ir.Type) bool  { return (from == ir.Index) != (to == ir.Index) }

// cast describes a cast. If not nil, allows says which element types go together.
func cast(name string, from, to *ir.TypeConstraint, allows func(from, to *ir.Type) bool, attrs []ir.AttrSlot) ir.OpDef {
	return ir.OpDef{
		Name:     "arith." + name,
		Operands: []ir.Slot{{Name: "in", Type: from}},
		Attrs:    attrs,
		Results:  []ir.Slot{{Name: "out", Type: to}},
		Traits:   ir.Pure,
		Syntax:   castSyntax,
		Verify: func(op *ir.Op) error {
			in, out := op.Operand(0).Type(), op.Type()
			if in.WithElem(out.Elem()) != out {
				return op.Errorf("failed to verify that input and output have the same tensor dimensions")
			}
			if allows != nil && !allows(in.Elem(), out.Elem()) {
				return op.Errorf("operand type '%s' and result type '%s' are cast incompatible", in, out)
			}
			return nil
		},
	}
}

func scaled(def ir.OpDef) ir.OpDef {
	def.Operands = append(def.Operands, ir.Slot{Name: "scale", Type: FloatLike})
	return def
}
