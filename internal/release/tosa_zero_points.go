package release

import (
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

const quantizationInfo = "quantization_info"

// zeroPoints describes where operations have kept their zero points: in a dictionary,
// then in an attribute of TOSA's own, for a while in one attribute each, and now in operands.
type zeroPoints struct {
	ops    []string
	attr   string
	fields []string
	// of lists the tensor that each belongs to. As operands they follow the first `inputs`.
	of     []int
	inputs int
}

var (
	convolutionZeroPoints = zeroPoints{
		[]string{conv2D, conv3D, depthwise, transposeConv, fullyConnected}, "tosa.conv_quant", []string{"input_zp", "weight_zp"}, []int{0, 1}, 3,
	}
	matMulZeroPoints = zeroPoints{[]string{"tosa.matmul"}, "tosa.matmul_quant", []string{"a_zp", "b_zp"}, []int{0, 1}, 2}
	poolZeroPoints   = zeroPoints{[]string{avgPool}, "tosa.unary_quant", []string{"input_zp", "output_zp"}, []int{0, result}, 1}
	negateZeroPoints = zeroPoints{[]string{"tosa.negate"}, "tosa.unary_quant", []string{"input_zp", "output_zp"}, []int{0, result}, 1}
	padZeroPoint     = zeroPoints{[]string{pad}, "tosa.pad_quant", []string{"input_zp"}, []int{0}, 2}
)

// structured is the change from `{input_zp = 1 : i32}` to `#tosa.pad_quant<input_zp = 1>`.
func (z zeroPoints) structured() change {
	return attrRespelled(quantizationInfo, z.attrOfDict, z.dictOfAttr, z.ops...)
}

func (z zeroPoints) attrOfDict(dict *ir.Attr) *ir.Attr {
	values := make([]int64, len(z.fields))
	for i, field := range z.fields {
		if !dict.Get(field).Is(ir.IntegerAttr) {
			return nil
		}
		values[i] = dict.Get(field).Int()
	}
	return tosa.Quantization(z.attr, values...)
}

func (z zeroPoints) dictOfAttr(a *ir.Attr) (dict *ir.Attr) {
	if a.Name() != z.attr {
		return nil
	}
	for i, field := range z.fields {
		dict = dict.With(field, ir.Int(ir.I32, a.Members()[i].Int()))
	}
	return dict
}

// names returns the attributes that zero point i may be in, of its own.
func (z zeroPoints) names(i int) []string {
	if i == 0 {
		return []string{z.fields[0], "input1_zp"}
	}
	return z.fields[i : i+1]
}

// read returns the zero points in the attributes of f.
func (z zeroPoints) read(f *form) ([]int64, error) {
	values := make([]int64, len(z.fields))
	if info := f.attr(quantizationInfo); info != nil && info.Name() != z.attr {
		return nil, fmt.Errorf("its %s is not a #%s", quantizationInfo, z.attr)
	} else if info != nil {
		for i, member := range info.Members() {
			values[i] = member.Int()
		}
	}
	for i := range values {
		for _, name := range z.names(i) {
			if a := f.attr(name); a.Is(ir.IntegerAttr) {
				values[i] = a.Int()
			}
		}
		if t := f.typeAt(z.of[i]).Storage(); !t.IsNumber() || values[i] != 0 && (t.IsFloat() || !fits(t, values[i])) {
			return nil, fmt.Errorf("its %s of %d is not a value of '%s'", z.fields[i], values[i], t)
		}
	}
	return values, nil
}

// forget removes the attributes that read looks at.
func (z zeroPoints) forget(f *form) {
	f.take(quantizationInfo)
	for i := range z.fields {
		for _, name := range z.names(i) {
			f.take(name)
		}
	}
}

// asOperands is the change from attributes to operands.
func (z zeroPoints) asOperands() change {
	return change{
		ops:     z.ops,
		spelled: func(f *form) era { return eraOf(len(f.operands) == z.inputs, len(f.operands) > z.inputs) },
		upgrade: func(f *form) error {
			values, err := z.read(f)
			if err != nil {
				return err
			}
			z.forget(f)
			for i, value := range values {
				f.operands = append(f.operands, f.vector(f.typeAt(z.of[i]).Storage(), value))
			}
			return nil
		},
		downgrade: z.toAttr,
	}
}

func (z zeroPoints) toAttr(f *form) error {
	values := make([]int64, len(z.fields))
	for i, operand := range f.operands[z.inputs:] {
		var err error
		if values[i], err = zeroPointOf(operand, z.fields[i], f.typeAt(z.of[i]).Storage().IsUnsigned()); err != nil {
			return err
		}
	}
	z.forget(f)
	f.operands = f.operands[:z.inputs]
	// Convolutions of integers had to have the attribute, and a negation saturated only with it.
	input := f.typeAt(0).Storage()
	if input.IsInteger() && (input.Width() < ir.I32.Width() || z.attr == convolutionZeroPoints.attr) || slices.Max(values) > 0 || slices.Min(values) < 0 {
		f.set(quantizationInfo, tosa.Quantization(z.attr, values...))
	}
	return nil
}

// zeroPointOf returns the value of a zero point or a shift, which an attribute needs to be a constant.
func zeroPointOf(v *ir.Value, name string, unsigned bool) (int64, error) {
	value, ok := tosa.ZeroPoint(v)
	if !ok {
		return 0, notConstant(name)
	}
	if unsigned {
		value = int64(v.Type().Scalar().Wrap(uint64(value)))
	}
	return value, nil
}

func notConstant(name string) error {
	return fmt.Errorf("its %s is not a constant that the file holds", name)
}

// padValueAdded: before, the padding was the zero point. See padValueRequired for the way back.
var padValueAdded = change{
	ops:       []string{pad},
	spelled:   func(f *form) era { return eraOf(false, len(f.operands) > padZeroPoint.inputs) },
	downgrade: refuse("it pads with something other than zero or a constant integer"),
}

// padValueRequired: the value to pad with was optional, and had rank 0.
var padValueRequired = change{
	ops: []string{pad},
	spelled: func(f *form) era {
		value := f.typeAt(padZeroPoint.inputs)
		return eraOf(len(f.operands) == padZeroPoint.inputs || value.HasRank() && value.Rank() == 0, value.Rank() == 1)
	},
	upgrade:   upgradePadValue,
	downgrade: infallible(downgradePadValue),
}

func upgradePadValue(f *form) error {
	if last := padZeroPoint.inputs; len(f.operands) > last {
		f.operands[last] = f.withRank(f.operands[last], 1)
	} else {
		values, err := padZeroPoint.read(f)
		if err != nil {
			return err
		}
		t := tosa.ScalarType(f.typeAt(0).Elem())
		f.operands = append(f.operands, f.constant(ir.DenseInts(t.WithElem(t.Storage()), values), t))
		f.markStandIn()
	}
	padZeroPoint.forget(f)
	return nil
}

func downgradePadValue(f *form) {
	last := padZeroPoint.inputs
	padZeroPoint.forget(f)
	value := f.operands[last].Constant().SplatValue()
	if value == nil || value.Is(ir.FloatAttr) && value.Bits() != 0 || value.Is(ir.IntegerAttr) && !fits(ir.I32, value.Int()) || !f.standsIn() && f.target > Oldest {
		f.operands[last] = f.withRank(f.operands[last], 0)
		return
	}
	if f.operands = f.operands[:last]; value.Bits() != 0 {
		f.set(quantizationInfo, tosa.Quantization(padZeroPoint.attr, value.Int()))
	}
}

// withRank returns a tensor of one element with the given rank.
func (e *editor) withRank(v *ir.Value, rank int) *ir.Value {
	t := v.Type().WithShape(slices.Repeat([]int64{1}, rank))
	if value := v.Constant().SplatValue(); value != nil {
		return e.constant(ir.Splat(t.WithElem(value.Type()), value.Bits()), t)
	}
	return e.reshape(v, t)
}
