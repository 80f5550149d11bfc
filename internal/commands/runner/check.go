package runner

import (
	"errors"
	"fmt"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// tally counts what Check has seen.
type tally struct{ passed, failed, checks int }

// Check runs every function without arguments, each with fresh variables, and prints a line for it.
func (s *Session) Check(source *diag.Source) error {
	var total tally
	for _, part := range s.Parts(source) {
		functions, err := s.functions(part)
		if err != nil {
			total.failed++
		}
		for _, f := range functions {
			if len(f.Signature().Inputs()) == 0 {
				s.checkFunction(source, f, &total)
			}
		}
	}
	if total.checks == 0 && total.failed == 0 {
		return fmt.Errorf("%s: no check was run: it needs a check.expect_* operation in a function without arguments",
			source.Name)
	}
	fmt.Fprintf(s.Stdout, "%d passed, %d failed\n", total.passed, total.failed)
	if total.failed > 0 {
		return driver.ErrReported
	}
	return nil
}

func (s *Session) checkFunction(source *diag.Source, f interp.Function, total *tally) {
	var (
		checks   int
		failures []error
		failed   = map[*ir.Op]bool{} // an assertion in a loop is reported once
	)
	machine := s.newMachine(f)
	machine.OnAssertion = func(op *ir.Op, _ *interp.Tensor, d *interp.Difference) {
		checks++
		if d != nil && !failed[op] {
			failed[op] = true
			failures = append(failures, op.Errorf("failed in %s: %s", f.Path, d))
		}
	}
	_, err := s.call(machine, f, nil)
	total.checks += checks
	err = errors.Join(append(failures, err)...)
	switch {
	case err != nil:
		total.failed++
		fmt.Fprintf(s.Stdout, "FAIL: %s\n", f.Path)
		_ = s.report(source, err)
	case checks == 0:
		fmt.Fprintf(s.Stdout, "RAN: %s (no checks)\n", f.Path)
	default:
		total.passed++
		fmt.Fprintf(s.Stdout, "PASS: %s (%s)\n", f.Path, interp.Counted(checks, "check"))
	}
}
