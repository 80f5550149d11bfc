// Package shapes fixes the shapes of inputs and infers the rest.
package shapes

import "tosa-opt/internal/passes"

// Passes are the passes of this package.
var Passes = passes.Catalog{}
