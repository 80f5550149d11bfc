// Package filecheck matches text against CHECK directives, with the verdicts of
// LLVM's FileCheck and much shorter explanations.
package filecheck

import (
	"errors"
	"fmt"
	"strings"

	"tosa-opt/internal/diag"
)

// Options are FileCheck's.
type Options struct {
	Prefixes        []string // default: CHECK
	CommentPrefixes []string // default: COM and RUN
	ImplicitNot     []string // patterns that may match nowhere between the directives
	Defines         []string // NAME=text, or #NAME=expression

	MatchFullLines      bool
	StrictWhitespace    bool
	IgnoreCase          bool
	VarScope            bool // each label forgets the variables whose names lack a $
	AllowEmpty          bool
	AllowUnusedPrefixes bool
}

// Failure is a directive that is malformed, or that the input does not meet.
type Failure struct {
	checks, input *diag.Source
	// fault points into the checks; evidence into the input.
	fault    *diag.Diagnostic
	evidence []*diag.Diagnostic
	remarks  []string
}

// Render explains the failure.
func (f *Failure) Render(colored bool) string {
	text := diag.Renderer{Source: f.checks, Colored: colored}.Render(f.fault)
	for _, note := range f.evidence {
		text += diag.Renderer{Source: f.input, Colored: colored}.Render(note)
	}
	for _, remark := range f.remarks {
		text += remark + "\n"
	}
	return text
}

// Check returns a failure for each labelled block of the input that does not meet its
// directives, or one for a malformed directive. An error means that nothing could be checked.
func Check(checks, input *diag.Source, options Options) ([]*Failure, error) {
	if options.Prefixes == nil {
		options.Prefixes = []string{"CHECK"}
	}
	if options.CommentPrefixes == nil {
		options.CommentPrefixes = []string{"COM", "RUN"}
	}
	steps, err := readSteps(checks, &options)
	if fault, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return []*Failure{{checks: checks, fault: fault}}, nil
	}
	if err != nil {
		return nil, err
	}
	if input.Text == "" && !options.AllowEmpty {
		return nil, fmt.Errorf("the input to check, %s, is empty", input.Name)
	}
	m := &matcher{checks: checks, input: &diag.Source{Name: input.Name, Text: options.normalize(input.Text)}, variables: variables{}}
	if err := m.variables.define(options.Defines); err != nil {
		return nil, err
	}
	return m.run(steps, options.VarScope), nil
}

// normalize ends lines alike and, unless whitespace is strict, makes each run of spaces and tabs one space.
func (o *Options) normalize(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if o.StrictWhitespace {
		return text
	}
	out := make([]byte, 0, len(text))
	for _, c := range []byte(text) {
		if c != ' ' && c != '\t' {
			out = append(out, c)
		} else if len(out) == 0 || out[len(out)-1] != ' ' {
			out = append(out, ' ')
		}
	}
	return string(out)
}
