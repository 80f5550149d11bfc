package lit

import (
	"errors"
	"fmt"
	"go/build/constraint"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tosa-opt/internal/diag"
)

var (
	keywordSyntax = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(RUN:|XFAIL:|REQUIRES:|UNSUPPORTED:|DEFINE:|REDEFINE:|END\.)(.*)`)
	})
	featureSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:[-+=._\w]|\{\{.+?\}\})+|\*`) })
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
		text, continued := strings.CutSuffix(strings.ReplaceAll(text, "%(line)", strconv.Itoa(number)), `\`)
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

// expandMacros replaces the names that DEFINE: has given, and those in their values.
func expandMacros(text string, macros []string) string {
	const deepest, longest = 10, 1 << 20
	replacer := strings.NewReplacer(macros...)
	for depth := 0; depth < deepest && len(text) < longest; depth++ {
		text = replacer.Replace(text)
	}
	return text
}

// holding returns how many of the conditions under a keyword hold, given the features that are present.
func (s *script) holding(keyword string, features []string) (count int, err error) {
	for _, condition := range s.conditions[keyword] {
		// With each feature replaced by its truth, the rest is the syntax of a Go build constraint.
		truths := featureSyntax().ReplaceAllStringFunc(condition, func(feature string) string {
			return strconv.FormatBool(feature == "*" || feature == "true" || slices.Contains(features, feature))
		})
		expr, err := constraint.Parse("//go:build " + truths)
		if err != nil {
			return 0, fmt.Errorf("malformed condition in %s%s", keyword, condition)
		}
		if expr.Eval(func(truth string) bool { return truth == "true" }) {
			count++
		}
	}
	return count, nil
}
