package ir

import (
	"slices"
	"strings"
)

// Coverage says how much of a dialect is defined here, and so what a name or a form that is not defined means.
type Coverage uint8

// The degrees of coverage.
const (
	// Vendor is a dialect that mlir-opt lacks. Its unknown operations need the user's consent.
	Vendor Coverage = iota
	// Sampled is a dialect of mlir-opt of which few operations are defined, and those only in their common forms.
	Sampled
	// Partial is one whose defined operations have all their forms.
	Partial
	// Whole is one in which an unknown name is a mistake, unless IsCarried.
	Whole
)

// CoverageOf returns the coverage of a dialect, under the name that any release has for it.
func CoverageOf(dialect string) Coverage {
	switch dialect {
	case "arith", "builtin", "cf", "func", "math", "quant", "scf", "tensor", "tosa", "ub":
		return Whole
	case "linalg":
		return Partial
	case "acc", "affine", "amdgpu", "amx", "arm_neon", "arm_sme", "arm_sve", "async", "bufferization", "complex", "dlti", "emitc",
		"gpu", "index", "irdl", "llvm", "memref", "mesh", "ml_program", "mpi", "nvgpu", "nvvm", "omp", "pdl", "pdl_interp",
		"polynomial", "ptr", "rocdl", "shape", "shard", "smt", "sparse_tensor", "spirv", "spv", "std", "transform", "vector",
		"wasmssa", "x86", "x86vector", "xegpu", "xevm":
		return Sampled
	default:
		return Vendor
	}
}

// carried lists, for the dialects that are Whole, the operations, types and attributes of any release that have no definition.
const carried = `scf.parallel scf.reduce scf.reduce.return scf.forall scf.forall.in_parallel
	scf.foreach_thread scf.foreach_thread.perform_concurrently scf.forall.perform_concurrently
	tensor.parallel_insert_slice
	quant.stats quant.stats_ref quant.const_fake_quant quant.const_fake_quant_per_axis
	quant.coupled_ref quant.region quant.return !quant.calibrated ub.unreachable #ub.poison
	#tosa.ext #tosa.level #tosa.prof #tosa.specification_version`

// IsCarried reports whether a name, with the sigil of a type or an attribute, may pass through without a definition.
func IsCarried(name string) bool {
	dialect, _, _ := strings.Cut(strings.TrimLeft(name, "!#"), ".")
	return CoverageOf(dialect) != Whole || slices.Contains(strings.Fields(carried), name)
}
