package updatechecks

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/support/lex"
)

// longestConstant is the most characters that the elements of a constant may have and still be checked.
const longestConstant = 128

// check is a directive without its prefix.
type check struct{ suffix, pattern string }

// patterns turns the printed lines of one unit into checks.
type patterns struct {
	// aliases has the variable for each alias of the module.
	aliases map[string]string
	// keywords matches the text that would be a directive or a marker in the test.
	keywords *regexp.Regexp
	// wholeLines is set for a FileCheck that matches only those.
	wholeLines bool

	// visible has the variables for the values and blocks that are in scope, by their printed names.
	visible map[string]string
	// byDepth has those names by the indentation at which they are seen. The printer uses a name again in
	// another region, and a line that is further out tells that a region has ended.
	byDepth [][]string
	counts  map[string]int
}

// keywordsFor returns what finds, in the strings of a module, the words that lit and FileCheck would obey.
func keywordsFor(prefixes []string) *regexp.Regexp {
	words := []string{"RUN", "XFAIL", "REQUIRES", "UNSUPPORTED", "DEFINE", "ALLOW_RETRIES"}
	for _, prefix := range prefixes {
		words = append(words, regexp.QuoteMeta(prefix))
	}
	return regexp.MustCompile(`(` + strings.Join(words, "|") + `)[-\w{}]*:|END\.|expected-|// -----|\[\[+|\{\{+|\{$`)
}

func (p *patterns) checksOf(chunks []chunk) (checks []check) {
	p.visible, p.counts = map[string]string{}, map[string]int{}
	for _, c := range chunks {
		suffix := ""
		for i, line := range c.lines {
			switch label, rest := cutLabel(line); {
			case strings.TrimSpace(line) == "":
				suffix = ""
				continue
			case i == 0 && c.isFunction && label != "" && !p.wholeLines:
				checks = append(checks, check{"-LABEL", p.literal(label)})
				checks = append(checks, check{"-SAME", p.line(line, rest)})
			default:
				checks = append(checks, check{suffix, p.line(line, 0)})
			}
			suffix = "-NEXT"
		}
	}
	return checks
}

// absenceOf returns the check that fails if a function is printed, in custom or in generic form.
func (p *patterns) absenceOf(name string) check {
	return check{"-NOT", `{{[@"]}}` + p.literal(name) + `{{["(]}}`}
}

// cutLabel returns the heading of a function through its opening parenthesis, and the offset after that.
// Without the parenthesis, the label for @f would match @f2 too.
func cutLabel(line string) (label string, rest int) {
	for t := range lex.Code(line, 0, len(line)) {
		switch {
		case t.Kind == lex.Symbol && strings.HasPrefix(line[t.End():], "("):
			return strings.TrimSpace(line[:t.End()+1]), t.End() + 1
		case t.Kind != lex.Word:
			return "", 0
		}
	}
	return "", 0
}

// line returns the pattern for a printed line, from an offset on.
func (p *patterns) line(line string, from int) string {
	tokens := slices.Collect(lex.Code(line, from, len(line)))
	if len(tokens) == 0 {
		return p.literal(strings.TrimSpace(line))
	}
	depth := len(line) - len(strings.TrimLeft(line, " "))
	isLabel := tokens[0].Kind == lex.Block
	if isLabel {
		depth += 2 // it is printed as far out as the operation around it
	}
	p.leaveRegions(depth)

	stem, inResults := "ARG", tokens[0].Kind == lex.Value && from == 0
	if inResults {
		stem = mnemonic(tokens)
	}
	pattern := p.joined(line, tokens, func(t lex.Token) string {
		switch {
		case t.Text == "=":
			inResults = false
		case t.Kind == lex.Block:
			return p.name(t.Text, "BB", depth)
		case t.Kind == lex.Value && inResults:
			return p.name(t.Text, stem, depth)
		case t.Kind == lex.Value && isLabel:
			return p.name(t.Text, "ARG", depth)
		case t.Kind == lex.Value:
			return p.name(t.Text, "ARG", depth+1) // if it is new, it is an argument of a region
		}
		return ""
	})
	switch last := tokens[len(tokens)-1]; {
	case last.End() < len(strings.TrimRight(line, " ")):
		if p.wholeLines {
			return pattern + " {{.*}}" // a comment
		}
	case last.Kind == lex.Value || last.Kind == lex.Block || last.Kind == lex.Alias:
		return pattern + "{{ *$}}" // or %1 would match %10
	}
	return pattern
}

