package emit

import "tosa-opt/internal/ir"

// Stage is the pass that lowers an operator of TOSA, under its flag.
type Stage string

// The stages.
const (
	ToMLProgram Stage = "tosa-to-mlprogram"
	ToNamed     Stage = "tosa-to-linalg-named"
	ToLinalg    Stage = "tosa-to-linalg"
	ToArith     Stage = "tosa-to-arith"
	ToTensor    Stage = "tosa-to-tensor"
	ToSCF       Stage = "tosa-to-scf"
	// WithUsers is for the operations on shapes, which the lowering of each user computes for itself.
	WithUsers Stage = "its users"
)

var stages ir.OpTable[Stage]

// Register notes the stage of the operators in a table of lowerings, and returns the table.
// It is for package initialization.
func Register[Lowering any](stage Stage, table map[*ir.OpDef]Lowering) map[*ir.OpDef]Lowering {
	for def := range table {
		stages.Set(def, stage)
	}
	return table
}

// StageOf returns the stage that lowers an operator, or "" if none does.
func StageOf(def *ir.OpDef) Stage { return stages.Get(def) }
