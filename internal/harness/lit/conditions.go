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

	"tosa-opt/internal/support/diag"
)

var featureSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:[-+=._\w]|\{\{.+?\}\})+|\*`) })

// holds evaluates a condition, given the features that are present.
func holds(condition string, features []string) (bool, error) {
	// With each feature replaced by its truth, the rest is the syntax of a Go build constraint.
	truths := featureSyntax().ReplaceAllStringFunc(condition, func(feature string) string {
		regex, err := diag.CompileTemplate("^", feature, "$")
		if err != nil {
			return feature
		}
		return strconv.FormatBool(feature == "*" || feature == "true" ||
			slices.ContainsFunc(features, regex.MatchString))
	})
	expr, err := constraint.Parse("//go:build " + truths)
	if err != nil {
		return false, fmt.Errorf("malformed condition '%s'", strings.TrimSpace(condition))
	}
	return expr.Eval(func(truth string) bool { return truth == "true" }), nil
}

// evaluate returns whether each of the conditions under a keyword holds.
func (s *script) evaluate(keyword string, features []string) (truths []bool, err error) {
	for _, condition := range s.conditions[keyword] {
		if strings.TrimSpace(condition) == "" { // LLVM's lit allows a comma at the end
			continue
		}
		met, err := holds(condition, features)
		if err != nil {
			return nil, fmt.Errorf("%s %w", keyword, err)
		}
		truths = append(truths, met)
	}
	return truths, nil
}

// chooseBranches replaces each `%if condition %{ ... %} %else %{ ... %}` by the branch that applies.
func chooseBranches(text string, features []string) (string, error) {
	b := branches{rest: text, features: features}
	return b.upToEnd(false)
}

type branches struct {
	rest     string
	features []string
}

// upToEnd reads the rest of the line or, inside a branch, up to the %} that closes it.
func (b *branches) upToEnd(inBranch bool) (string, error) {
	var out strings.Builder
	for b.rest != "" {
		switch {
		case b.accept("%%"):
			out.WriteString("%%")
		case inBranch && b.accept("%}"):
			return out.String(), nil
		case b.accept("%if "):
			chosen, err := b.conditional()
			if err != nil {
				return "", err
			}
			out.WriteString(chosen)
		default:
			out.WriteByte(b.rest[0])
			b.rest = b.rest[1:]
		}
	}
	if inBranch {
		return "", errors.New("a branch of %if has no closing '%}'")
	}
	return out.String(), nil
}

func (b *branches) accept(prefix string) (found bool) {
	b.rest, found = strings.CutPrefix(b.rest, prefix)
	return found
}

func (b *branches) conditional() (string, error) {
	condition, rest, opened := strings.Cut(b.rest, "%{")
	b.rest = rest
	if !opened {
		return "", errors.New("the condition of %if has no '%{' after it")
	}
	met, errCondition := holds(condition, b.features)
	chosen, errThen := b.upToEnd(true)
	var otherwise string
	var errElse error
	if rest, hasElse := strings.CutPrefix(strings.TrimLeft(b.rest, " \t"), "%else"); hasElse {
		b.rest = strings.TrimLeft(rest, " \t")
		if !b.accept("%{") {
			return "", errors.New("%else has no '%{' after it")
		}
		otherwise, errElse = b.upToEnd(true)
	}
	if !met {
		chosen = otherwise
	}
	return chosen, errors.Join(errCondition, errThen, errElse)
}
