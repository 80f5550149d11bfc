package tensor

import (
	"slices"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/ir"
)

// Size is a size, an offset or a stride: a value of type index or, if that is nil, the number N.
type Size struct {
	Value *ir.Value
	N     int64
}

// Static returns the size that is a number.
func Static(n int64) Size { return Size{N: n} }

// Dynamic returns the size that is a value, even if that is a constant.
func Dynamic(v *ir.Value) Size { return Size{Value: v, N: ir.Dynamic} }

// SizeOf returns the size that v holds: static if v is a constant.
func SizeOf(v *ir.Value) Size {
	if a := v.Constant(); a.Is(ir.IntegerAttr) && a.Int() != ir.Dynamic {
		return Static(a.Int())
	}
	return Dynamic(v)
}

// IsStatic reports whether s is a number.
func (s Size) IsStatic() bool { return s.Value == nil }

// Folded returns s, made static if its value is a constant.
func (s Size) Folded() Size {
	if s.IsStatic() {
		return s
	}
	return SizeOf(s.Value)
}

// Is reports whether s is n, as a number or as a constant.
func (s Size) Is(n int64) bool { return s.Folded() == Static(n) }

// Materialize returns the value of s, and makes a constant for a static one.
func (s Size) Materialize(b *ir.Builder) *ir.Value {
	if s.IsStatic() {
		return arith.NewIndex(b, s.N)
	}
	return s.Value
}

// Sizes has a Size for each axis.
type Sizes []Size

// RepeatSize returns count sizes that all are n.
func RepeatSize(n int64, count int) Sizes { return slices.Repeat(Sizes{Static(n)}, count) }

// MixedSizes returns numbers, with the next of dynamic in place of each ir.Dynamic.
func MixedSizes(numbers []int64, dynamic ir.Uses) Sizes {
	sizes := make(Sizes, len(numbers))
	for i, n := range numbers {
		sizes[i].N = n
		if n == ir.Dynamic {
			sizes[i].Value, dynamic = dynamic[0].Value(), dynamic[1:]
		}
	}
	return sizes
}

// Shape returns the numbers, with ir.Dynamic for each value.
func (sizes Sizes) Shape() []int64 {
	numbers := make([]int64, len(sizes))
	for i, s := range sizes {
		numbers[i] = s.N
	}
	return numbers
}

// Values returns the values of the sizes that are not static.
func (sizes Sizes) Values() []*ir.Value {
	var values []*ir.Value
	for _, s := range sizes {
		if !s.IsStatic() {
			values = append(values, s.Value)
		}
	}
	return values
}

// AllAre reports whether each size Is n.
func (sizes Sizes) AllAre(n int64) bool {
	return !slices.ContainsFunc(sizes, func(s Size) bool { return !s.Is(n) })
}

// Equal reports whether two lists are known to hold the same sizes.
func (sizes Sizes) Equal(others Sizes) bool {
	return slices.EqualFunc(sizes, others, func(a, b Size) bool { return a.Folded() == b.Folded() })
}

// as returns the numbers of the list as the attribute with a name.
func (sizes Sizes) as(name string) ir.NamedAttr {
	return ir.With(name, ir.Array(ir.I64, sizes.Shape()))
}

// sizesSlot returns the attribute slot for the numbers of a list of sizes.
func sizesSlot(name string) ir.AttrSlot {
	return ir.AttrSlot{Name: name, Kind: ir.DenseI64Array}
}

// verifySizes checks that a list has count sizes, and an operand for each that is dynamic.
func verifySizes(op *ir.Op, name string, count int, numbers []int64, dynamic ir.Uses) error {
	if len(numbers) != count {
		return op.Failf("expected %d %s values, got %d", count, name, len(numbers))
	}
	if want := ir.CountDynamic(numbers); want != len(dynamic) {
		return op.Failf("expected %d dynamic %s values", want, name)
	}
	return nil
}
