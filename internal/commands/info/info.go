// Package info sums a model up: what it takes and gives, what it holds, and what it needs.
package info

import (
	"math/big"

	"tosa-opt/internal/commands/surgery"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes/validate"
	"tosa-opt/internal/support/diag"
)

// Summary is all that is told of a model. Scripts rely on the names of its JSON.
type Summary struct {
	Format        string `json:"format"`
	FormatVersion string `json:"format_version,omitempty"`
	// The releases from OldestRelease to Release have the syntax of the file.
	Release       int        `json:"release"`
	OldestRelease int        `json:"oldest_release"`
	Functions     []Function `json:"functions"`
	// Operations counts them by the names that the file gives them.
	Operations map[string]int `json:"operations"`
	Weights
	// MultiplyAdds is the sum over the functions that no other calls.
	MultiplyAdds *big.Int `json:"multiply_adds"`
	// Exact is false if sizes or trip counts are not known before a run.
	Exact bool `json:"multiply_adds_exact"`
	// Target is nil for a model without TOSA.
	Target        *Target        `json:"target"`
	PassedThrough map[string]int `json:"passed_through"`

	formatTitle string
}

// Target is the least that an implementation of TOSA must have.
type Target struct {
	Version    string   `json:"version"`
	Level      string   `json:"level"`
	Profiles   []string `json:"profiles"`
	Extensions []string `json:"extensions"`
	// Unsupported is the number of operations that no target accepts.
	Unsupported int `json:"unsupported_operations"`
}

// Of reads a part and sums it up, or reports why it cannot.
func Of(job driver.Job, part diag.Part) (*Summary, error) {
	format := driver.FormatOf(part.Source)
	s := &Summary{
		Format: format.Name, formatTitle: format.Title, Operations: map[string]int{}, PassedThrough: map[string]int{},
	}
	job.OnDecoded = func(module *ir.Op) { count(module, s.Operations, func(*ir.Op) bool { return true }) }
	model, err := job.Open(part)
	if err != nil {
		return nil, err
	}
	if format.Version != nil {
		s.FormatVersion = format.Version(part.Source)
	}
	oldest, own := model.Releases()
	s.OldestRelease, s.Release = int(oldest), int(own)
	s.Weights, s.Target = weightsOf(model.Module), targetOf(model.Module)
	count(model.Module, s.PassedThrough, isPassedThrough)
	s.addFunctions(model)
	return s, nil
}

func count(module *ir.Op, counts map[string]int, wanted func(*ir.Op) bool) {
	for op := range surgery.Written(module) {
		if wanted(op) && (surgery.Computes(op) || op.Has(ir.Unregistered) || !isScaffolding(op)) {
			counts[op.Name()]++
		}
		if op.IsOpaque() {
			for _, name := range op.Def.Text.Operations {
				counts[name]++
			}
		}
	}
}

// isScaffolding reports whether op is a module, a function or a terminator.
func isScaffolding(op *ir.Op) bool { return op.Has(ir.Terminator) || len(op.Regions()) > 0 }

// isPassedThrough reports whether the meaning of op is unknown, or has been lost to the current release.
func isPassedThrough(op *ir.Op) bool {
	return op.Has(ir.Unregistered) || op.Def == tosa.Custom || op.Def.ID == 0
}

func targetOf(module *ir.Op) *Target {
	for op := range module.Nested() {
		if tosa.Is(op) {
			t, unsupported := validate.SmallestTarget(module)
			return &Target{t.Version, t.Level, append([]string{}, t.Profiles...),
				append([]string{}, t.Extensions...), unsupported}
		}
	}
	return nil
}
