package affine

import (
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
)

// SumOf returns the sum of some sizes. It makes an Apply only if that is neither a number nor one of them.
func SumOf(b *ir.Builder, terms ...tensor.Size) tensor.Size {
	var (
		number  int64
		unknown []*ir.Value
	)
	sum := affine.Const(0)
	for _, term := range terms {
		term = term.Folded()
		if term.IsStatic() {
			number += term.N
		} else {
			sum = sum.Add(affine.Dim(len(unknown)))
			unknown = append(unknown, term.Value)
		}
	}
	switch {
	case unknown == nil:
		return tensor.Static(number)
	case number == 0 && len(unknown) == 1:
		return tensor.Dynamic(unknown[0])
	default:
		return tensor.Dynamic(b.ValueWith(Apply, ir.Index, unknown,
			ir.With(mapSlot.Name, ir.Map(len(unknown), 0, sum.Add(affine.Const(number))))))
	}
}
