package tosahistory

import (
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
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
		[]string{conv2D, conv3D, depthwise, transposeConv, fullyConnected}, "tosa.conv_quant",
		[]string{"input_zp", "weight_zp"}, []int{0, 1}, 3,
	}
	matMulZeroPoints = zeroPoints{[]string{"tosa.matmul"}, "tosa.matmul_quant",
		[]string{"a_zp", "b_zp"}, []int{0, 1}, 2}
	poolZeroPoints = zeroPoints{[]string{avgPool}, "tosa.unary_quant",
		[]string{"input_zp", "output_zp"}, []int{0, change.Result}, 1}
	negateZeroPoints = zeroPoints{[]string{"tosa.negate"}, "tosa.unary_quant",
		[]string{"input_zp", "output_zp"}, []int{0, change.Result}, 1}
	padZeroPoint = zeroPoints{[]string{pad}, "tosa.pad_quant", []string{"input_zp"}, []int{0}, 2}
)

// structured is the change from `{input_zp = 1 : i32}` to `#tosa.pad_quant<input_zp = 1>`.
func (z zeroPoints) structured() change.Change {
	return change.AttrRespelled(quantizationInfo, z.attrOfDict, z.dictOfAttr, z.ops...)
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
func (z zeroPoints) read(f *change.Form) ([]int64, error) {
	values := make([]int64, len(z.fields))
	if info := f.Attr(quantizationInfo); info != nil {
		if info.Name() != z.attr {
			return nil, fmt.Errorf("its %s is not a #%s", quantizationInfo, z.attr)
		}
		for i, member := range info.Members() {
			values[i] = member.Int()
		}
	}
	for i := range values {
		for _, name := range z.names(i) {
			if a := f.Attr(name); a.Is(ir.IntegerAttr) {
				values[i] = a.Int()
			}
		}
		if t := f.TypeAt(z.of[i]).Storage(); !t.IsNumber() ||
			values[i] != 0 && (t.IsFloat() || !change.Fits(t, values[i])) {
			return nil, fmt.Errorf("its %s of %d is not a value of '%s'", z.fields[i], values[i], t)
		}
	}
	return values, nil
}

// forget removes the attributes that read looks at.
func (z zeroPoints) forget(f *change.Form) {
	f.Take(quantizationInfo)
	for i := range z.fields {
		for _, name := range z.names(i) {
			f.Take(name)
		}
	}
}

// asOperands is the change from attributes to operands.
func (z zeroPoints) asOperands() change.Change {
	return change.Change{
		Ops: z.ops,
		Spelled: func(f *change.Form) change.Era {
			return change.EraOf(len(f.Operands) == z.inputs, len(f.Operands) > z.inputs)
		},
		Upgrade: func(f *change.Form) error {
			values, err := z.read(f)
			if err != nil {
				return err
			}
			z.forget(f)
			for i, value := range values {
				f.Operands = append(f.Operands, f.Vector(f.TypeAt(z.of[i]).Storage(), value))
			}
			return nil
		},
		Downgrade: z.toAttr,
	}
}

func (z zeroPoints) toAttr(f *change.Form) error {
	values := make([]int64, len(z.fields))
	for i, operand := range f.Operands[z.inputs:] {
		var err error
		values[i], err = zeroPointOf(operand, z.fields[i], f.TypeAt(z.of[i]).Storage().IsUnsigned())
		if err != nil {
			return err
		}
	}
	z.forget(f)
	f.Operands = f.Operands[:z.inputs]
	// Convolutions of integers had to have the attribute, and a negation saturated only with it.
	input := f.TypeAt(0).Storage()
	isRequired := input.IsInteger() && (input.Width() < ir.I32.Width() || z.attr == convolutionZeroPoints.attr)
	if isRequired || slices.ContainsFunc(values, func(n int64) bool { return n != 0 }) {
		f.Set(quantizationInfo, tosa.Quantization(z.attr, values...))
	}
	return nil
}

// zeroPointOf returns the value of a zero point or a shift, which an attribute needs to be a constant.
func zeroPointOf(v *ir.Value, name string, unsigned bool) (int64, error) {
	value, ok := tosa.ScalarValue(v)
	if !ok {
		return 0, notConstant(name)
	}
	if unsigned {
		return int64(v.Type().Scalar().FromInt(value)), nil
	}
	return v.Type().Scalar().Signed(uint64(value)), nil
}

func notConstant(name string) error {
	return fmt.Errorf("its %s is not a constant that the file holds", name)
}
