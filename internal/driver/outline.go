package driver

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
)

// Outline reads a part of text as it is spelled, neither upgraded nor verified, and tells where its operations are.
func (in Input) Outline(part diag.Part) (*ir.Op, *parser.Outline, error) {
	in.outline = &parser.Outline{}
	module, err := readText(part, in, &release.Reading{Given: in.Release})
	return module, in.outline, err
}

// RunPasses runs the job's pipeline on a unit that was read from part, and returns what the passes have to say.
func (j *Job) RunPasses(part diag.Part, unit *Unit) (*passes.Context, error) {
	var out outcome
	err := j.runPasses(part, unit, &out)
	return &out.Context, err
}
