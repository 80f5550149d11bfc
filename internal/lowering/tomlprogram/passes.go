// Package tomlprogram lowers the variables of TOSA to ml_program.
package tomlprogram

import "tosa-opt/internal/passes"

// Passes are the passes of this package.
var Passes = passes.Catalog{}
