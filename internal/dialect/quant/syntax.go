package quant

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

func init() {
	ir.DefineType(uniformName, readUniform)
	ir.DefineType(anyName, readAny)
}

// readUniform reads `<i8<-127:127>:f32, 0.5:3>` or `<i8:f32:0, {0.5:3, 0.25}>`.
func readUniform(r ir.Reader) *ir.Type {
	r.Expect("<")
	storage, text := readStorage(r)
	r.Expect(":")
	pos, expressed := r.Pos(), r.Type()
	if !expressed.IsFloat() {
		r.Failf(pos, "expressed type must be floating point")
	}
	text += ":" + expressed.String()
	var params []*ir.Attr
	if r.Accept(":") {
		axis, scales := readScalesAlongAxis(r)
		text += fmt.Sprintf(":%d, {%s}", axis, strings.Join(scales, ","))
		params = append(params, ir.Int(ir.I64, axis))
	} else {
		r.Expect(",")
		text += ", " + readScale(r)
	}
	r.Expect(">")
	return ir.NewDialectType(uniformName, "<"+text+">", storage, params...)
}

// readAny reads `<i8<-8:7>:f32>`, in which the range and the expressed type are optional.
func readAny(r ir.Reader) *ir.Type {
	r.Expect("<")
	storage, text := readStorage(r)
	if r.Accept(":") {
		text += ":" + r.Type().String()
	}
	r.Expect(">")
	return ir.NewDialectType(anyName, "<"+text+">", storage)
}

// readScalesAlongAxis reads `0, {0.5:3, 0.25}`.
func readScalesAlongAxis(r ir.Reader) (axis int64, scales []string) {
	pos, axis := r.Pos(), r.Int()
	r.Expect(",")
	r.List("{", "}", func() { scales = append(scales, readScale(r)) })
	if axis < 0 || scales == nil {
		r.Failf(pos, "expected a quantized dimension that is not negative, and at least one scale")
	}
	return axis, scales
}

// readScale reads a scale and its optional zero point, and spells them as MLIR does.
func readScale(r ir.Reader) string {
	pos, scale := r.Pos(), r.Float()
	if !(scale > 0) || math.IsInf(scale, 0) {
		r.Failf(pos, "scale %v out of expressed type range", scale)
	}
	text := scalar.F64.AppendText(nil, math.Float64bits(scale))
	if r.Accept(":") {
		if zeroPoint := r.Int(); zeroPoint != 0 {
			text = fmt.Appendf(text, ":%d", zeroPoint)
		}
	}
	return string(text)
}

// readStorage reads `i8` or `u8<1:255>`. The text leaves out a range that is the whole of the type's.
func readStorage(r ir.Reader) (storage *ir.Type, text string) {
	const widest = 32
	pos, word := r.Pos(), r.Keyword()
	prefix := strings.TrimRight(word, "0123456789")
	if !slices.Contains([]string{"i", "si", "u", "ui"}, prefix) {
		r.Failf(pos, "illegal storage type prefix")
	}
	width, _ := strconv.Atoi(word[len(prefix):])
	if width < 1 || width > widest {
		r.Failf(pos, "illegal storage type size: %s", word)
	}
	storage, text = ir.Integer(width, ir.Signless), "i"+strconv.Itoa(width)
	low, high := storage.Scalar().MinSigned(), storage.Scalar().MaxSigned()
	if prefix[0] == 'u' {
		storage, text = ir.Integer(width, ir.Unsigned), "u"+strconv.Itoa(width)
		low, high = 0, int64(storage.Scalar().MaxUnsigned())
	}
	if !r.Accept("<") {
		return storage, text
	}
	least := r.Int()
	r.Expect(":")
	most := r.Int()
	r.Expect(">")
	if least < low || most > high || least >= most {
		r.Failf(pos, "illegal storage min and storage max: (%d:%d)", least, most)
	}
	if least != low || most != high {
		text += fmt.Sprintf("<%d:%d>", least, most)
	}
	return storage, text
}
