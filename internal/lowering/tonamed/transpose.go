package tonamed

import (
	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/support/layout"
)

// lowerTranspose moves elements whatever they are, so it converts only block-scaled ones.
func lowerTranspose(l lowering) (*ir.Value, error) {
	transpose := tosa.TransposeOp{Op: l.op}
	input := emit.MovableValue(l.converter, transpose.Input())
	sizes := layout.Permute(tensor.SizesOf(l.Builder, input), transpose.Perms())
	init := tensor.NewEmptyOf(l.Builder, sizes, input.Type().Elem())
	return linalg.NewTranspose(l.Builder, input, init, transpose.Perms()), nil
}
