// Package transposes moves transposes through a model until they cancel.
package transposes

import "tosa-opt/internal/passes"

// Passes are the passes of this package.
var Passes = passes.Catalog{}
