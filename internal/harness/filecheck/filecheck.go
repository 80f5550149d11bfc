// Package filecheck matches text against CHECK directives, with the verdicts of
// LLVM's FileCheck and much shorter explanations.
package filecheck

import (
	"fmt"
	"maps"
	"strings"

	"tosa-opt/internal/harness/filecheck/posix"
	"tosa-opt/internal/support/diag"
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
	DagOverlap          bool // the matches of a group of -DAG directives may overlap

	// Trace, if set, is told of each match.
	Trace func(*Finding) `json:"-"`
}

// Finding is a directive that the input does not meet or, in a trace, one that it does.
type Finding struct {
	checks, input *diag.Source
	// error points into the checks; evidence into the input.
	failure  *diag.Diagnostic
	evidence []*diag.Diagnostic
	remarks  []string
}

// Render explains the finding.
func (f *Finding) Render(colored bool) string {
	text := diag.Renderer{Source: f.checks, Colored: colored}.Render(f.failure)
	for _, note := range f.evidence {
		text += diag.Renderer{Source: f.input, Colored: colored}.Render(note)
	}
	for _, remark := range f.remarks {
		text += remark + "\n"
	}
	return text
}

// Checks is a file of directives, ready to be matched.
type Checks struct {
	source  *diag.Source
	options Options
	steps   []step
	defined variables
	finder  posix.Finder
}

// Read parses the directives of a file. The error of a malformed one is a *diag.Diagnostic.
func Read(source *diag.Source, options Options) (*Checks, error) {
	c := &Checks{source: source, options: options, defined: variables{}}
	declared := newDeclarations()
	err := c.defined.define(options.Defines, declared)
	if err == nil {
		c.steps, err = (&reader{
			Options: options, patterns: patternReader{declared: declared, finder: &c.finder},
		}).steps(source)
	}
	return c, err
}

// Match returns a failure for each labelled block of the input that does not meet its directives.
// An error means that nothing could be checked.
func (c *Checks) Match(input *diag.Source) ([]*Finding, error) {
	if input.Text == "" && !c.options.AllowEmpty {
		return nil, fmt.Errorf("the input to check, %s, is empty", input.Name)
	}
	input = &diag.Source{Name: input.Name, Text: c.options.normalize(input.Text)}
	return (&matcher{
		checks: c.source, input: input, variables: maps.Clone(c.defined), options: &c.options, finder: &c.finder,
	}).run(c.steps), nil
}

// normalize ends lines alike and, unless whitespace is strict, makes each run of spaces and tabs one space.
func (o *Options) normalize(text string) string {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if o.StrictWhitespace || !strings.Contains(text, "  ") && !strings.Contains(text, "\t") {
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
