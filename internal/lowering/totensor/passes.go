// Package totensor lowers TOSA to the tensor dialect.
package totensor

import "tosa-opt/internal/passes"

// Passes are the passes of this package.
var Passes = passes.Catalog{}
