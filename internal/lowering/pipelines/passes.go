// Package pipelines names the sequences of passes that lower a whole model.
package pipelines

import "tosa-opt/internal/passes"

// Passes are the passes of this package.
var Passes = passes.Catalog{}
