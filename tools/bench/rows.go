package main

import "tosa-opt/tools/workload"

// lower is --tosa-lower, spelled so that mlir-opt takes it too.
const lower = "--pass-pipeline=builtin.module(func.func(tosa-optional-decompositions,canonicalize,tosa-infer-shapes," +
	"tosa-make-broadcastable,tosa-to-linalg-named,canonicalize,tosa-layerwise-constant-fold,tosa-make-broadcastable," +
	"tosa-to-linalg,tosa-to-arith{include-apply-rescale=true},tosa-to-tensor,tosa-to-scf,canonicalize))"

const canonicalize = "--canonicalize"

type row struct {
	title    string
	generate workload.Generator
	count    int
	flags    string
	form     form
}

// form is the flag that converts a workload before it is timed, and the mlir-opt that reads the result, if
// not the usual one.
type form struct{ flag, peer string }

var (
	text     = form{}
	bytecode = form{flag: "--emit-bytecode"}
	llvm19   = form{"--syntax=llvm19", "mlir-opt-19"}
)

// compared are run beside mlir-opt.
var compared = []row{
	{"Canonicalize one layer", workload.Functions, 1, canonicalize, text},
	{"Read and print 500 layers", workload.Transformer, 500, "", text},
	{"The same in LLVM 19's syntax, beside its mlir-opt", workload.Transformer, 500, "", llvm19},
	{"Canonicalize 500 layers", workload.Transformer, 500, canonicalize, text},
	{"The same from bytecode", workload.Transformer, 500, canonicalize, bytecode},
	{"Canonicalize 200 MB of hex weights", workload.Weights, 43, canonicalize, text},
	{"Canonicalize 200 MB of resources", workload.ResourceWeights, 43, canonicalize, text},
	{"Canonicalize 4 million decimal weights", workload.DecimalWeights, 64, canonicalize, text},
	{"Transpose 134 MB of hex weights", workload.TransposedWeights, 16, "--tosa-layerwise-constant-fold", text},
	{"Lower 500 layers", workload.Transformer, 500, lower, text},
	{"Lower 500 functions", workload.Functions, 500, lower, text},
	{"Lower an int8 network", workload.Quantized, 20, lower, text},
	{"Convert 50,000 operations for SPIR-V", workload.Kernels, 1000, "--convert-math-to-spirv", text},
	{"Canonicalize 100,000 distinct constants", workload.DistinctConstants, 100_000, canonicalize, text},
	{"Canonicalize 100,000 uses of one value", workload.ManyUses, 100_000, canonicalize, text},
	{"Fold a chain of 100,000 operations", workload.FoldableChain, 100_000, canonicalize, text},
}

// scaled are run at their size, and at ten times that.
var scaled = []row{
	{"Canonicalize 500 layers", workload.Transformer, 500, canonicalize, text},
	{"Lower 200 layers", workload.Transformer, 200, "--tosa-lower", text},
	{"Lower 200 functions", workload.Functions, 200, "--tosa-lower", text},
	{"Lower 47 MB of hex weights", workload.Weights, 10, "--tosa-lower", text},
	{"Lower and clean up 500 dynamic additions", workload.DynamicAdditions,
		500, "--tosa-lower --canonicalize --cse", text},
	{"Join 1,000 adjacent scf.if", workload.AdjacentIfs, 1000, canonicalize, text},
	{"Inline a chain of 300 calls", workload.CallChain, 300, "--inline", text},
	{"Join a chain of 1,000 concats", workload.ConcatChain, 1000, canonicalize, text},
}

// diffed are run with and without --diff.
var diffed = []row{
	{"Canonicalize 500 layers", workload.Transformer, 500, canonicalize, text},
	{"Lower 500 layers", workload.Transformer, 500, "--tosa-lower", text},
}
