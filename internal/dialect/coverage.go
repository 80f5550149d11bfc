package dialect

import (
	"tosa-opt/internal/dialect/scf"
	"tosa-opt/internal/ir"
)

func init() {
	ir.DeclareDialects(ir.Dialects{
		CoverageOf: coverageOf,
		Carried:    carried,
		Local:      []string{"tosa", "arith", "math", "tensor", "spirv"},
	})
	scf.Reduce.Coverage = ir.Sampled // the form that it had before LLVM 18 is carried
}

func coverageOf(dialect string) ir.Coverage {
	switch dialect {
	case "arith", "builtin", "cf", "func", "math", "quant", "scf", "tensor", "tosa", "ub":
		return ir.Whole
	case "linalg":
		return ir.Partial
	case "acc", "affine", "amdgpu", "amx", "arm_neon", "arm_sme", "arm_sve", "async", "bufferization", "complex",
		"dlti", "emitc", "gpu", "index", "irdl", "llvm", "memref", "mesh", "ml_program", "mpi", "nvgpu", "nvvm",
		"omp", "pdl", "pdl_interp", "polynomial", "ptr", "rocdl", "shape", "shard", "smt", "sparse_tensor",
		"spirv", "spv", "std", "transform", "vector", "wasmssa", "x86", "x86vector", "xegpu", "xevm":
		return ir.Sampled
	default:
		return ir.Vendor
	}
}

var carried = []string{
	"scf.reduce",
	"scf.foreach_thread", "scf.foreach_thread.perform_concurrently", "scf.forall.perform_concurrently",
	"quant.stats", "quant.stats_ref", "quant.const_fake_quant", "quant.const_fake_quant_per_axis",
	"quant.coupled_ref", "quant.region", "quant.return", "!quant.calibrated",
	"ub.unreachable", "#ub.poison",
	"#tosa.ext", "#tosa.level", "#tosa.prof", "#tosa.specification_version",
}
