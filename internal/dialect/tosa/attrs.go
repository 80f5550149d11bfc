package tosa

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// The enumerations.
var (
	NaNMode    = syntax.DefineEnum("tosa.nan_mode", "Supported NaN propagation strategies", "PROPAGATE", "IGNORE")
	ResizeMode = syntax.DefineEnum("tosa.resize_mode", "Supported resize/upsampling strategies",
		"NEAREST_NEIGHBOR", "BILINEAR")
	RoundingMode = syntax.DefineEnum("tosa.rounding_mode", "Supported rounding modes",
		"SINGLE_ROUND", "INEXACT_ROUND", "DOUBLE_ROUND")
	BlockSize = syntax.DefineEnum("tosa.block_size", "Block size for the block_scaled formats",
		"BLOCK_SIZE_1", "BLOCK_SIZE_32")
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
	BlockSize1      = BlockSize.Case("BLOCK_SIZE_1")
	BlockSize32     = BlockSize.Case("BLOCK_SIZE_32")
)

var (
	axisAttr             = ir.AttrSlot{Name: "axis", Kind: ir.I32Value}
	nanModeAttr          = ir.AttrSlot{Name: "nan_mode", Kind: NaNMode.Kind, Default: PropagateNaN, Bare: true}
	roundingModeAttr     = ir.AttrSlot{Name: "rounding_mode", Kind: RoundingMode.Kind, Bare: true}
	blockSizeAttr        = ir.AttrSlot{Name: "block_size", Kind: BlockSize.Kind, Bare: true}
	spelledBlockSizeAttr = ir.AttrSlot{Name: blockSizeAttr.Name, Kind: BlockSize.Kind}
	localBoundAttr       = ir.AttrSlot{Name: "local_bound", Kind: ir.BoolValue, Default: ir.False, Optional: true}
	accTypeAttr          = ir.AttrSlot{Name: "acc_type", Kind: &ir.AttrConstraint{
		Summary: "type attribute of 32-bit signless integer or 48-bit signless integer or 16-bit float or 32-bit float",
		Holds:   func(a *ir.Attr) bool { return a.Is(ir.TypeAttr) && isAccumulator(a.Type()) },
	}}

	// convolutionAccTypeAttr also takes bf16, which LLVM 23 added for them.
	convolutionAccTypeAttr = ir.AttrSlot{Name: accTypeAttr.Name, Kind: &ir.AttrConstraint{
		Summary: accTypeAttr.Kind.Summary,
		Holds:   func(a *ir.Attr) bool { return accTypeAttr.Kind.Holds(a) || a == ir.TypeOf(ir.BF16) },
	}}
	isAccumulator = oneOf(ir.I32, ir.I48, ir.F16, ir.F32)

	anyNumberAttr = &ir.AttrConstraint{Summary: "arbitrary integer attribute or arbitrary float attribute",
		Holds: func(a *ir.Attr) bool {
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

// UnknownAttrs returns a sentence for each kind of attribute without a dialect's prefix that an operator in a module
// has but does not define. A later release may have given it a meaning, which is lost on whatever
// computes the operator.
func UnknownAttrs(module *ir.Op) (sentences []string) {
	for op := range module.Nested() {
		if op.Discardable() == nil || !Is(op) || op.Def != ir.Lookup(op.Name()) {
			continue
		}
		for _, entry := range op.Discardable().Entries() {
			if strings.Contains(entry.Name, ".") {
				continue
			}
			sentence := fmt.Sprintf("'%s' does not define the attribute %q, which is ignored", op.Name(), entry.Name)
			if !slices.Contains(sentences, sentence) {
				sentences = append(sentences, sentence)
			}
		}
	}
	return sentences
}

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
		syntax.DefineAttr(name, func(n *quantizationNode, src syntax.Source) *ir.Attr { return n.build(src, name) })
	}
}

// quantizationNode is `<field = value, ...>`, with the fields in any order.
type quantizationNode struct {
	Pos    lexer.Position
	Fields []struct {
		Name  syntax.Word   `parser:"@@ '='"`
		Value syntax.Number `parser:"@@"`
	} `parser:"'<' (@@ (',' @@)*)? '>'"`
}

func (n *quantizationNode) build(src syntax.Source, name string) *ir.Attr {
	fields := quantizationFields[name]
	values, missing := make([]int64, len(fields)), slices.Clone(fields)
	for _, field := range n.Fields {
		i := slices.Index(missing, field.Name.Text)
		if i < 0 {
			src.Failf(field.Name.Pos, "duplicate or unknown struct parameter name: %s", field.Name.Text)
		}
		missing, values[slices.Index(fields, field.Name.Text)] = slices.Delete(missing, i, i+1), field.Value.Int(src)
	}
	if len(missing) > 0 {
		src.Failf(syntax.PosOf(n.Pos), "struct is missing required parameter: %s", missing[0])
	}
	return Quantization(name, values...)
}
