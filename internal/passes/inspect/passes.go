// Package inspect holds the passes that describe a model and leave it as it is.
package inspect

import "tosa-opt/internal/passes"

// Passes are the passes of this package.
var Passes = passes.Catalog{printOpStats, viewOpGraph}
