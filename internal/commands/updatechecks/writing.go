package updatechecks

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/lex"
)

// aliasCheckSyntax matches a pattern that captures the name of an alias, and gives the variable and the rest.
var aliasCheckSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[#!]\[\[(\$?\w+):.*?\]\] = (.*)`)
})

// writing is the work on one test.
type writing struct {
	*test
	outputs  []*output
	shares   []map[*unit]*share
	prefixes []string
	keywords *regexp.Regexp
	// variables maps, for each part, the pattern of what an alias stands for to the variable for its name.
	variables map[int]map[string]string
	// used are the prefixes that have got a check.
	used map[string]bool
}

// withChecksOf returns the test with checks that hold for all the outputs, which are among the calls.
func (t *test) withChecksOf(outputs []*output, calls []*call) (string, error) {
	w := &writing{test: t, outputs: outputs, variables: map[int]map[string]string{}, used: map[string]bool{}}
	for _, out := range outputs {
		w.shares = append(w.shares, t.shares(out))
		for _, prefix := range out.prefixes() {
			if !slices.Contains(w.prefixes, prefix) {
				w.prefixes = append(w.prefixes, prefix)
			}
		}
	}
	w.keywords = keywordsFor(w.prefixes)
	edits, old := w.removeOld()
	var blocks []edit
	for _, u := range t.units {
		lines, err := w.linesFor(u)
		if err != nil {
			return "", err
		}
		if lines != nil {
			blocks = append(blocks, w.block(u, t.placeFor(u, old[u]), lines))
		}
	}
	if len(blocks) == 0 {
		return "", diag.Errorf(diag.NoPos, "no checks are written, since the RUN lines print nothing to check")
	}
	if !t.isPartial {
		blocks[len(blocks)-1].text += w.block(t.units[0], 0, w.fillers()).text
	}
	text := t.edited(append(edits, blocks...))
	return text, w.requireMatches(text, blocks, calls)
}

// renewsPart reports whether the checks for the aliases of a part are written, since a unit there is renewed.
func (w *writing) renewsPart(part int) bool {
	return !w.isPartial || slices.ContainsFunc(w.units, func(u *unit) bool { return u.part == part && u.isRenewed })
}

// removeOld returns the edits that remove the checks that are replaced, and those checks by their units.
// The variable of an alias keeps its name, since checks that stay may use it.
func (w *writing) removeOld() (edits []edit, old map[*unit][]directive) {
	old = map[*unit][]directive{}
	for _, d := range w.directives(w.prefixes) {
		isReplaced := !w.isPartial || d.owner != nil && d.owner.isRenewed
		if match := aliasCheckSyntax().FindStringSubmatch(d.pattern); match != nil && d.owner != nil {
			if w.isPartial || match[1][0] == '$' {
				w.adoptVariable(d.owner.part, match[1], match[2])
			}
			isReplaced = w.renewsPart(d.owner.part)
		}
		if isReplaced {
			edits = append(edits, w.removal(d))
		}
		if isReplaced || d.owner != nil && !d.owner.isRenewed {
			old[d.owner] = append(old[d.owner], d)
		}
	}
	return edits, old
}

func (w *writing) variablesOf(part int) map[string]string {
	if w.variables[part] == nil {
		w.variables[part] = map[string]string{}
	}
	return w.variables[part]
}

func (w *writing) isTaken(part int, variable string) bool {
	for _, other := range w.variablesOf(part) {
		if other == variable {
			return true
		}
	}
	return false
}

func (w *writing) adoptVariable(part int, variable, pattern string) {
	if !w.isTaken(part, variable) {
		w.variablesOf(part)[pattern] = variable
	}
}

// variableFor returns a global variable, which a label does not clear, for the alias that has some pattern.
func (w *writing) variableFor(part int, name, pattern string) string {
	variables := w.variablesOf(part)
	stem := "$" + cmp.Or(strings.Trim(identifier(name), "0123456789"), "ALIAS")
	for n := 0; variables[pattern] == ""; n++ {
		w.adoptVariable(part, stem+strconv.Itoa(n), pattern)
	}
	return variables[pattern]
}

