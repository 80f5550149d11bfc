package tosa

import (
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/ir"
)

// The enumerations.
var (
	NaNMode      = ir.DefineEnum("tosa.nan_mode", "Supported NaN propagation strategies", "PROPAGATE", "IGNORE")
	ResizeMode   = ir.DefineEnum("tosa.resize_mode", "Supported resize/upsampling strategies", "NEAREST_NEIGHBOR", "BILINEAR")
	RoundingMode = ir.DefineEnum("tosa.rounding_mode", "Supported rounding modes", "SINGLE_ROUND", "INEXACT_ROUND", "DOUBLE_ROUND")
	BlockSize    = ir.DefineEnum("tosa.block_size", "Block size for the block_scaled formats", "BLOCK_SIZE_32")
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

// quantizationFields lists the attributes in which older releases kept zero points, with their fields.
var quantizationFields = map[string][]string{
	"tosa.unary_quant":  {"input_zp", "output_zp"},
	"tosa.conv_quant":   {"input_zp", "weight_zp"},
	"tosa.matmul_quant": {"a_zp", "b_zp"},
	"tosa.pad_quant":    {"input_zp"},
}

// Quantization returns an attribute such as #tosa.conv_quant<input_zp = 1, weight_zp = 2>,
// given its name and a value for each field. Its Members are those values.
func Quantization(name string, zeroPoints ...int64) *ir.Attr {
	fields, members := make([]string, len(zeroPoints)), make([]*ir.Attr, len(zeroPoints))
	for i, field := range quantizationFields[name] {
		fields[i], members[i] = field+" = "+strconv.FormatInt(zeroPoints[i], 10), ir.Int(ir.I64, zeroPoints[i])
	}
	return ir.NewDialectAttr(name, "<"+strings.Join(fields, ", ")+">", nil, members...)
}

func init() {
	for name := range quantizationFields {
		ir.DefineAttr(name, func(r ir.Reader) *ir.Attr { return parseQuantization(r, name) })
	}
}

// parseQuantization reads `<field = value, ...>`, with the fields in any order.
func parseQuantization(r ir.Reader, name string) *ir.Attr {
	fields := quantizationFields[name]
	start, values, missing := r.Pos(), make([]int64, len(fields)), slices.Clone(fields)
	r.List("<", ">", func() {
		pos, field := r.Pos(), r.Keyword()
		if !slices.Contains(missing, field) {
			r.Failf(pos, "duplicate or unknown struct parameter name: %s", field)
		}
		missing = slices.DeleteFunc(missing, func(other string) bool { return other == field })
		r.Expect("=")
		values[slices.Index(fields, field)] = r.Int()
	})
	if len(missing) > 0 {
		r.Failf(start, "struct is missing required parameter: %s", missing[0])
	}
	return Quantization(name, values...)
}
