// Package catalog is the one table of passes. Flags, pipelines, help and the manual all come from it.
package catalog

import (
	"slices"

	_ "tosa-opt/internal/dialect" // passes need every dialect's operations and rules
	"tosa-opt/internal/lowering/pipelines"
	"tosa-opt/internal/lowering/toarith"
	"tosa-opt/internal/lowering/tokernels"
	"tosa-opt/internal/lowering/tolinalg"
	"tosa-opt/internal/lowering/tomlprogram"
	"tosa-opt/internal/lowering/tonamed"
	"tosa-opt/internal/lowering/toscf"
	"tosa-opt/internal/lowering/tospirv"
	"tosa-opt/internal/lowering/totensor"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/passes/conform"
	"tosa-opt/internal/passes/downgrade"
	"tosa-opt/internal/passes/generic"
	"tosa-opt/internal/passes/inspect"
	"tosa-opt/internal/passes/optimize"
	"tosa-opt/internal/passes/precompute"
	"tosa-opt/internal/passes/prepare"
	"tosa-opt/internal/passes/retype"
	"tosa-opt/internal/passes/shapes"
	"tosa-opt/internal/passes/transposes"
	"tosa-opt/internal/passes/validate"
)

// Group is the passes that serve one purpose.
type Group struct {
	Title  string
	Passes passes.Catalog
}

// Groups lists every pass, in the order in which help shows them.
var Groups = []Group{
	{"Any dialect", generic.Passes},
	{"TOSA to TOSA", slices.Concat(shapes.Passes, prepare.Passes, precompute.Passes, transposes.Passes, retype.Passes,
		downgrade.Passes, conform.Passes, optimize.Passes)},
	{"Validating TOSA", validate.Passes},
	{"Lowering TOSA", slices.Concat(
		pipelines.Passes, tolinalg.Passes, tonamed.Passes, totensor.Passes,
		toarith.Passes, toscf.Passes, tomlprogram.Passes,
	)},
	{"Lowering to SPIR-V", slices.Concat(tokernels.Passes, tospirv.Passes)},
	{"Looking at a model", inspect.Passes},
}

// Passes is every pass of every group.
var Passes = func() (all passes.Catalog) {
	for _, group := range Groups {
		all = append(all, group.Passes...)
	}
	return all
}()
