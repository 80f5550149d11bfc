package coreops

import (
	"math"
	"strconv"
	"strings"

	"tosa-opt/internal/dialect/vector"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

func init() { interp.Define(vector.Print, printValue) }

// printValue writes as the library of mlir-runner does, so that the CHECK lines of a test driver match.
func printValue(s *step) []*tensor {
	const workPerElement = 50
	var (
		printed *tensor
		text    []byte
	)
	if len(s.In) > 0 {
		printed = s.In[0]
		s.Charge(workPerElement * float64(printed.Len()))
		elem, shape := s.Operand(0).Type().Elem(), printed.Shape
		if s.Operand(0).Type().IsVector() && len(shape) == 0 {
			shape = []int{1}
		}
		text = ir.AppendNested(nil, interp.Convert[int64](shape), func(buf []byte, i int) []byte {
			return appendAsC(buf, printed, i, elem)
		})
	}
	if onPrint := s.Machine().OnPrint; onPrint != nil {
		onPrint(s.Op, printed,
			strings.NewReplacer("[", "( ", "]", " )").Replace(string(text))+vector.PrintOp{Op: s.Op}.Ending())
	}
	return nil
}

// appendAsC spells a float as %g does, and an index without a sign.
func appendAsC(buf []byte, t *tensor, i int, elem *ir.Type) []byte {
	const digits = 6
	switch {
	case elem == ir.Index || elem.IsUnsigned():
		return strconv.AppendUint(buf, t.At(i), 10)
	case !elem.IsFloat():
		return strconv.AppendInt(buf, t.Elem.Int(t.At(i)), 10)
	}
	x := t.Elem.Float(t.At(i))
	if t.At(i)&t.Elem.Format.SignBit() != 0 {
		buf = append(buf, '-')
	}
	switch {
	case math.IsNaN(x):
		return append(buf, "nan"...)
	case math.IsInf(x, 0):
		return append(buf, "inf"...)
	default:
		return strconv.AppendFloat(buf, math.Abs(x), 'g', digits, 64)
	}
}
