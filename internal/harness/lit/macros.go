package lit

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

var macroName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^%\{[_a-zA-Z][-_:0-9a-zA-Z]*\}$`) })

// macros holds the substitutions that a test makes with DEFINE: and REDEFINE:.
type macros struct {
	// given are those of the runner. A test may redefine them, but not define them.
	given []Substitution
	pairs []string // names and values in turn, newest first
}

func (m *macros) define(text string) error {
	name, value, err := parseMacro(text)
	if err != nil {
		return err
	}
	if m.has(name) {
		return fmt.Errorf("%s is already defined: use a REDEFINE line", name)
	}
	m.pairs = slices.Insert(m.pairs, 0, name, value)
	return nil
}

func (m *macros) redefine(text string) error {
	name, value, err := parseMacro(text)
	if err != nil {
		return err
	}
	if !m.has(name) {
		return fmt.Errorf("%s is not defined yet: use a DEFINE line", name)
	}
	m.pairs = slices.Insert(m.pairs, 0, name, value)
	return nil
}

func parseMacro(text string) (name, value string, err error) {
	name, value, hasValue := strings.Cut(text, "=")
	name = strings.TrimSpace(name)
	if !hasValue || !macroName().MatchString(name) {
		return "", "", errors.New("expected %{name} = value, with a name of letters, digits, '-', '_' and ':'")
	}
	return name, strings.TrimSpace(value), nil
}

func (m *macros) has(name string) bool {
	for pair := range slices.Chunk(m.pairs, 2) {
		if pair[0] == name {
			return true
		}
	}
	return slices.ContainsFunc(m.given, func(s Substitution) bool { return s.Name == name })
}

// expand replaces the names in a command, and those in their values.
func (m *macros) expand(text string) (string, error) {
	const deepest, longest = 100, 1 << 20
	replacer := replacerOf(m.pairs...)
	for depth := 0; depth < deepest && (depth == 0 || len(text) < longest); depth++ {
		expanded := replacer.Replace(text)
		if expanded == text {
			return text, nil
		}
		text = expanded
	}
	return "", errors.New("the substitutions of DEFINE: expand without end")
}

// replacerOf replaces names by values, which it is given in turn, except after a %%.
func replacerOf(pairs ...string) *strings.Replacer {
	return strings.NewReplacer(append([]string{"%%", "%%"}, pairs...)...)
}
