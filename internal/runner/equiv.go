package runner

import (
	"cmp"
	"fmt"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/interp/equiv"
)

// Equiv tests the functions of one source against those of another, part by part, and prints a line for each.
func (s *Session) Equiv(original, changed *diag.Source, options equiv.Options) error {
	options.Limits = s.Limits
	parts, otherParts := s.Parts(original), s.Parts(changed)
	if len(parts) != len(otherParts) {
		return fmt.Errorf("%s has %s, but %s has %d", original.Name, counted(len(parts), "part"), changed.Name, len(otherParts))
	}
	outcomes := map[equiv.Outcome]int{}
	for i, part := range parts {
		functions, err := s.functions(part)
		others, otherErr := s.functions(otherParts[i])
		if err = cmp.Or(err, otherErr); err != nil {
			return err
		}
		for _, v := range equiv.Modules(functions, others, options, nil) {
			outcomes[v.Outcome]++
			s.showVerdict(v, original, changed)
		}
	}
	if len(outcomes) == 0 {
		return fmt.Errorf("%s: there is no function to compare", original.Name)
	}
	fmt.Fprintf(s.Stdout, "%d tested equivalent, %d different, %d not compared\n",
		outcomes[equiv.Same], outcomes[equiv.Different], outcomes[equiv.NotCompared])
	if outcomes[equiv.Different]+outcomes[equiv.NotCompared] > 0 {
		return driver.ErrReported
	}
	return nil
}

func (s *Session) showVerdict(v equiv.Verdict, original, changed *diag.Source) {
	if v.Outcome == equiv.Same {
		fmt.Fprintf(s.Stdout, "PASS: %s (tested on %s, %d skipped)\n", v.Function.Path, counted(v.Compared, "input"), v.Skipped)
		return
	}
	fmt.Fprintf(s.Stdout, "FAIL: %s\n", v.Function.Path)
	_ = s.report(original, v.Diagnostic("in "+changed.Name))
	if v.InChanged != nil {
		_ = s.report(changed, v.InChanged)
	}
}
