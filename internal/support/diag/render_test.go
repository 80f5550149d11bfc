package diag

import (
	"strings"
	"testing"
)

func TestRender(t *testing.T) {
	source := &Source{Name: "f.mlir", Text: "one\r\n\té two\r\n"}
	d := Errorf(At(9), "bad").Notef(NoPos, "try this").Notef(At(0), "from here")
	want := "f.mlir:2:5: error: bad\n é two\n   ^\nf.mlir:2:5: note: try this\nf.mlir:1:1: note: from here\none\n^\n"
	if got := (Renderer{Source: source}).Render(d); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got := (Renderer{Source: source, Colored: true}).Render(d); !strings.Contains(got, "\x1b[1;31merror: ") {
		t.Errorf("no red in %q", got)
	}
}

func TestLongLineIsShownAsWindow(t *testing.T) {
	side := strings.Repeat("0", 1<<20)
	lines := strings.Split(Renderer{Source: &Source{Text: side + "G" + side}}.Render(Errorf(At(len(side)), "bad")),
		"\n")
	if len(lines[1]) > 2*windowWidth || strings.Index(lines[1], "G") != strings.Index(lines[2], "^") {
		t.Errorf("got\n%.500s\n%.500s", lines[1], lines[2])
	}
}
