package bytecode

import (
	"fmt"
	"math"
	"strings"

	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

func (r *reader) quantType(c *cursor) *ir.Type {
	code := c.number()
	if code == calibratedCode {
		return parseType(c,
			fmt.Sprintf("!quant.calibrated<%s<%s:%s>>", r.expressed(c), doubleText(double(c)), doubleText(double(c))))
	}
	if code < anyQuantCode || code > subChannelCode {
		c.failf("unknown kind %d of quantized type", code)
	}
	whole := r.wholeStorage(c)
	if code == anyQuantCode {
		return quant.Any(storageWithin(c, whole), nil)
	}
	u := quant.Uniform{Expressed: r.expressed(c), Axis: quant.PerTensor}
	switch code {
	case anyExpressedQuantCode:
		return quant.Any(storageWithin(c, whole), u.Expressed)
	case subChannelCode:
		return r.subChannelType(c, storageWithin(c, whole), u.Expressed)
	case perTensorCode:
		u.Scales, u.ZeroPoints = []float64{scale(c)}, []int64{c.signed()}
		u.Storage = storageWithin(c, whole)
	default:
		u.Axis = int64(c.number())
		u.Storage, u.Scales, u.ZeroPoints = storageWithin(c, whole), list(c, scale), list(c, (*cursor).signed)
		if u.Axis < 0 || len(u.Scales) == 0 || len(u.Scales) != len(u.ZeroPoints) {
			c.failf("expected a quantized dimension that is not negative, and a zero point for each scale")
		}
	}
	return u.Type()
}

// wholeStorage reads the flags, whose lowest bit means signed, and the integer type.
func (r *reader) wholeStorage(c *cursor) quant.Storage {
	const widest = 32
	flags, t := c.number(), r.typ(c)
	if whole, isFloat := quant.FloatStorage(t); isFloat && flags == 1 {
		return whole
	}
	if flags > 1 || !t.IsInteger() || t.Width() < 1 || t.Width() > widest {
		c.failf("illegal storage type '%s' with flags %d", t, flags)
	}
	return quant.WholeRange(t.Width(), flags == 0)
}

func storageWithin(c *cursor, whole quant.Storage) quant.Storage {
	s := quant.Storage{Type: whole.Type, Min: c.signed(), Max: c.signed()}
	if s.Min < whole.Min || s.Max > whole.Max || s.Min >= s.Max {
		c.failf("illegal storage min and storage max: (%d:%d)", s.Min, s.Max)
	}
	return s
}

func (r *reader) expressed(c *cursor) *ir.Type {
	t := r.typ(c)
	if !t.IsFloat() {
		c.failf("expressed type must be floating point")
	}
	return t
}

func double(c *cursor) float64 { return math.Float64frombits(uint64(c.signed())) }

func doubleText(x float64) []byte { return scalar.F64.AppendText(nil, math.Float64bits(x)) }

func scale(c *cursor) float64 {
	x := double(c)
	if !(x > 0) || math.IsInf(x, 0) {
		c.failf("scale %v out of expressed type range", x)
	}
	return x
}

// subChannelType reads a type with a scale for each block of elements.
func (r *reader) subChannelType(c *cursor, storage quant.Storage, expressed *ir.Type) *ir.Type {
	axes, blockSizes := list(c, (*cursor).signed), list(c, (*cursor).signed)
	scales := r.attrOf(c, ir.DenseAttr, "scales").Elements()
	zeroPoints := r.attrOf(c, ir.DenseAttr, "zero points").Elements()
	if len(axes) != len(blockSizes) || !scales.Type().Elem().IsFloat() ||
		!zeroPoints.Type().Elem().IsInteger() || scales.Len() != zeroPoints.Len() {
		c.failf("expected a block size for each quantized dimension, and a zero point for each scale")
	}
	const longestPair = 48
	r.spendOnList(c, scales.Type(), longestPair)
	blocks := make([]string, len(axes))
	for i, axis := range axes {
		blocks[i] = fmt.Sprintf("%d:%d", axis, blockSizes[i])
	}
	zeroPoint := scalar.Type{Width: zeroPoints.Type().Elem().Width(), Unsigned: storage.Type.IsUnsigned()}
	pairs := ir.AppendNested(nil, scales.Type().Shape(), func(buf []byte, i int) []byte {
		return fmt.Appendf(buf, "%s:%d", doubleText(scales.Float(i)), zeroPoint.Int(zeroPoints.Bits(i)))
	})
	braced := strings.NewReplacer("[", "{", "]", "}").Replace(string(pairs))
	return parseType(c,
		fmt.Sprintf("!quant.uniform<%s:%s:{%s}, %s>", storage, expressed, strings.Join(blocks, ", "), braced))
}
