// Package tonamed lowers TOSA to the named operations of linalg.
package tonamed

import "tosa-opt/internal/passes"

// Passes are the passes of this package.
var Passes = passes.Catalog{}
