package tosa

import (
	"strconv"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// The enumerations.
var (
	NaNMode      = syntax.DefineEnum("tosa.nan_mode", "Supported NaN propagation strategies", "PROPAGATE", "IGNORE")
	ResizeMode   = syntax.DefineEnum("tosa.resize_mode", "Supported resize/upsampling strategies", "NEAREST_NEIGHBOR", "BILINEAR")
	RoundingMode = syntax.DefineEnum("tosa.rounding_mode", "Supported rounding modes", "SINGLE_ROUND", "INEXACT_ROUND", "DOUBLE_ROUND")
	BlockSize    = syntax.DefineEnum("tosa.block_size", "Block size for the block_scaled formats", "BLOCK_SIZE_32")
)

// The cases of the enumerations. Attributes are interned, so == compares them.
var (
	PropagateNaN    = NaNMode.Case("PROPAGATE")
	IgnoreNaN       = NaNMode.Case("IGNORE")
	NearestNeighbor = ResizeMode.Case("NEAREST_NEIGHBOR")
	Bilinear        = ResizeMode.Case("BILINEAR")
	SingleRound     = RoundingMode.Case("SINGLE_ROUND")
	InexactRound    = RoundingMode.Case("INEXACT_ROUND")
	DoubleRound     = RoundingMode.Case("DOUBLE_ROUND")
)

// BlockLength is the number of elements that share a scale under BLOCK_SIZE_32, the only block size.
const BlockLength = 32

var (
	axisAttr         = ir.AttrSlot{Name: "axis", Kind: ir.I32Value}
	nanModeAttr      = ir.AttrSlot{Name: "nan_mode", Kind: NaNMode.Kind, Default: PropagateNaN, Bare: true}
	roundingModeAttr = ir.AttrSlot{Name: "rounding_mode", Kind: RoundingMode.Kind, Bare: true}
	blockSizeAttr    = ir.AttrSlot{Name: "block_size", Kind: BlockSize.Kind, Bare: true}
	localBoundAttr   = ir.AttrSlot{Name: "local_bound", Kind: ir.BoolValue, Default: ir.False, Optional: true}
	accTypeAttr      = ir.AttrSlot{Name: "acc_type", Kind: &ir.AttrConstraint{
		Summary: "type attribute of 32-bit signless integer or 48-bit signless integer or 16-bit float or 32-bit float",
		Holds:   func(a *ir.Attr) bool { return a.Is(ir.TypeAttr) && isAccumulator(a.Type()) },
	}}

	isAccumulator = oneOf(ir.I32, ir.I48, ir.F16, ir.F32)

	anyNumberAttr = &ir.AttrConstraint{Summary: "arbitrary integer attribute or arbitrary float attribute", Holds: func(a *ir.Attr) bool {
		return a.Is(ir.IntegerAttr) || a.Is(ir.FloatAttr)
	}}
	indexElements = &ir.AttrConstraint{Summary: "index elements attribute", Holds: func(a *ir.Attr) bool {
		return a.Is(ir.DenseAttr) && a.Type().Elem() == ir.Index
	}}
)

func boolAttr(name string) ir.AttrSlot   { return ir.AttrSlot{Name: name, Kind: ir.BoolValue} }
func stringAttr(name string) ir.AttrSlot { return ir.AttrSlot{Name: name, Kind: ir.AnyString} }

func intsAttr(name string, count int) ir.AttrSlot {
	return ir.AttrSlot{Name: name, Kind: &ir.AttrConstraint{
		Summary: "i64 dense array attribute with exactly " + strconv.Itoa(count) + " elements",
		Holds:   func(a *ir.Attr) bool { return ir.DenseI64Array.Holds(a) && len(a.Ints()) == count },
	}}
}

// Axis returns the axis of a reduction, argmax, concat, reverse or dim.
func Axis(op *ir.Op) int { return int(op.Attr(0).Int()) }

// AxisAttr returns the attribute for an axis.
func AxisAttr(axis int) *ir.Attr { return ir.Int(ir.I32, int64(axis)) }

// NaNModeOf returns the nan_mode of op, or nil if it takes none.
func NaNModeOf(op *ir.Op) *ir.Attr {
	if slot := op.Def.AttrSlot(nanModeAttr.Name); slot >= 0 {
		return op.Attr(slot)
	}
	return nil
}

// IgnoresNaN reports whether op prefers a number to a NaN.
func IgnoresNaN(op *ir.Op) bool { return NaNModeOf(op) == IgnoreNaN }