// leaveRegions forgets the names that a line of some depth cannot see.
func (p *patterns) leaveRegions(depth int) {
	for ; len(p.byDepth) > depth+1; p.byDepth = p.byDepth[:len(p.byDepth)-1] {
		for _, name := range p.byDepth[len(p.byDepth)-1] {
			delete(p.visible, name)
		}
	}
}

// joined returns the pattern for some tokens of a text. special gives that of a token, or "" for the usual one.
func (p *patterns) joined(text string, tokens []lex.Token, special func(lex.Token) string) string {
	var out, plain strings.Builder
	for i, t := range tokens {
		if i > 0 {
			plain.WriteString(text[tokens[i-1].End():t.Start])
		}
		pattern := special(t)
		if pattern == "" {
			pattern = p.attribute(t)
		}
		if pattern == "" {
			plain.WriteString(t.Text)
			continue
		}
		out.WriteString(p.literal(plain.String()))
		out.WriteString(pattern)
		plain.Reset()
	}
	// A brace at the very end cannot run into those of a regular expression.
	rest, endsInBrace := strings.CutSuffix(plain.String(), " {")
	out.WriteString(p.literal(rest))
	if endsInBrace {
		out.WriteString(" {")
	}
	return out.String()
}

// attribute returns the pattern for a token that is not to be matched as it is, or "".
func (p *patterns) attribute(t lex.Token) string {
	if variable := p.aliases[t.Text]; t.Kind == lex.Alias && variable != "" {
		return t.Text[:1] + "[[" + variable + "]]"
	}
	if t.Kind != lex.Group {
		return ""
	}
	start, end := t.Inside()
	switch opening := t.Text[:start]; {
	case opening == "loc(":
		return "loc({{.*}})"
	case (opening == "dense<" || opening == "sparse<") && end-start > longestConstant:
		return opening + "{{[^>]*}}>"
	case len(p.aliases) == 0 || !strings.ContainsAny(t.Text[start:], "#!"):
		return ""
	default:
		inner := slices.Collect(lex.Tokens(t.Text, start, len(t.Text)))
		return p.literal(t.Text[:inner[0].Start]) + p.joined(t.Text, inner, func(lex.Token) string { return "" })
	}
}

// name returns the use of the variable for a value or a block, or its definition if the name is not in scope.
func (p *patterns) name(text, stem string, depth int) string {
	name, member, hasMember := strings.Cut(text, "#")
	if hasMember {
		member = "#" + member
	}
	if known, ok := p.visible[name]; ok {
		return fmt.Sprintf("%s[[%s]]%s", name[:1], known, member)
	}
	variable := stem
	if count := p.counts[stem]; stem == "ARG" || stem == "BB" {
		variable += strconv.Itoa(count)
	} else if count > 0 {
		variable += "_" + strconv.Itoa(count)
	}
	p.counts[stem]++
	p.visible[name] = variable
	for len(p.byDepth) <= depth {
		p.byDepth = append(p.byDepth, nil)
	}
	p.byDepth[depth] = append(p.byDepth[depth], name)
	// A wider expression could swallow a second name, and so pass a line that has one too many.
	return fmt.Sprintf("%s[[%s:[^ ,:]+]]%s", name[:1], variable, member)
}

// mnemonic returns the stem of the variables for the results of a line: the name of its operation, in capitals.
func mnemonic(tokens []lex.Token) string {
	at := slices.IndexFunc(tokens, func(t lex.Token) bool { return t.Text == "=" })
	if at < 0 || at+1 == len(tokens) {
		return "VAL"
	}
	name, _, _ := strings.Cut(tokens[at+1].Text, "<")
	stem := identifier(name[strings.LastIndexByte(name, '.')+1:])
	// A stem such as ARG1 or ADD_1 could clash with a numbered variable.
	bare := strings.TrimRight(stem, "0123456789")
	if stem == "" || bare == "ARG" || bare == "BB" || strings.HasSuffix(bare, "_") || stem[0] <= '9' {
		return "VAL"
	}
	return stem
}

// identifier keeps of a text what the name of a variable may have, in capitals.
func identifier(text string) string {
	return strings.Map(func(c rune) rune {
		if 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_' {
			return c
		}
		return -1
	}, strings.ToUpper(text))
}

// literal returns the pattern that matches a text, and that no tool takes for anything else.
func (p *patterns) literal(text string) string {
	return p.keywords.ReplaceAllStringFunc(text, func(found string) string {
		switch first := found[:1]; first {
		case "[":
			return "{{" + strings.Repeat(`\[`, len(found)) + "}}"
		case "{":
			return "{{" + strings.Repeat("[{]", len(found)) + "}}"
		default:
			return "{{" + first + "}}" + p.literal(found[1:])
		}
	})
}
