package corehistory

import (
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/release/change"
)

// formerDynamic is how lists of sizes wrote ir.Dynamic before LLVM 16.
const formerDynamic int64 = -1

// sizesToArray is change.ListToArray for numbers among which `dynamic` stood for an operand.
func sizesToArray(name string, dynamic int64, ops ...string) change.Change {
	return change.AttrRespelled(name, func(a *ir.Attr) *ir.Attr {
		if sizes, ok := change.ListInts(a); ok {
			return ir.Array(ir.I64, replaced(sizes, dynamic, ir.Dynamic))
		}
		return nil
	}, func(a *ir.Attr) *ir.Attr {
		if sizes, ok := change.ArrayInts(a); ok {
			return change.IntList(ir.I64, replaced(sizes, ir.Dynamic, dynamic)...)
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
