package filecheck

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/diag"
)

// kind is the suffix of a directive.
type kind string

const (
	plain kind = ""
	next  kind = "-NEXT"
	same  kind = "-SAME"
	not   kind = "-NOT"
	dag   kind = "-DAG"
	label kind = "-LABEL"
	empty kind = "-EMPTY"
	end   kind = "end of input"
)

// directive is one check line.
type directive struct {
	name  string // as it is written, without the colon
	kind  kind
	count int
	pos   diag.Pos
	pattern
}

// step is a directive that matches in order, with the -DAG and -NOT directives in front of it.
type step struct {
	*directive
	before []*directive
}

// directiveSyntax matches a word with one of the prefixes that ends in a colon. Its groups are
// the name, the prefix, the suffix and the modifiers.
func directiveSyntax(prefixes []string) (*regexp.Regexp, error) {
	valid := regexp.MustCompile(`^[A-Za-z0-9_-]+$`)
	for i, prefix := range prefixes {
		if !valid.MatchString(prefix) || slices.Contains(prefixes[:i], prefix) {
			return nil, fmt.Errorf("prefixes must be distinct, and made of letters, digits, hyphens and underscores: '%s'", prefix)
		}
	}
	const suffixes = `-(?:NEXT|SAME|NOT|DAG|LABEL|EMPTY|COUNT-[^:{\s]*|(?:DAG|NEXT|SAME|EMPTY)-NOT|NOT-(?:DAG|NEXT|SAME|EMPTY))`
	return regexp.Compile(`(?:^|[^A-Za-z0-9_-])((` + strings.Join(prefixes, "|") + `)(` + suffixes + `)?(\{\s*LITERAL\s*(?:,\s*LITERAL\s*)*\})?):`)
}

// readDirectives returns the directives of a file, at most one a line.
func readDirectives(checks *diag.Source, options *Options) ([]*directive, error) {
	syntax, err := directiveSyntax(slices.Concat(options.Prefixes, options.CommentPrefixes))
	if err != nil {
		return nil, err
	}
	var directives []*directive
	unused, offset, number := slices.Clone(options.Prefixes), 0, 0
	for line := range strings.Lines(checks.Text) {
		offset, number = offset+len(line), number+1
		match := syntax.FindStringSubmatch(line)
		if match == nil || slices.Contains(options.CommentPrefixes, match[2]) {
			continue
		}
		unused = slices.DeleteFunc(unused, func(prefix string) bool { return prefix == match[2] })
		text := line[syntax.FindStringIndex(line)[1]:]
		d := &directive{name: match[1], kind: kind(match[3]), count: 1, pos: diag.At(offset - len(strings.TrimLeft(text, " \t")))}
		if err := d.read(strings.TrimRight(text, "\r\n"), match[4] != "", number, options); err != nil {
			return nil, diag.Errorf(d.pos, "%s: %v", d.name, err)
		}
		directives = append(directives, d)
	}
	// With only --implicit-check-not, the default prefix need not occur.
	excused := len(options.ImplicitNot) > 0 && slices.Equal(options.Prefixes, []string{"CHECK"})
	if len(unused) > 0 && !excused && (directives == nil || !options.AllowUnusedPrefixes) {
		return nil, diag.Errorf(diag.NoPos, "no check strings found with prefix '%s:'", strings.Join(unused, ":', '"))
	}
	return directives, nil
}

func (d *directive) read(text string, literal bool, line int, options *Options) (err error) {
	if digits, ok := strings.CutPrefix(string(d.kind), "-COUNT-"); ok {
		if d.count, err = strconv.Atoi(digits); err != nil || d.count < 1 {
			return fmt.Errorf("invalid count '%s' in -COUNT specification", digits)
		}
		d.kind = plain
	} else if strings.Count(string(d.kind), "-") > 1 {
		return errors.New("unsupported -NOT combination")
	}
	if text = options.normalize(text); !options.StrictWhitespace || !options.MatchFullLines {
		text = strings.Trim(text, " \t")
	}
	switch {
	case d.kind == empty && text != "":
		return errors.New("found non-empty check string for empty check")
	case d.kind == empty:
		d.pattern = pattern{pieces: []piece{{regex: "\n$"}}}
		return nil
	case text == "":
		return errors.New("found empty check string")
	}
	if d.pattern, err = parsePattern(text, literal, line); err != nil {
		return err
	}
	if d.ignoreCase = options.IgnoreCase; options.MatchFullLines && d.kind != not {
		d.anchor(options.StrictWhitespace)
	}
	if d.kind == label && slices.ContainsFunc(d.pieces, piece.hasVariable) {
		return errors.New("a label cannot define or use a variable")
	}
	return nil
}

// readSteps groups the directives. The last step stands for the end of the input.
func readSteps(checks *diag.Source, options *Options) ([]step, error) {
	directives, err := readDirectives(checks, options)
	if err != nil {
		return nil, err
	}
	var implicit []*directive
	for _, text := range options.ImplicitNot {
		d := &directive{name: "--implicit-check-not=" + text, kind: not}
		if err := d.read(text, false, 0, options); err != nil {
			return nil, fmt.Errorf("%s: %w", d.name, err)
		}
		implicit = append(implicit, d)
	}
	var steps []step
	before := slices.Clone(implicit)
	for _, d := range append(directives, &directive{kind: end, count: 1}) {
		switch {
		case d.kind == dag || d.kind == not:
			before = append(before, d)
		case steps == nil && (d.kind == next || d.kind == same || d.kind == empty):
			return nil, diag.Errorf(d.pos, "found '%s' without a previous directive that matches in order", d.name)
		default:
			steps, before = append(steps, step{d, before}), slices.Clone(implicit)
		}
	}
	return steps, nil
}
