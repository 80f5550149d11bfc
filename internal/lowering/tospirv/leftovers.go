package tospirv

import (
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// refuseLinalg fails at a nest of loops in a spirv.func. No later conversion could make kernels of it there.
func refuseLinalg(root *ir.Op) error {
	for function := range root.Nested() {
		if function.Def != spirv.Func {
			continue
		}
		for op := range function.Nested() {
			if op.Def.Dialect == "linalg" {
				return op.Errorf("would be left in a spirv.func, where no device can run it").
					Notef(diag.NoPos, "use --tosa-to-spirv, which makes kernels of TOSA and of linalg")
			}
		}
	}
	return nil
}
