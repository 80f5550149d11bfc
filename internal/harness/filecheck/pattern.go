package filecheck

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tosa-opt/internal/harness/filecheck/posix"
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
	group   int          // its number as a group of the whole line's regex, if it is one
}

func (p piece) hasVariable() bool {
	if p.number != nil {
		return p.number.value != nil
	}
	return p.use != "" || p.define != ""
}

func (p pattern) defines() bool {
	return slices.ContainsFunc(p.pieces, func(p piece) bool { return p.define != "" })
}

// patternReader reads the text of directives.
type patternReader struct {
	pieces   []piece
	declared *declarations
	finder   *posix.Finder
	line     int
	groups   int
}

// read returns the pattern of a line. All lines gather their pieces in the same room.
func (r *patternReader) read(text string, line int) (pattern, error) {
	r.pieces, r.line, r.groups = r.pieces[:0], line, 0
	for text != "" {
		length, next := literalLength(text), piece{}
		var err error
		switch {
		case length > 0:
			next.literal = text[:length]
		case text[0] == '{':
			length, err = r.regexPiece(text, &next)
		default:
			length, err = r.variablePiece(text, &next)
		}
		if err != nil {
			return pattern{}, err
		}
		if next.literal == "" {
			next.source = text[:length]
		}
		text = text[length:]
		r.pieces = append(r.pieces, next)
	}
	return pattern{pieces: slices.Clone(r.pieces)}, nil
}

// literalLength finds the next {{ or [[. Of three opening brackets, the first is literal.
func literalLength(text string) int {
	for i := range len(text) - 1 {
		if c := text[i]; c == text[i+1] && (c == '{' || c == '[' && !strings.HasPrefix(text[i:], "[[[")) {
			return i
		}
	}
	return len(text)
}

// enclose makes a group of p.
func (r *patternReader) enclose(p *piece) {
	r.groups++
	p.group = r.groups
}

// setRegex checks the regex of p on its own, and counts its groups.
func (r *patternReader) setRegex(p *piece, regex string) error {
	compiled, err := r.finder.Compile(regex, false)
	if err != nil {
		return fmt.Errorf("invalid regex: %w", err)
	}
	p.regex, r.groups = regex, r.groups+compiled.Groups
	return nil
}

func (r *patternReader) regexPiece(text string, p *piece) (length int, err error) {
	regex, _, closed := strings.Cut(text[2:], "}}")
	if !closed {
		return 0, errors.New("found start of regex string with no end '}}'")
	}
	// FileCheck makes a group here for a bar anywhere in the rest of the line, which shows in the numbers of
	// back-references.
	if strings.Contains(text, "|") {
		r.enclose(p)
	}
	return len(regex) + len("{{}}"), r.setRegex(p, regex)
}

func (r *patternReader) variablePiece(text string, p *piece) (length int, err error) {
	body, err := variableBody(text[2:])
	if err != nil {
		return 0, err
	}
	name, regex, defines := strings.Cut(body, ":")
	switch {
	case strings.HasPrefix(body, "#"):
		err = r.numberPiece(body[1:], p)
	case strings.HasPrefix(body, "@"):
		p.number, err = parseLineBlock(body, r.line)
	case !isName(name):
		err = fmt.Errorf("invalid variable name '%s'", name)
	case defines:
		r.enclose(p)
		p.define, err = name, r.declared.text(name)
		if err == nil && regex != "" {
			err = r.setRegex(p, regex)
		}
	default:
		r.usePiece(name, p)
	}
	return len(body) + len("[[]]"), err
}

func (r *patternReader) numberPiece(text string, p *piece) (err error) {
	p.number, p.define, err = parseNumberBlock(text, r.line, r.declared)
	if err != nil {
		return err
	}
	if p.define != "" {
		r.enclose(p)
	}
	if p.number.value != nil {
		return nil
	}
	return r.setRegex(p, p.number.format.regex())
}

// usePiece makes a back-reference of a variable that the same line defines.
func (r *patternReader) usePiece(name string, p *piece) {
	for _, earlier := range slices.Backward(r.pieces) {
		if earlier.define == name && earlier.number == nil {
			p.regex = posix.Reference(earlier.group)
			return
		}
	}
	p.use = name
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

// isName reports whether text can name a variable. No name begins with a digit.
func isName(text string) bool {
	name := strings.TrimPrefix(text, "$")
	for i := range len(name) {
		if !isInName(name[i]) {
			return false
		}
	}
	return name != "" && name[0] > '9'
}

func isInName(c byte) bool {
	return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' || c == '_'
}

// anchor makes the pattern match only whole lines.
func (p *pattern) anchor(strict bool) {
	margin := " *"
	if strict {
		margin = ""
	}
	p.pieces = slices.Concat([]piece{{regex: "^" + margin}}, p.pieces, []piece{{regex: margin + "$"}})
}
