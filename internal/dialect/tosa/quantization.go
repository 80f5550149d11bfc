package tosa

import (
	"slices"
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2/lexer"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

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
