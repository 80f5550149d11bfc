package updatechecks

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/lex"
)

// output is the IR that one call of FileCheck was given.
type output struct {
	*call
	parts []outputPart
}

// outputPart is what was printed for one module.
type outputPart struct {
	aliases []alias
	chunks  []chunk
}

// alias is a line such as `#map = affine_map<...>`.
type alias struct{ name, value string }

// chunk is a function, or a line outside all functions.
type chunk struct {
	lines      []string
	name       string
	isFunction bool
}

// messageSyntax matches the first line of a diagnostic, of a report such as --mlir-timing, or of a dump of the IR.
var messageSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:(?:\S.*: )?(?:error|warning|remark|note): |===-|// -----// IR Dump)`)
})

// isIR reports whether a text is IR and nothing else. Checks for a message would not last: it has the path
// of the test, a line number that new checks move, or a time.
func isIR(text string) bool {
	hasModule := false
	for line := range strings.Lines(text) {
		if messageSyntax().MatchString(line) {
			return false
		}
		hasModule = hasModule || strings.HasPrefix(line, "module ") || strings.HasPrefix(line, `"builtin.module"`)
	}
	return hasModule || len(functionsIn(text, 0, len(text))) > 0
}

// readOutputs returns the calls that were given IR. The checks of the others stay as they are.
func readOutputs(calls []*call) (outputs []*output) {
	for _, c := range calls {
		text := strings.ReplaceAll(c.Input, "\r\n", "\n")
		if !isIR(text) {
			continue
		}
		out := &output{call: c}
		for _, part := range (&diag.Source{Text: text}).Split(driver.DefaultMarker) {
			out.parts = append(out.parts, readOutputPart(part.Text()))
		}
		outputs = append(outputs, out)
	}
	return outputs
}

func readOutputPart(text string) (part outputPart) {
	if resources := strings.Index(text, "\n{-#"); resources >= 0 {
		text = text[:resources]
	}
	read := 0
	for _, f := range functionsIn(text, 0, len(text)) {
		part.addOutsideFunctions(text[read:f.start])
		lines := strings.Split(strings.TrimSuffix(text[f.start:f.end], "\n"), "\n")
		part.chunks = append(part.chunks, chunk{lines: lines, name: f.name, isFunction: true})
		read = f.end
	}
	part.addOutsideFunctions(text[read:])
	return part
}

func (p *outputPart) addOutsideFunctions(text string) {
	for line := range strings.SplitSeq(text, "\n") {
		tokens := slices.Collect(lex.Code(line, 0, len(line)))
		switch {
		case len(tokens) == 0 || strings.TrimSpace(line) == "module {" || line == `"builtin.module"() ({`:
		case tokens[0].Text == "}" && !strings.Contains(line, "="): // the end of a module says nothing
		case len(tokens) > 2 && tokens[0].Kind == lex.Alias && tokens[1].Text == "=":
			// A location has the line of the test in it, which new checks move.
			if value := line[tokens[2].Start:]; !strings.HasPrefix(value, "loc(") {
				p.aliases = append(p.aliases, alias{tokens[0].Text, value})
			}
		default:
			p.chunks = append(p.chunks, chunk{lines: []string{line}})
		}
	}
}

// share is what one output has for one unit of the test.
type share struct {
	chunks []chunk
	// aliases are those of the whole module. The checks of its first unit define their variables.
	aliases        []alias
	definesAliases bool
}

// shares gives each chunk of an output to a unit of the test. A function goes to the next unit of its name.
// All else goes with the function after it, or failing that with the one before.
func (t *test) shares(out *output) map[*unit]*share {
	shares := map[*unit]*share{}
	next := 0
	for i, part := range out.parts {
		candidates := t.units[next:]
		if len(out.parts) == t.parts {
			candidates = slices.DeleteFunc(slices.Clone(t.units), func(u *unit) bool { return u.part != i })
		}
		var last *unit
		var waiting []chunk
		give := func(u *unit) {
			if shares[u] == nil {
				shares[u] = &share{aliases: part.aliases, definesAliases: last == nil}
			}
			shares[u].chunks = append(shares[u].chunks, waiting...)
			last, waiting, next = u, nil, u.index+1
		}
		for _, c := range part.chunks {
			waiting = append(waiting, c)
			if !c.isFunction {
				continue
			}
			if at := slices.IndexFunc(candidates, func(u *unit) bool { return u.name == c.name }); at >= 0 {
				give(candidates[at])
				candidates = candidates[at+1:]
			}
		}
		switch {
		case waiting == nil:
		case last != nil:
			give(last)
		case len(candidates) > 0:
			give(candidates[0])
		}
	}
	return shares
}
