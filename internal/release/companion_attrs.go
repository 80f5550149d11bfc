package release

import (
	"errors"
	"slices"
	"strings"

	"tosa-opt/internal/ir"
)

// formerSegmentSizes is what ir.SegmentSizes was called before LLVM 17.
const formerSegmentSizes = "operand_segment_sizes"

// formerDynamic is how lists of sizes wrote ir.Dynamic before LLVM 16.
const formerDynamic int64 = -1

// sizesToArray is listToArray for numbers among which `dynamic` stood for an operand.
func sizesToArray(name string, dynamic int64, ops ...string) change {
	return attrRespelled(name, func(a *ir.Attr) *ir.Attr {
		if sizes, ok := listInts(a); ok {
			return ir.Array(ir.I64, replaced(sizes, dynamic, ir.Dynamic))
		}
		return nil
	}, func(a *ir.Attr) *ir.Attr {
		if sizes, ok := arrayInts(a); ok {
			return intList(ir.I64, replaced(sizes, ir.Dynamic, dynamic)...)
		}
		return nil
	}, ops...)
}

func replaced(numbers []int64, from, to int64) []int64 {
	numbers = slices.Clone(numbers)
	for i, n := range numbers {
		if n == from {
			numbers[i] = to
		}
	}
	return numbers
}

func arrayOfVector(a *ir.Attr) *ir.Attr {
	if !a.Is(ir.DenseAttr) || a.Type().Elem() != ir.I32 || a.Elements().Len() > longestList {
		return nil
	}
	return ir.Array(ir.I32, a.Elements().Ints())
}

func vectorOfArray(a *ir.Attr) *ir.Attr {
	if values, ok := arrayInts(a); ok {
		return ir.DenseInts(ir.Vector([]int64{int64(len(values))}, ir.I32), values)
	}
	return nil
}

// The ways in which printers marked a constant that they had left out.
var formerlyElided = []string{`opaque<"_", "0xDEADBEEF">`, `opaque<"elided_large_const", "0xDEADBEEF">`, `opaque<"", "0xDEADBEEF">`}

func isFormerlyElided(a *ir.Attr) bool {
	return a.Is(ir.VerbatimAttr) && slices.ContainsFunc(formerlyElided, func(text string) bool { return strings.EqualFold(a.Str(), text) })
}

// resourcesAdded: before dense_resource, a constant was inline, or left out as `opaque<...>`.
func resourcesAdded(name string, ops ...string) change {
	return change{
		ops: ops,
		spelled: func(f *form) era {
			value := f.attr(name)
			return eraOf(isFormerlyElided(value), value.Is(ir.ResourceAttr))
		},
		upgrade: infallible(func(f *form) { f.set(name, ir.Elided.As(f.attr(name).Type())) }),
		downgrade: func(f *form) error {
			switch value := f.attr(name); {
			case value.Resource() == ir.Elided:
				f.set(name, ir.Verbatim(formerlyElided[0], value.Type()))
			case value.Elements() != nil:
				f.set(name, ir.Dense(value.Type(), value.Elements().Bytes()))
			default:
				return errors.New("the file does not hold its resource, which would have to be inline")
			}
			return nil
		},
	}
}