// linesFor returns the directives in front of a unit, for all prefixes.
func (w *writing) linesFor(u *unit) ([]string, error) {
	if !w.renewsPart(u.part) {
		return nil, nil
	}
	checks := make([][]check, len(w.outputs))
	for i, out := range w.outputs {
		s := w.shares[i][u]
		p := &patterns{keywords: w.keywords, wholeLines: out.Options.MatchFullLines, aliases: map[string]string{}}
		if s == nil {
			if u.isRenewed && w.isErased(u, w.shares[i]) {
				checks[i] = []check{p.absenceOf(u.name)}
			}
			continue
		}
		for _, a := range s.aliases {
			value := p.line(a.value, 0)
			p.aliases[a.name] = w.variableFor(u.part, a.name, value)
			if s.definesAliases {
				definition := fmt.Sprintf("%s[[%s:[^ ]+]] = %s", a.name[:1], p.aliases[a.name], value)
				checks[i] = append(checks[i], check{"-DAG", definition})
			}
		}
		if u.isRenewed {
			checks[i] = append(checks[i], p.checksOf(s.chunks)...)
		}
	}
	return w.underPrefixes(u, checks)
}

// isErased reports whether a function that an output lacks is missing from a module that was printed.
func (w *writing) isErased(u *unit, shares map[*unit]*share) bool {
	return u.name != "" && slices.ContainsFunc(w.units, func(other *unit) bool {
		return other.part == u.part && shares[other] != nil
	})
}

// underPrefixes writes the checks of each output once. Outputs that agree share the prefix that they have in common.
func (w *writing) underPrefixes(u *unit, checks [][]check) (lines []string, err error) {
	users := map[string][]int{}
	for i, out := range w.outputs {
		for _, prefix := range out.prefixes() {
			users[prefix] = append(users[prefix], i)
		}
	}
	widestFirst := slices.Clone(w.prefixes)
	slices.SortStableFunc(widestFirst, func(a, b string) int { return len(users[b]) - len(users[a]) })
	covered := make([]bool, len(w.outputs))
	for _, prefix := range widestFirst {
		shared := checks[users[prefix][0]]
		if slices.ContainsFunc(users[prefix], func(i int) bool {
			return covered[i] || !slices.Equal(checks[i], shared)
		}) {
			continue
		}
		for _, i := range users[prefix] {
			covered[i] = true
		}
		for _, c := range shared {
			w.used[prefix] = true
			lines = append(lines, fmt.Sprintf("%-*s %s", len(prefix+"-LABEL:"), prefix+c.suffix+":", c.pattern))
		}
	}
	for i, out := range w.outputs {
		if !covered[i] && checks[i] != nil && w.shares[i][u] != nil {
			const message = "RUN lines with the prefix %s print different IR for this function"
			return nil, diag.Errorf(diag.At(u.start), message, out.prefixes()[0]).
				Notef(diag.NoPos, "give each a prefix of its own too, as with --check-prefixes=CHECK,OTHER")
		}
	}
	return lines, nil
}

// fillers returns a check that always holds for each prefix that has none, since FileCheck refuses such a prefix.
func (w *writing) fillers() (lines []string) {
	for _, out := range w.outputs {
		for _, prefix := range out.prefixes() {
			if !w.used[prefix] && !out.Options.AllowUnusedPrefixes {
				w.used[prefix] = true
				lines = append(lines, prefix+": {{.*}}")
			}
		}
	}
	return lines
}

func (w *writing) block(u *unit, at int, lines []string) edit {
	line := w.Text[u.start:]
	indentation := line[:len(line)-len(strings.TrimLeft(line, lex.Blanks))]
	ending := lex.LineEnding(w.Text)
	var text strings.Builder
	for _, line := range lines {
		text.WriteString(indentation + "// " + line + ending)
	}
	return edit{at, at, text.String()}
}

// requireMatches runs FileCheck on the new test. If one function was renewed, the checks of the others may be stale,
// so only the new lines are held to that.
func (w *writing) requireMatches(text string, blocks []edit, calls []*call) error {
	if w.isPartial {
		text = ""
		for _, b := range blocks {
			text += b.text
		}
	}
	isConcerned := func(prefix string) bool {
		return w.used[prefix] || !w.isPartial && slices.Contains(w.prefixes, prefix)
	}
	for _, c := range calls {
		if !slices.ContainsFunc(c.prefixes(), isConcerned) {
			continue
		}
		options := c.Options
		if w.isPartial {
			options.ImplicitNot, options.AllowUnusedPrefixes = nil, true
		}
		if err := requireMatch(text, c, options); err != nil {
			return err
		}
	}
	return nil
}
