// Package validate checks a model against a TOSA target, and finds the smallest target that a model fits.
//
// The verifier refuses what no implementation could run. Validation refuses what a given one
// need not: element types outside its profiles and extensions, and sizes beyond its level.
package validate

import (
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/passes"
)

const (
	versionOption    = "specification_version"
	levelOption      = "level"
	profilesOption   = "profiles"
	extensionsOption = "extensions"

	strictOption        = "strict-op-spec-alignment"
	anyTypesOption      = "allow-invalid-op-datatype-combinations"
	allExtensionsOption = "assume-all-extensions"
	reportOption        = "report"

	// LLVM 21 described the target to --tosa-validate, with these and the level.
	formerProfileOption   = "profile"
	formerExtensionOption = "extension"
)

// Passes are the passes of this package.
var Passes = passes.Catalog{
	{
		Name:    "tosa-attach-target",
		Summary: "Record on the module which TOSA version, level, profiles and extensions it is meant for",
		Anchor:  passes.OnModule,
		Options: []passes.Option{
			{
				Name: versionOption, Kind: passes.StringOption, Default: tosa.Version10, Choices: tosa.Versions,
				Help: "The version of the specification",
			},
			{
				Name: levelOption, Kind: passes.StringOption, Default: tosa.Level8K, Choices: tosa.Levels,
				Help: "The limits on ranks, sizes and windows",
			},
			{Name: profilesOption, Kind: passes.ListOption, Help: "Any of " + tosa.AllProfiles.String()},
			{Name: extensionsOption, Kind: passes.ListOption, Help: "Any of " + tosa.AllExtensions.String()},
		},
		New: newAttachTarget,
	},
	{
		Name:           "tosa-validate",
		Class:          "TosaValidation",
		InterpretsTOSA: true,
		Summary:        "Check the TOSA operations against the module's target",
		Anchor:         passes.OnModule,
		Options: []passes.Option{
			{Name: strictOption, Help: "Also check profiles, extensions and the specification's ERROR_IF conditions"},
			{Name: anyTypesOption, Help: "Accept combinations of element types that no profile or extension has"},
			{Name: allExtensionsOption, Help: "Let a module that has no target use every extension"},
			{
				Name: reportOption,
				Help: "Check nothing; print the smallest target that fits, and which operations need each part of it",
			},
			formerOption(formerProfileOption), formerOption(formerExtensionOption), formerOption(levelOption),
		},
		New: newValidate,
	},
	{
		Name:           "tosa-check-conditions",
		InterpretsTOSA: true,
		Summary:        "Check the specification's ERROR_IF conditions, whatever the target; a model from before TOSA 1.0 keeps its own rules",
		Anchor:         passes.OnAny,
		PerFunction:    true,
		New:            passes.Plain(checkOwnConditions),
	},
}
