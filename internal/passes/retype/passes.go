// Package retype holds the TOSA passes that change element types and kinds of constant.
package retype

import "tosa-opt/internal/passes"

// Passes are the passes of this package.
var Passes = passes.Catalog{NarrowI64, NarrowF64, ToSignless, ArithConstToTosaConst}
