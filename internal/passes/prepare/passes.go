// Package prepare holds the TOSA passes that ready a model for lowering.
package prepare

import "tosa-opt/internal/passes"

// Passes are the passes of this package.
var Passes = passes.Catalog{}
