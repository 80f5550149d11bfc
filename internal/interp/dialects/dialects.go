// Package dialects links the meaning of every dialect into a program that runs IR.
package dialects

import (
	// Each package defines its operations as it is initialized.
	_ "tosa-opt/internal/interp/coreops"
	_ "tosa-opt/internal/interp/linalgops"
	_ "tosa-opt/internal/interp/loopops"
	_ "tosa-opt/internal/interp/spirvops"
	_ "tosa-opt/internal/interp/tosaops"
)
