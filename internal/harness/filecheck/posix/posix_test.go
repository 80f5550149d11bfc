package posix

import (
	"strings"
	"testing"
)

// describe returns the match and then its groups, with a bar between them.
func describe(expression, text string, ignoreCase bool) string {
	r, err := Compile(expression, ignoreCase)
	if err != nil {
		return err.Error()
	}
	spans, err := r.Find(text, true)
	if err != nil {
		return err.Error()
	}
	found := []string{}
	for _, span := range spans {
		found = append(found, text[span.Start:span.End])
	}
	if spans == nil {
		return "no match"
	}
	return strings.Join(found, "|")
}

func TestFind(t *testing.T) {
	for _, c := range [][3]string{
		{"b|abc|ab", "xabcd", "abc"},
		{"(a|ab)(c|bcd)(d*)", "abcd", "abcd|ab|c|d"},
		{"a*(a*)b", "aab", "aab|"},
		{"(a+)(a+)", "aaaa", "aaaa|aaa|a"},
		{"a{2,3}", "a aaaa", "aaa"},
		{"a{2}b{0}c{1,}", "aacc", "aacc"},
		{"a{,2}", "a{,2}", "a{,2}"},
		{"a{255}", "a", "no match"},
		{"^b$", "ab\nb\n", "b"},
		{"a.b|a[^x]b", "a\nb", "no match"},
		{"a[[:space:]]b", "a\nb", "a\nb"},
		{"^..$", "é", "é"},
		{`[]\a-c-]+`, `x]\b-`, `]\b-`},
		{`[[=a=][.-.]]+\n`, "a-n", "a-n"},
		{"[[:<:]]ab.", "cab1 _ab2 ab3", "ab3"},
		{".ab[[:>:]]", "1abc 2ab", "2ab"},
		{"^[[:<:]]a$[[:>:]]", "a", "a"},
		{"a[[:>:]] *$", "a", "no match"},
		{"a[[:>:]] *$", "a ", "a "},
		{"[[:<:]]?[[:<:]]a", "a", "a"},
		{`(a*)b\1`, "aaba", "aba|a"},
		{`(a|b)+\1`, "abb", "abb|b"},
		{`(a*)*b\1c`, "aabx", "no match"},
		{`(.+) \1$`, "ab b c", "no match"},
		{"", "", "empty (sub)expression"},
		{"a|", "", "empty (sub)expression"},
		{"a**", "", "repetition-operator operand invalid"},
		{"^*", "", "repetition-operator operand invalid"},
		{"a{256}", "", "invalid repetition count(s)"},
		{"a{2,1}", "", "invalid repetition count(s)"},
		{"a)", "", "parentheses not balanced"},
		{"[a", "", "brackets ([ ]) not balanced"},
		{"[b-a]", "", "invalid character range"},
		{"[[:word:]]", "", "invalid character class"},
		{`(a\1)`, "", "invalid backreference number 1"},
		{"((a{255}){255}){255}", "", "the expression is too large"},
	} {
		if got := describe(c[0], c[1], false); got != c[2] {
			t.Errorf("%q in %q: want %q, got %q", c[0], c[1], c[2], got)
		}
	}
	if got := describe("[^a]B[c-d]", "AbC xbD", true); got != "xbD" {
		t.Errorf("ignoring case: got %q", got)
	}
}
