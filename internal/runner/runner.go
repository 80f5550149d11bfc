// Package runner does the jobs of the commands that run IR, from source text to report: check, run and equiv.
package runner

import (
	"io"
	"slices"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/equiv"
)

// Session is what the jobs share.
type Session struct {
	driver.Input
	// Options are those of equiv. The other commands have flags for some of them.
	equiv.Options
	Stdout, Stderr io.Writer
	Colored        bool
	// ShowProgress is for a Stderr that is a terminal.
	ShowProgress bool
}

// report shows the diagnostics in err, and returns driver.ErrReported if there were any.
func (s *Session) report(source *diag.Source, err error) error {
	return driver.Report(s.Stderr, diag.Renderer{Source: source, Colored: s.Colored}, err)
}

// functions reads a part and returns its functions, or reports why it cannot.
func (s *Session) functions(part diag.Part) ([]interp.Function, error) {
	unit, err := s.Read(part)
	if err != nil {
		return nil, s.report(part.Source, err)
	}
	unit.NoteUnknownAttrs(s.Stderr)
	interp.WarnOf(unit.Module, func(warning *diag.Diagnostic) { _ = s.report(part.Source, warning) })
	return slices.Collect(interp.Functions(unit.Module)), nil
}

// newMachine returns one with fresh variables.
func (s *Session) newMachine(f interp.Function) *interp.Machine {
	machine := interp.NewMachine(f.Module, s.Limits)
	machine.Elided = s.Filler(f.Op, f.Module)
	return machine
}
