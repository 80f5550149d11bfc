// Package dialect links every dialect into a program: importing it registers
// their operations, types, attributes, folds and patterns.
package dialect

import (
	// Each dialect registers itself as it is initialized.
	_ "tosa-opt/internal/dialect/affine"
	_ "tosa-opt/internal/dialect/arith"
	_ "tosa-opt/internal/dialect/bufferization"
	_ "tosa-opt/internal/dialect/builtin"
	_ "tosa-opt/internal/dialect/cf"
	_ "tosa-opt/internal/dialect/check"
	_ "tosa-opt/internal/dialect/fn"
	_ "tosa-opt/internal/dialect/index"
	_ "tosa-opt/internal/dialect/linalg"
	_ "tosa-opt/internal/dialect/math"
	_ "tosa-opt/internal/dialect/memref"
	_ "tosa-opt/internal/dialect/mlprogram"
	_ "tosa-opt/internal/dialect/quant"
	_ "tosa-opt/internal/dialect/scf"
	_ "tosa-opt/internal/dialect/shape"
	_ "tosa-opt/internal/dialect/spirv"
	_ "tosa-opt/internal/dialect/tensor"
	_ "tosa-opt/internal/dialect/tosa"
	_ "tosa-opt/internal/dialect/tosa/simplify"
	_ "tosa-opt/internal/dialect/ub"
	_ "tosa-opt/internal/dialect/util"
	_ "tosa-opt/internal/dialect/vector"
)
