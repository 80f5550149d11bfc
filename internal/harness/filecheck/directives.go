package filecheck

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tosa-opt/internal/support/diag"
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

// followsOn reports whether a directive is placed by the line of the match before it.
func (k kind) followsOn() bool { return k == next || k == same || k == empty }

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

// reader reads a check file.
type reader struct {
	Options
	patterns patternReader
	// known has the prefixes of both sorts, the longest first.
	known []string
}

// steps groups the directives. The last step stands for the end of the input.
func (r *reader) steps(checks *diag.Source) ([]step, error) {
	var implicit []*directive
	for _, text := range r.ImplicitNot {
		d := &directive{name: "--implicit-check-not=" + text, kind: not}
		if err := r.pattern(d, text, false, 0); err != nil {
			return nil, fmt.Errorf("%s: %w", d.name, err)
		}
		implicit = append(implicit, d)
	}
	directives, err := r.directives(checks)
	if err != nil {
		return nil, err
	}
	var steps []step
	before := slices.Clone(implicit)
	for _, d := range append(directives, &directive{kind: end, count: 1}) {
		switch {
		case d.kind == dag || d.kind == not:
			before = append(before, d)
		case steps == nil && d.kind.followsOn():
			return nil, diag.Errorf(d.pos, "found '%s' without a previous directive that matches in order", d.name)
		default:
			steps, before = append(steps, step{d, before}), slices.Clone(implicit)
		}
	}
	return steps, nil
}

// directives returns those of a file, at most one a line.
func (r *reader) directives(checks *diag.Source) ([]*directive, error) {
	// With only --implicit-check-not, the default prefix need not occur; one that was asked for must.
	excused := r.Prefixes == nil && r.ImplicitNot != nil
	if err := r.settlePrefixes(); err != nil {
		return nil, err
	}
	var directives []*directive
	unused, offset, number := slices.Clone(r.Prefixes), 0, 0
	for line := range strings.Lines(checks.Text) {
		number++
		for stretch := range strings.SplitAfterSeq(line, "\r") {
			offset += len(stretch)
			h, found := r.findHeading(stretch)
			if !found {
				continue
			}
			unused = slices.DeleteFunc(unused, func(prefix string) bool { return prefix == h.prefix })
			d := &directive{
				name: h.name, kind: h.kind, count: h.count, pos: diag.At(offset - len(strings.TrimLeft(h.rest, " \t"))),
			}
			if err := cmp.Or(h.failure,
				r.pattern(d, strings.TrimRight(h.rest, "\r\n"), h.literal, number)); err != nil {
				return nil, diag.Errorf(d.pos, "%s: %v", d.name, err)
			}
			directives = append(directives, d)
		}
	}
	if len(unused) > 0 && !excused && (directives == nil || !r.AllowUnusedPrefixes) {
		return nil, diag.Errorf(diag.NoPos, "no check strings found with prefix '%s:'", strings.Join(unused, ":', '"))
	}
	return directives, nil
}

// pattern reads what follows the colon of d.
func (r *reader) pattern(d *directive, text string, literal bool, line int) (err error) {
	text = r.normalize(text)
	if !r.StrictWhitespace || !r.MatchFullLines {
		text = strings.Trim(text, " \t")
	}
	switch {
	case d.kind == empty && text != "":
		return errors.New("found non-empty check string for empty check")
	case d.kind == empty:
		d.pieces = []piece{{regex: "\n$"}}
		return nil
	case text == "":
		return errors.New("found empty check string")
	case literal: // FileCheck does not hold these to whole lines
		d.pattern = pattern{[]piece{{literal: text}}, r.IgnoreCase}
		return nil
	}
	d.pattern, err = r.patterns.read(text, line)
	if err != nil {
		return err
	}
	d.ignoreCase = r.IgnoreCase
	if r.MatchFullLines && d.kind != not {
		d.anchor(r.StrictWhitespace)
	}
	if d.kind == label && slices.ContainsFunc(d.pieces, piece.hasVariable) {
		return errors.New("a label cannot define or use a variable")
	}
	return nil
}
