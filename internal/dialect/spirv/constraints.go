package spirv

import "tosa-opt/internal/ir"

const (
	integerSummary = "8/16/32/64-bit integer"
	floatSummary   = "16/32/64-bit float"
	vectorSummary  = "vector of bool or " + integerSummary + " or " + floatSummary +
		" or BFloat16 values of length 2/3/4/8/16"
	compositeSummary = vectorSummary +
		" or any SPIR-V array type or any SPIR-V runtime array type or any SPIR-V struct type"
)

var (
	booleans    = scalarOrVector("bool", func(t *ir.Type) bool { return t == ir.I1 })
	integers    = scalarOrVector(integerSummary, isInteger)
	words       = scalarOrVector("Int32", func(t *ir.Type) bool { return t.IsInteger() && t.Width() == 32 })
	floats      = scalarOrVector(floatSummary, isFloat)
	shortFloats = scalarOrVector("16/32-bit float", func(t *ir.Type) bool { return t == ir.F32 || t == ir.F16 })
	anyFloats   = scalarOrVector(floatSummary+" or BFloat16", func(t *ir.Type) bool {
		return isFloat(t) || t == ir.BF16
	})

	oneBool    = ir.Exactly(ir.I1, "bool")
	oneInteger = &ir.TypeConstraint{Summary: integerSummary, Holds: isInteger}
	pointers   = &ir.TypeConstraint{
		Summary: "any SPIR-V pointer type", Holds: func(t *ir.Type) bool { return t.Name() == pointerName },
	}
	structs = &ir.TypeConstraint{
		Summary: "any SPIR-V struct type", Holds: func(t *ir.Type) bool { return t.Name() == structName },
	}
	composites = &ir.TypeConstraint{
		Summary: compositeSummary, Holds: func(t *ir.Type) bool { return IsType(t) && MemberType(t, 0) != nil },
	}
	anyType = &ir.TypeConstraint{
		Summary: "void or bool or " + integerSummary + " or " + floatSummary + " or BFloat16 or " + compositeSummary,
		Holds:   IsType,
	}
	registers = &ir.TypeConstraint{
		Summary: integerSummary + " or " + floatSummary + " or BFloat16 or bool or " +
			vectorSummary + " or " + pointers.Summary,
		Holds: func(t *ir.Type) bool { return t.Kind() != ir.DialectType && IsType(t) || pointers.Holds(t) },
	}

	int32List = ir.ListOf(ir.I32Value, "32-bit integer array attribute")
)

func scalarOrVector(summary string, holds func(*ir.Type) bool) *ir.TypeConstraint {
	return &ir.TypeConstraint{
		Summary: summary + " or fixed-length vector of " + summary + " values of length 2/3/4/8/16",
		Holds:   func(t *ir.Type) bool { return holds(t) || HasVectorShape(t) && holds(t.Elem()) },
	}
}

func result(t *ir.TypeConstraint) []ir.Slot { return []ir.Slot{{Name: "result", Type: t}} }

var operandNames = [...]string{"operand1", "operand2", "operand3"}

func operands(count int, t *ir.TypeConstraint) []ir.Slot { return ir.Slots(t, operandNames[:count]...) }
