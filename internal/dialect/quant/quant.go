// Package quant defines `!quant.uniform`, the type of integers that stand for
// the real numbers scale × (stored − zero point).
package quant

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

const typeName = "quant.uniform"

// PerTensor is the Axis of a type with one scale for all elements.
const PerTensor = -1

// Uniform describes a quantized type.
type Uniform struct {
	Width      int
	Unsigned   bool
	Min, Max   int64 // of the stored values
	Expressed  *ir.Type
	Axis       int64
	Scales     []float64
	ZeroPoints []int64
}

// Is reports whether the elements of t are quantized.
func Is(t *ir.Type) bool { return t.Elem().Name() == typeName }

// IsPerTensor reports whether the elements of t are quantized with one scale for all.
func IsPerTensor(t *ir.Type) bool { return Is(t) && t.Elem().Params()[1].Ints()[2] == PerTensor }

// Of describes the elements of t, if they are quantized.
func Of(t *ir.Type) (Uniform, bool) {
	if !Is(t) {
		return Uniform{}, false
	}
	params := t.Elem().Params()
	numbers := params[1].Ints()
	u := Uniform{
		Width: t.Storage().Width(), Unsigned: t.Storage().IsUnsigned(), Expressed: params[0].Type(),
		Min: numbers[0], Max: numbers[1], Axis: numbers[2], ZeroPoints: params[3].Ints(),
	}
	for _, bits := range params[2].Ints() {
		u.Scales = append(u.Scales, math.Float64frombits(uint64(bits)))
	}
	return u, true
}

// Type returns the element type that u describes. Its Storage is signless, or unsigned if u is.
func (u Uniform) Type() *ir.Type {
	scales := make([]int64, len(u.Scales))
	for i, scale := range u.Scales {
		scales[i] = int64(math.Float64bits(scale))
	}
	return ir.NewDialectType(typeName, u.body(), u.storage(),
		ir.TypeOf(u.Expressed), ir.Array(ir.I64, []int64{u.Min, u.Max, u.Axis}), ir.Array(ir.I64, scales), ir.Array(ir.I64, u.ZeroPoints))
}

func (u Uniform) storage() *ir.Type {
	if u.Unsigned {
		return ir.Integer(u.Width, ir.Unsigned)
	}
	return ir.Integer(u.Width, ir.Signless)
}

func (u Uniform) fullRange() (low, high int64) {
	if u.Unsigned {
		return 0, 1<<u.Width - 1
	}
	return -1 << (u.Width - 1), 1<<(u.Width-1) - 1
}

// opening spells the start of a body: its bracket, and the stored type with its range.
func (u Uniform) opening() []byte {
	text := fmt.Appendf(nil, "<i%d", u.Width)
	if u.Unsigned {
		text[1] = 'u'
	}
	if low, high := u.fullRange(); u.Min != low || u.Max != high {
		text = fmt.Appendf(text, "<%d:%d>", u.Min, u.Max)
	}
	return text
}

func (u Uniform) body() string {
	text, separator, end := u.opening(), ", ", ">"
	text = fmt.Appendf(text, ":%s", u.Expressed)
	if u.Axis != PerTensor {
		separator, end = fmt.Sprintf(":%d, {", u.Axis), "}>"
	}
	for i, scale := range u.Scales {
		text = scalar.F64.AppendText(append(text, separator...), math.Float64bits(scale))
		if u.ZeroPoints[i] != 0 {
			text = fmt.Appendf(text, ":%d", u.ZeroPoints[i])
		}
		separator = ","
	}
	return string(text) + end
}

func init() { ir.DefineType(typeName, parseUniform) }

// parseUniform reads `<i8<-127:127>:f32, 0.5:3>` or `<i8:f32:0, {0.5:3, 0.25}>`.
func parseUniform(r ir.Reader) *ir.Type {
	r.Expect("<")
	u := parseStorage(r)
	r.Expect(":")
	pos := r.Pos()
	u.Expressed = r.Type()
	if !u.Expressed.IsFloat() {
		r.Failf(pos, "expressed type must be floating point")
	}
	parseScale := func() {
		pos, scale, zeroPoint := r.Pos(), r.Float(), int64(0)
		if !(scale > 0) || math.IsInf(scale, 0) {
			r.Failf(pos, "scale %v out of expressed type range", scale)
		}
		if r.Accept(":") {
			zeroPoint = r.Int()
		}
		u.Scales, u.ZeroPoints = append(u.Scales, scale), append(u.ZeroPoints, zeroPoint)
	}
	u.Axis = PerTensor
	if r.Accept(":") {
		pos, u.Axis = r.Pos(), r.Int()
		r.Expect(",")
		r.List("{", "}", parseScale)
		if u.Axis < 0 || u.Scales == nil {
			r.Failf(pos, "expected a quantized dimension that is not negative, and at least one scale")
		}
	} else {
		r.Expect(",")
		parseScale()
	}
	r.Expect(">")
	return u.Type()
}

func parseStorage(r ir.Reader) (u Uniform) {
	const widest = 32
	pos, word := r.Pos(), r.Keyword()
	digits := strings.TrimLeft(word, "sui")
	u.Width, _ = strconv.Atoi(digits)
	u.Unsigned = word[0] == 'u'
	if u.Width < 1 || u.Width > widest || digits == word {
		r.Failf(pos, "illegal storage type size: %s", word)
	}
	low, high := u.fullRange()
	u.Min, u.Max = low, high
	if r.Accept("<") {
		u.Min = r.Int()
		r.Expect(":")
		u.Max = r.Int()
		r.Expect(">")
	}
	if u.Min < low || u.Max > high || u.Min >= u.Max {
		r.Failf(pos, "illegal storage min and storage max: (%d:%d)", u.Min, u.Max)
	}
	return u
}
