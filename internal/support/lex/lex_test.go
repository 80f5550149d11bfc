package lex

import (
	"strings"
	"testing"
)

func TestTokens(t *testing.T) {
	for text, want := range map[string]string{
		`%a#1, %0x = f->^b-1:`:                  `%a#1|,|%0|x|=|f|->|^b-1|:`,
		`@"a b"(@c) "d \" //" // e`:             `@"a b"|(|@c|)|"d \" //"|// e`,
		`1.5e-3 0x1e-3`:                         `1.5e-3|0x1e|-|3`,
		`tensor<2x!a.b<(c) -> d>> #m loc("a)")`: `tensor<2x!a.b<(c) -> d>>|#m|loc("a)")`,
		`affine_set<(i) : (i >= 0, i <= 1)> x`:  `affine_set<(i) : (i >= 0, i <= 1)>|x`,
		`a<%b> c<d "e`:                          `a|<|%b|>|c|<|d|"e`,
	} {
		var got []string
		for token := range Tokens(text, 0, len(text)) {
			got = append(got, token.Text)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%s: got %s", text, strings.Join(got, "|"))
		}
	}
}

func TestCommentsAreFoundInGroupsButNotInDialectBodies(t *testing.T) {
	var got []string
	for _, comment := range Comments("dense<[1, // a>\r\n2]> #b.c<http://d> \"//\" e<// f\n// g") {
		got = append(got, comment.Text)
	}
	if strings.Join(got, "|") != "// a>|// f|// g" {
		t.Errorf("got %q", got)
	}
}
