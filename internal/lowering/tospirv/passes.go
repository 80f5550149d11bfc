// Package tospirv lowers math, arith, func, cf and tensor to SPIR-V.
package tospirv

import "tosa-opt/internal/passes"

// Passes are the passes of this package.
var Passes = passes.Catalog{}
