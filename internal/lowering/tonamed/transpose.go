package tonamed

import (
	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/layout"
)

// lowerTranspose moves elements whatever they are, so it converts no type.
func lowerTranspose(l lowering) (*ir.Value, error) {
	transpose := tosa.TransposeOp{Op: l.op}
	sizes := layout.Permute(tensor.SizesOf(l.Builder, transpose.Input()), transpose.Perms())
	init := tensor.NewEmptyOf(l.Builder, sizes, transpose.Input().Type().Elem())
	return linalg.NewTranspose(l.Builder, transpose.Input(), init, transpose.Perms()), nil
}
