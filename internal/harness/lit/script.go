package lit

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tosa-opt/internal/support/diag"
)

var keywords = [...]string{
	"RUN:", "XFAIL:", "REQUIRES:", "UNSUPPORTED:", "DEFINE:", "REDEFINE:", "ALLOW_RETRIES:", "END.",
}

var lineSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`%%|%\(line *(?:([-+]) *(\d{1,9}))?\)`)
})

// directive is a line with a keyword, such as RUN:, joined with the lines that continue it.
type directive struct {
	keyword string
	line    int
	text    string
}

// script is what the comments of a test ask for.
type script struct {
	commands []directive
	// conditions holds the expressions after XFAIL:, REQUIRES: and UNSUPPORTED:.
	conditions map[string][]string
	retries    int
	macros     macros
}

// readScript takes the substitutions that exist before the test defines any.
func readScript(source *diag.Source, given []Substitution) (*script, error) {
	directives, err := readDirectives(source)
	if err != nil {
		return nil, err
	}
	s := &script{conditions: map[string][]string{}, macros: macros{given: given}}
	for _, d := range directives {
		if err := s.add(d); err != nil {
			return nil, fmt.Errorf("line %d: %w", d.line, err)
		}
	}
	if s.commands == nil {
		return nil, errors.New("the test has no RUN: line")
	}
	return s, nil
}

// readDirectives continues a line that ends in a backslash with the next one that has its keyword.
func readDirectives(source *diag.Source) (directives []directive, err error) {
	continued, number := map[string]int{}, 0 // by keyword, an index into directives
	for line := range strings.Lines(source.Text) {
		number++
		keyword, rest := cutKeyword(line)
		if keyword == "" {
			continue
		}
		text := withLineNumbers(strings.TrimSpace(rest), number)
		if keyword == "END." && text == "" {
			break
		}
		i, continues := continued[keyword]
		if !continues {
			i, directives = len(directives), append(directives, directive{keyword: keyword, line: number})
		}
		delete(continued, keyword)
		if head, goesOn := strings.CutSuffix(text, `\`); goesOn {
			text, continued[keyword] = head+" ", i
		}
		directives[i].text += text
	}
	if open := slices.Sorted(maps.Values(continued)); len(open) > 0 {
		return nil, fmt.Errorf("line %d ends in a backslash, and no line continues it", directives[open[0]].line)
	}
	return directives, nil
}

// cutKeyword returns the first keyword in a line, if there is one, and what follows it.
func cutKeyword(line string) (first, rest string) {
	start := len(line)
	for _, keyword := range keywords {
		if at := strings.Index(line, keyword); 0 <= at && at < start {
			start, first = at, keyword
		}
	}
	return first, line[start+len(first):]
}

func (s *script) add(d directive) (err error) {
	switch d.keyword {
	case "RUN:":
		d.text, err = s.macros.expand(d.text)
		s.commands = append(s.commands, d)
	case "DEFINE:":
		err = s.macros.define(d.text)
	case "REDEFINE:":
		err = s.macros.redefine(d.text)
	case "ALLOW_RETRIES:":
		s.retries, err = strconv.Atoi(d.text)
		if err != nil || s.retries < 0 {
			return fmt.Errorf("expected a count after %s", d.keyword)
		}
	default:
		s.conditions[d.keyword] = append(s.conditions[d.keyword], strings.Split(d.text, ",")...)
	}
	return err
}

// withLineNumbers replaces %(line), %(line+n) and %(line-n).
func withLineNumbers(text string, line int) string {
	return lineSyntax().ReplaceAllStringFunc(text, func(found string) string {
		if found == "%%" {
			return found
		}
		match := lineSyntax().FindStringSubmatch(found)
		offset, _ := strconv.Atoi(match[1] + match[2]) // none is 0
		return strconv.Itoa(line + offset)
	})
}
