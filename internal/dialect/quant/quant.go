// Package quant defines the quantized types: integers that stand for the real numbers
// scale × (stored − zero point). Passes compute with the stored integers, which ir.Type.Storage
// describes, so the scales and zero points are kept only as text.
package quant

import "tosa-opt/internal/ir"

const (
	uniformName = "quant.uniform"
	anyName     = "quant.any"
)

// Is reports whether the elements of t are `!quant.uniform`.
func Is(t *ir.Type) bool { return t.Elem().Name() == uniformName }

// IsPerTensor reports whether the elements of t are quantized with one scale for all.
// A type with a scale for each index of an axis has that axis as its one parameter.
func IsPerTensor(t *ir.Type) bool { return Is(t) && len(t.Elem().Params()) == 0 }

// IsAny reports whether the elements of t are `!quant.any`: quantized, with a scale that is not yet chosen.
func IsAny(t *ir.Type) bool { return t.Elem().Name() == anyName }
