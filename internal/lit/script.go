package lit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tosa-opt/internal/diag"
)

var (
	keywordSyntax = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(RUN:|XFAIL:|REQUIRES:|UNSUPPORTED:|DEFINE:|REDEFINE:|ALLOW_RETRIES:|END\.)(.*)`)
	})
	lineSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%%|%\(line *(?:([-+]) *(\d{1,9}))?\)`) })
)

// command is a RUN line with its continuations.
type command struct {
	line int
	text string
}

// script is what the comments of a test ask for.
type script struct {
	commands []command
	// conditions holds the expressions after XFAIL:, REQUIRES: and UNSUPPORTED:.
	conditions map[string][]string
	retries    int
}

func readScript(source *diag.Source) (*script, error) {
	s := &script{conditions: map[string][]string{}}
	var macros []string // names and values in turn, newest first
	pending, number := command{}, 0
	for line := range strings.Lines(source.Text) {
		number++
		match := keywordSyntax().FindStringSubmatch(line)
		if match == nil {
			continue
		}
		keyword, text := match[1], strings.TrimSpace(match[2])
		if keyword == "END." && text == "" {
			break
		}
		if pending.text == "" {
			pending.line = number
		}
		text, continued := strings.CutSuffix(withLineNumbers(text, number), `\`)
		if pending.text += text; continued {
			pending.text += " "
			continue
		}
		switch keyword {
		case "RUN:":
			s.commands = append(s.commands, command{pending.line, expandMacros(pending.text, macros)})
		case "DEFINE:", "REDEFINE:":
			name, value, ok := strings.Cut(pending.text, "=")
			if name = strings.TrimSpace(name); !ok || !strings.HasPrefix(name, "%{") {
				return nil, fmt.Errorf("line %d: expected %s %%{name} = value", number, keyword)
			}
			macros = slices.Insert(macros, 0, name, strings.TrimSpace(value))
		case "ALLOW_RETRIES:":
			var err error
			if s.retries, err = strconv.Atoi(pending.text); err != nil || s.retries < 0 {
				return nil, fmt.Errorf("line %d: expected a count after %s", number, keyword)
			}
		default:
			s.conditions[keyword] = append(s.conditions[keyword], strings.Split(pending.text, ",")...)
		}
		pending.text = ""
	}
	if pending.text != "" {
		return nil, fmt.Errorf("line %d ends in a backslash, and no line continues it", pending.line)
	}
	if s.commands == nil {
		return nil, errors.New("the test has no RUN: line")
	}
	return s, nil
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

// replacerOf replaces names by values, which it is given in turn, but not behind a %%.
func replacerOf(pairs ...string) *strings.Replacer {
	return strings.NewReplacer(append([]string{"%%", "%%"}, pairs...)...)
}

// expandMacros replaces the names that DEFINE: has given, and those in their values.
func expandMacros(text string, macros []string) string {
	const deepest, longest = 10, 1 << 20
	replacer := replacerOf(macros...)
	for depth := 0; depth < deepest && len(text) < longest; depth++ {
		text = replacer.Replace(text)
	}
	return text
}
