// Package pipelines puts the passes that lower TOSA in the order in which they work.
package pipelines

import (
	"fmt"
	"slices"
	"strings"

	"tosa-opt/internal/passes"
)

// Passes are the passes of this package.
var Passes = passes.Catalog{
	{
		Name:           "tosa-lower",
		InterpretsTOSA: true,
		Summary:        "Lower all of TOSA to linalg, tensor, arith and scf, or say what is left and why",
		Options:        append(slices.Clip(sharedOptions), keepCustom, carryInPlace),
		Expand:         lowerAll,
	},
	{
		Name:           "tosa-to-linalg-pipeline",
		InterpretsTOSA: true,
		Summary:        "Prepare, validate and lower TOSA as far as linalg goes, as mlir-opt does",
		Options:        append(slices.Clip(sharedOptions), validation),
		Expand:         lowerToLinalg,
	},
	requireLowered,
}

// Each of these but the first belongs to one of the passes.
var sharedOptions = []passes.Option{
	{Name: "disable-tosa-decompositions", Help: "Leave out --tosa-optional-decompositions"},
	{Name: "aggressive-reduce-constant", Help: "Also reduce constants that have other users"},
	{Name: "prefer-conv2d-kernel-layout-hwcf", Help: "Give convolutions their weights as HWCF, not FHWC"},
}

var keepCustom = passes.Option{Name: "keep-custom", Help: "Leave tosa.custom in place, for the back end that knows it"}

var carryInPlace = passes.Option{
	Name: "carry-in-place", Default: "true", Help: "Write loops so that they can be bufferized",
}

var validation = passes.Option{Name: "validation", Default: "true", Help: "Run --tosa-validate on the way"}

const toLinalg = "tosa-to-linalg{reduce-fft-angle=true allow-inexact-round=true%s}"

func lowerAll(options passes.Options) string {
	var custom string
	if options.Bool(keepCustom.Name) {
		custom = " " + keepCustom.Name + "=true"
	}
	toSCF := fmt.Sprintf("tosa-to-scf{%s=%t}", carryInPlace.Name, options.Bool(carryInPlace.Name))
	return join("tosa-check-conditions", "tosa-to-mlprogram",
		throughNamedOps(options, "tosa-infer-shapes{fold-shape-expressions=true}"), fmt.Sprintf(toLinalg, custom),
		onFunctions("tosa-to-arith{include-apply-rescale=true}", "tosa-to-tensor", toSCF, "canonicalize"),
		requireLowered.Name+"{"+custom+"}")
}

func lowerToLinalg(options passes.Options) string {
	steps := []string{throughNamedOps(options, "tosa-infer-shapes")}
	if options.Bool(validation.Name) {
		steps = append(steps, "tosa-validate{assume-all-extensions=true}")
	}
	return join(append(steps, fmt.Sprintf(toLinalg, ""))...)
}

// throughNamedOps is how both pipelines begin.
func throughNamedOps(options passes.Options, inferShapes string) string {
	with := func(pass, option string) string { return fmt.Sprintf("%s{%s=%t}", pass, option, options.Bool(option)) }
	steps := []string{
		"canonicalize", inferShapes, "tosa-make-broadcastable",
		with("tosa-to-linalg-named", "prefer-conv2d-kernel-layout-hwcf"),
		"canonicalize", with("tosa-layerwise-constant-fold", "aggressive-reduce-constant"), "tosa-make-broadcastable",
	}
	if !options.Bool("disable-tosa-decompositions") {
		steps = slices.Insert(steps, 0, "tosa-optional-decompositions")
	}
	return onFunctions(steps...)
}

func onFunctions(steps ...string) string { return passes.OnFunction + "(" + join(steps...) + ")" }

func join(steps ...string) string { return strings.Join(steps, ",") }
