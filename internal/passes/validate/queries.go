package validate

import (
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// SmallestTarget returns the least that a module needs, and how many of its operations no target accepts.
func SmallestTarget(module *ir.Op) (smallest tosa.Target, unsupported int) {
	s := surveyOf(module)
	for _, ops := range s.invalid {
		for _, count := range ops {
			unsupported += count
		}
	}
	return s.smallest.describe(), unsupported
}

// KeepsConditions reports whether --tosa-check-conditions accepts a module.
func KeepsConditions(module *ir.Op) bool { return checkOwnConditions(module, nil) == nil }
