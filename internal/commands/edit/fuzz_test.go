package edit_test

import (
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/lex"
)

var changes = []change{{}, to22, {syntax: 14}, {syntax: 19}, canonicalize, {pass: "cse"}, {pass: "tosa-lower"}}

// print does the main job on a text.
func (c change) print(tb testing.TB, text string) (string, error) {
	tb.Helper()
	var out strings.Builder
	job := c.job(tb)
	job.Output, job.Stdout, job.Stderr = &out, io.Discard, io.Discard
	job.OutputMarker = job.SplitMarker
	err := job.Run(&diag.Source{Name: "input", Text: text})
	return out.String(), err
}

func commentsOf(text string) (comments []string) {
	for _, comment := range lex.Comments(text) {
		comments = append(comments, comment.Text)
	}
	return comments
}

// FuzzEdit holds an edit to the main job: it succeeds where that does, with the same IR and with every comment.
func FuzzEdit(f *testing.F) {
	for _, c := range cases {
		before, _ := sides(c.listing)
		for i := range changes {
			f.Add(before, uint8(i))
			f.Add(strings.Join(strings.Fields(withoutComments(before)), " "), uint8(i))
			f.Add(strings.Join(strings.Fields(withoutComments(before)), " // gap\n"), uint8(i))
		}
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		c := changes[int(choice)%len(changes)]
		edited, _, err := c.edit(t, text)
		if diag.HasCrashed() {
			t.Fatal(diag.List(err))
		}
		printed, printErr := c.print(t, text)
		// Such a text has parts that stay as they are, or comments that are aimed anew.
		if strings.Contains(text, "expected-") || strings.Contains(text, "split-file") || printErr != nil {
			return
		}
		if err != nil {
			t.Fatalf("the main job takes what edit refuses: %v %v", err, diag.List(err)[0].Notes)
		}
		if c == (change{}) && edited != text {
			t.Fatalf("with nothing to change, it became\n%s", edited)
		}
		if !slices.Equal(commentsOf(text), commentsOf(edited)) {
			t.Fatalf("the comments have changed:\n%s", edited)
		}
		reread := change{syntax: c.syntax}
		want, wantErr := reread.print(t, printed)
		got, err := reread.print(t, edited)
		if wantErr == nil && (err != nil || !slices.Equal(codeOf(got), codeOf(want))) {
			t.Fatalf("%v: the edited text\n%s\nreads as\n%s\nand not as\n%s", err, edited, got, want)
		}
	})
}

// codeOf leaves out layout: the space between tokens, and the indentation of the lines within one.
func codeOf(text string) (tokens []string) {
	for t := range lex.Code(text, 0, len(text)) {
		tokens = append(tokens, indentation.ReplaceAllString(t.Text, "\n"))
	}
	return tokens
}

func withoutComments(text string) string {
	for _, comment := range commentsOf(text) {
		text = strings.Replace(text, comment, "", 1)
	}
	return text
}

var indentation = regexp.MustCompile(`\n[ \t]+`)
