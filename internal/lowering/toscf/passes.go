// Package toscf lowers the control flow of TOSA to scf.
package toscf

import "tosa-opt/internal/passes"

// Passes are the passes of this package.
var Passes = passes.Catalog{}
