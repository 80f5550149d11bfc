// Package tolinalg lowers TOSA to linalg.generic.
package tolinalg

import "tosa-opt/internal/passes"

// Passes are the passes of this package.
var Passes = passes.Catalog{}
