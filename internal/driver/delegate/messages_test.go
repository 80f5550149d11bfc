package delegate

import (
	"slices"
	"testing"

	"tosa-opt/internal/support/diag"
)

func TestMessagesLoseOnlyTheirExcerpts(t *testing.T) {
	places := PlacesInText(&diag.Source{Name: "a", Text: "code\n"})
	for _, c := range []struct {
		stderr string
		want   []string
		rest   string
	}{
		{"a:1:1: error: one\nmore\ncode\n^~~\nother\n", []string{"one\nmore"}, "other\n"},
		{"a:1:1: error: one\ncafé\na:1:1: error: two\n", []string{"one", "two"}, ""},
		{"a:1:1: warning: one\ncafé.py:1:1: warning: two\n", []string{"one", "two"}, ""},
		{"a:1:1: warning: one\n// -----// IR Dump of café\n", []string{"one"}, "// -----// IR Dump of café\n"},
	} {
		found, rest := places.Messages(c.stderr)
		var got []string
		for _, d := range found {
			got = append(got, d.Message)
		}
		if !slices.Equal(got, c.want) || rest != c.rest {
			t.Errorf("%q: got %q and %q", c.stderr, got, rest)
		}
	}
}
