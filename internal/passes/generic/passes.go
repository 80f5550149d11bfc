// Package generic holds the passes that work on any dialect.
package generic

import "tosa-opt/internal/passes"

// Passes are the passes of this package.
var Passes = passes.Catalog{canonicalize, cse, symbolDCE, inline, stripDebugInfo}
