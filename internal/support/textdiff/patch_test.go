package textdiff

import (
	"bytes"
	"testing"
)

func TestPatchMarksWhatGitNeedsMarked(t *testing.T) {
	const unended = "\\ No newline at end of file\n"
	for _, c := range []struct{ path, before, after, want string }{
		{"f", "a\n", "a\n", ""},
		{"f", "a", "a\n", "--- a/f\n+++ b/f\n@@ -1,1 +1,1 @@\n-a\n" + unended + "+a\n"},
		{"f g", "a\r\nb", "c\r\nb", "--- a/f g\t\n+++ b/f g\t\n@@ -1,2 +1,2 @@\n-a\r\n+c\r\n b\n" + unended},
		{`f"`, "", "a\n", "--- \"a/f\\\"\"\n+++ \"b/f\\\"\"\n@@ -0,0 +1,1 @@\n+a\n"},
	} {
		var got bytes.Buffer
		WritePatch(&got, c.path, c.before, c.after)
		if got.String() != c.want {
			t.Errorf("%q to %q: got %q", c.before, c.after, got.String())
		}
	}
}
