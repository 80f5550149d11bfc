package filecheck

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// pattern is the text of a directive, in pieces.
type pattern struct {
	pieces     []piece
	ignoreCase bool
}

// piece is literal text, a {{regex}}, or a [[variable]].
type piece struct {
	source  string // as it is written, unless it is literal
	literal string
	regex   string
	use     string       // the string variable whose value must stand here
	define  string       // the variable that takes what matched
	number  *numberBlock // for [[#...]]
}

func (p piece) hasVariable() bool {
	return p.use != "" || p.define != "" || p.number != nil && p.number.value != nil
}

func parsePattern(text string, literal bool, line int) (pattern, error) {
	var parsed pattern
	for text != "" {
		length, next := literalLength(text), piece{}
		var err error
		switch {
		case literal:
			length, next.literal = len(text), text
		case length > 0:
			next.literal = text[:length]
		case text[0] == '{':
			length, next, err = parseRegexPiece(text)
		default:
			length, next, err = parseVariablePiece(text, line)
		}
		if err != nil {
			return parsed, err
		}
		if next.literal == "" {
			next.source = text[:length]
		}
		text = text[length:]
		parsed.pieces = append(parsed.pieces, next)
	}
	return parsed, nil
}

// literalLength finds the next {{ or [[. Of three opening brackets, the first is literal.
func literalLength(text string) int {
	for i := range len(text) {
		if rest := text[i:]; strings.HasPrefix(rest, "{{") || strings.HasPrefix(rest, "[[") && !strings.HasPrefix(rest, "[[[") {
			return i
		}
	}
	return len(text)
}

func parseRegexPiece(text string) (length int, p piece, err error) {
	regex, _, closed := strings.Cut(text[2:], "}}")
	if !closed {
		return 0, p, errors.New("found start of regex string with no end '}}'")
	}
	p.regex, err = translateRegex(regex)
	return len(regex) + len("{{}}"), p, err
}

func parseVariablePiece(text string, line int) (length int, p piece, err error) {
	body, err := variableBody(text[2:])
	if err != nil {
		return 0, p, err
	}
	name, regex, defines := strings.Cut(body, ":")
	switch {
	case strings.HasPrefix(body, "#") || strings.HasPrefix(body, "@"):
		p.number, p.define, err = parseNumberBlock(strings.TrimPrefix(body, "#"), line)
	case name == "" || nameLength(name) != len(name):
		err = fmt.Errorf("invalid variable name '%s'", name)
	case defines:
		p.define = name
		p.regex, err = translateRegex(regex)
	default:
		p.use = name
	}
	return len(body) + len("[[]]"), p, err
}

// variableBody returns what comes before the ]] that is outside all brackets.
func variableBody(text string) (string, error) {
	for i, depth := 0, 0; i < len(text) && depth >= 0; i++ {
		switch {
		case depth == 0 && strings.HasPrefix(text[i:], "]]"):
			return text[:i], nil
		case text[i] == '\\':
			i++
		case text[i] == '[':
			depth++
		case text[i] == ']':
			depth--
		}
	}
	return "", errors.New("invalid substitution block, no ]] found")
}

// nameLength returns the length of the variable name that text begins with.
func nameLength(text string) int {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
	name := strings.TrimPrefix(text, "$")
	if strings.IndexAny(name, letters) != 0 {
		return 0
	}
	return len(text) - len(strings.TrimLeft(name, letters+"0123456789"))
}

// translateRegex respells a POSIX expression for Go, in which a backslash before a
// letter, or inside brackets, would mean something else.
func translateRegex(posix string) (string, error) {
	var out strings.Builder
	for i := 0; i < len(posix); i++ {
		switch {
		case posix[i] == '\\' && i+1 < len(posix):
			i++
			out.WriteString(regexp.QuoteMeta(posix[i : i+1]))
		case posix[i] == '[':
			class := posix[i : i+classLength(posix[i:])]
			out.WriteString(strings.ReplaceAll(class, `\`, `\\`))
			i += len(class) - 1
		default:
			out.WriteByte(posix[i])
		}
	}
	if _, err := regexp.CompilePOSIX(out.String()); err != nil {
		return "", fmt.Errorf("invalid regex: %w", err)
	}
	return out.String(), nil
}

// classLength returns the length of the bracket expression that text begins with.
func classLength(text string) int {
	members := strings.TrimPrefix(strings.TrimPrefix(text[1:], "^"), "]")
	for members != "" && members[0] != ']' {
		if name, after, closed := strings.Cut(members, ":]"); closed && strings.HasPrefix(name, "[:") {
			members = after
		} else {
			members = members[1:]
		}
	}
	return min(len(text)-len(members)+1, len(text))
}

// anchor makes the pattern match only whole lines.
func (p *pattern) anchor(strict bool) {
	margin := " *"
	if strict {
		margin = ""
	}
	p.pieces = slices.Concat([]piece{{regex: "^" + margin}}, p.pieces, []piece{{regex: margin + "$"}})
}
