// Package validate checks a model against a TOSA target.
package validate

import "tosa-opt/internal/passes"

// Passes are the passes of this package.
var Passes = passes.Catalog{}
