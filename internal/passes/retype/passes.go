// Package retype holds the TOSA passes that change element types and kinds of constant.
package retype

import "tosa-opt/internal/passes"

// Passes are the passes of this package.
var Passes = passes.Catalog{narrowI64, narrowF64, narrowF32, toSignless, arithConstToTosaConst}
