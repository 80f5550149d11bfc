// Package toarith lowers TOSA to the arith dialect.
package toarith

import "tosa-opt/internal/passes"

// Passes are the passes of this package.
var Passes = passes.Catalog{}
