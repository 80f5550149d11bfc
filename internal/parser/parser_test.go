package parser

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	_ "tosa-opt/internal/dialect/builtin"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

// TestShortcutsAgreeWithGrammar reads each text alone, which may take a shortcut, and inside a list, which cannot.
func TestShortcutsAgreeWithGrammar(t *testing.T) {
	texts := rapid.OneOf(
		rapid.StringMatching(`tensor<((0|1|17|007|\?|\*|99999999999999999999|-1|)x){0,3}(i1|si8|ui48|f32|bf16|f8E5M2|index|none|i|x)>`),
		rapid.StringMatching(`-? ?(0|1|255|256|0xFF|1\.5|2\.e-3)( : (i1|i8|ui8|si8|f16|index|i128|none))?`),
		rapid.StringMatching(`(true|false|"a\\0A"|"\\q"|array<i(1|8)(: (0|1|300|true)(, -1)?)?>)`),
		rapid.StringMatching(`\{(a|a\.b_1|"a"|1|true|) = "(|x|é|x\\0A|x\\|\n|x", b = "y)"\}`),
		rapid.StringMatching(`[#!](a|a\.b)( ?<(c|c<1>|"d")>)?`),
		rapid.StringMatching(`("a"|1|#a\.b) : (i32|index|!a\.b<c>|tensor<2xf32>|\((i32|i1, i1)?\) -> (i32|\(\)|\(i1, f32\)|\(\(\) -> i1\)|))`),
		rapid.StringMatching(`\((i32|i1, tensor<\?xf32>|i1,|\(\) -> i1)?\)( -> (i32|\(\)|\(i1, f32\)|\(\(\) -> i1\)|!a\.b<c>|))?`),
		rapid.StringMatching(`loc\((unknown|"a"(:1(:2)?)?|"n"\("a":1:2\)|fused\[("a", "b")?\]|callsite\("a" at "b"\)|)\)`),
		rapid.StringMatching(`dense<(1|"0x01"|"0x01fF"|\[1, 2\]|\[\[1\], 2\]|)> : tensor<(0x|2x|)i8>`),
	)
	_ = flag.Set("rapid.checks", "3000")
	rapid.Check(t, func(t *rapid.T) {
		text := texts.Draw(t, "text")
		alone, aloneErr := ParseAttr(text)
		list, listErr := ParseAttr("[" + text + "]")
		if (aloneErr == nil) != (listErr == nil) || aloneErr == nil && list.Members()[0] != alone {
			t.Fatalf("alone: %v, %v; in a list: %v, %v", alone, aloneErr, list, listErr)
		}
	})
}

func TestEqualConstantsAreOne(t *testing.T) {
	digits := strings.Repeat("0A", 100) + "01" + strings.Repeat("0A", 100)
	list := "[" + strings.Repeat("10, ", 100) + "1" + strings.Repeat(", 10", 100) + "]"
	read := func(literal string) *ir.Attr {
		a, err := ParseAttr("dense<" + literal + "> : tensor<201xi8>")
		if err != nil {
			t.Fatal(err)
		}
		return a
	}
	if first := read(`"0x` + digits + `"`); first != read(list) || first != read(`"0x`+strings.ToLower(digits)+`"`) {
		t.Error("three spellings of one constant differ")
	}
	if other := read(strings.Replace(list, " 1,", " 2,", 1)); other == read(list) || other.Elements().Int(100) != 2 {
		t.Error("constants that differ only in the middle are taken for one")
	}
}

func TestLimits(t *testing.T) {
	const million = 1_000_000
	aliases := func(sigil, first, format string, count int) string {
		var text strings.Builder
		fmt.Fprintf(&text, "%sa0 = %s\n", sigil, first)
		for i := 1; i < count; i++ {
			fmt.Fprintf(&text, "%sa%d = %s\n", sigil, i, strings.ReplaceAll(format, "_", fmt.Sprint(sigil, "a", i-1)))
		}
		return text.String()
	}
	for _, c := range []struct{ text, want string }{
		{strings.Repeat("module {", million), "nested more than 1000 deep"},
		{"#a = " + strings.Repeat("[", million), "nested more than 1000 deep"},
		{"!a = " + strings.Repeat("(", million), "nested more than 1000 deep"},
		{"!a = " + strings.Repeat("tuple<", million), "nested more than 1000 deep"},
		{"#a = loc(" + strings.Repeat(`"n"(`, million), "nested more than 1000 deep"},
		{"#a = dense<" + strings.Repeat("[", million) + "> : tensor<1xi8>", "nested more than 1000 deep"},
		{"#a = affine_map<(d)[s] -> (d" + strings.Repeat(" mod s", 2000) + ")>", "more than 1000 operands"},
		{"#a = affine_map<(d)[s] -> (" + strings.Repeat("(",
			50) + "d" + strings.Repeat(strings.Repeat(" mod s", 50)+")", 50) + ")>", "more than 1000 operands"},
		{"#a = " + strings.Repeat("@a::", million) + "@a", "more than 1000000 tokens"},
		{"!a = tensor<" + strings.Repeat("1x", 129) + "f32>", "more than 128 dimensions"},
		{"!a = vector<=xi1>", "malformed type"},
		{aliases("!", "i8", "tuple<_, _>", 18) + strings.Repeat("module attributes {a.b = !a17} {}\n", 1000),
			"more than 512 MiB"},
		{aliases("#", "1", "[_, _]", 18) + strings.Repeat("module attributes {a.b = #a17} {}\n", 1000),
			"more than 512 MiB"},
		{"!a = tensor<99999999999999999999xf32>", "invalid dimension"},
		{`#a = dense<"0x0102"> : tensor<4294967296x4294967296x2xi8>`, "hex data size is invalid"},
		{aliases("#", "1", "[_, _]", 64), "expands to more than 16 MiB"},
		{aliases("!", "i8", "tuple<_, _>", 64), "expands to more than 16 MiB"},
		{aliases("!", "i8", "(_) -> _", 64), "expands to more than 16 MiB"},
		{aliases("#", `loc("a")`, "loc(callsite(_ at _))", 64), "expands to more than 16 MiB"},
	} {
		_, err := Parse((&diag.Source{Text: c.text}).Whole(), Options{})
		if errs := diag.List(err); len(errs) != 1 || errs[0].Pos == diag.NoPos ||
			!strings.Contains(errs[0].Message, c.want) {
			t.Errorf("%.40s...: want a located %q, got %v", c.text, c.want, err)
		}
	}
}

func TestCommentEndsAtAnyLineEnding(t *testing.T) {
	for _, ending := range []string{"\n", "\r\n", "\r"} {
		module, err := Parse((&diag.Source{Text: "// a comment" + ending + "module @kept {}"}).Whole(), Options{})
		if err != nil || module.SymbolName() != "kept" {
			t.Errorf("%q: the module behind the comment is lost (%v)", ending, err)
		}
	}
}
