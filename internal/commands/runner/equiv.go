package runner

import (
	"cmp"
	"fmt"
	"regexp"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/equiv"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/trace"
	"tosa-opt/internal/support/diag"
)

// Equiv tests the functions of one source against those of another, part by part, and prints a line for each.
func (s *Session) Equiv(original, changed *diag.Source) error {
	parts, otherParts := s.Parts(original), s.Parts(changed)
	if len(parts) != len(otherParts) {
		return fmt.Errorf("%s has %s, but %s has %d", original.Name,
			interp.Counted(len(parts), "part"), changed.Name, len(otherParts))
	}
	outcomes := map[equiv.Outcome]int{}
	for i, part := range parts {
		verdicts, err := s.verdictsOn(part, otherParts[i])
		if err != nil {
			return err
		}
		for _, v := range verdicts {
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

// verdictsOn tests all functions, or just one if the user names it or gives its inputs.
func (s *Session) verdictsOn(original, changed diag.Part) ([]equiv.Verdict, error) {
	functions, err := s.functions(original)
	others, otherErr := s.functions(changed)
	err = cmp.Or(err, otherErr)
	if err != nil {
		return nil, err
	}
	if s.Function == "" && len(s.Inputs) == 0 {
		return equiv.Modules(functions, others, s.Options, nil), nil
	}
	name, otherName := splitNames(s.Function, functions)
	f, err := interp.Choose(functions, name)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", original.Source.Name, err)
	}
	other, err := interp.Choose(others, cmp.Or(otherName, name, f.SymbolName()))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", changed.Source.Name, err)
	}
	return []equiv.Verdict{equiv.Functions(f, other, s.Options)}, nil
}

// splitNames takes `a:b` apart at a lone colon, unless a function has just that name. Two colons belong to a path.
func splitNames(text string, functions []interp.Function) (original, changed string) {
	pair := regexp.MustCompile(`^(.*?[^:]):([^:].*)$`).FindStringSubmatch(text)
	if _, err := interp.Choose(functions, text); err == nil || pair == nil {
		return text, ""
	}
	return pair[1], pair[2]
}

func (s *Session) showVerdict(v equiv.Verdict, original, changed *diag.Source) {
	if v.Outcome == equiv.Same {
		fmt.Fprintf(s.Stdout, "PASS: %s (tested on %s, %d skipped)\n", v.Function.Path,
			interp.Counted(v.Compared, "input"), v.Skipped)
		for _, caveat := range v.Caveats {
			_ = s.report(original, diag.Advicef(v.Function.Loc.Pos, "in %s, %s", v.Function.Path, caveat))
		}
		return
	}
	fmt.Fprintf(s.Stdout, "FAIL: %s\n", v.Function.Path)
	_ = s.report(original, v.Diagnostic("in "+changed.Name))
	if v.InChanged != nil {
		_ = s.report(changed, v.InChanged)
	}
	if d := v.Divergence; d != nil {
		note := v.Blame(d.Changed)
		if inner := trace.UnlikeInBody(d.Original, d.Changed); inner != nil {
			note = note.Notef(inner.Loc.Pos, "its body first differs from the original's here")
		}
		_ = s.report(changed, note)
		_ = s.report(original, v.Counterpart())
	}
}
