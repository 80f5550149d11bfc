// Package runner does the jobs of the commands that run IR, from source text to report: check, run and equiv.
package runner

import (
	"io"
	"slices"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/equiv"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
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

	// sources has that of each module which has been read, and warned the operations that warnOnce has reported.
	sources map[*ir.Op]*diag.Source
	warned  map[*ir.Op]bool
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
	if s.sources == nil {
		s.sources = map[*ir.Op]*diag.Source{}
		s.warned = map[*ir.Op]bool{}
		s.OnTolerated = s.warnOnce
	}
	s.sources[unit.Module] = part.Source
	functions := slices.Collect(interp.Functions(unit.Module))
	if len(functions) == 0 {
		for op := range unit.Module.Nested() {
			if op.IsOpaque() && len(op.Regions()) > 0 {
				return nil, s.report(part.Source,
					op.Errorf("is only passed through, and there is no other function to run"))
			}
		}
	}
	return functions, nil
}

// warnOnce reports an unpredictable result that runs go on from, however many of them meet it.
func (s *Session) warnOnce(op *ir.Op, reason string) {
	if !s.warned[op] {
		s.warned[op] = true
		_ = s.report(s.sources[interp.Outermost(op)], diag.Advicef(op.Loc.Pos, "'%s' op %s", op.Name(), reason))
	}
}

// newMachine returns one with fresh variables.
func (s *Session) newMachine(f interp.Function) *interp.Machine {
	machine := interp.NewMachine(f.Module, s.Limits)
	machine.Elided, machine.OnTolerated = s.Filler(f.Op, f.Module), s.OnTolerated
	return machine
}
