package filecheck

import (
	"strings"
	"testing"

	"tosa-opt/internal/support/diag"
)

// In checks and inputs, " | " stands for a line break. An empty complaint means a pass.
var cases = []struct {
	checks, input, complaint string
	options                  Options
}{
	{checks: "CHECK: a   b | CHECK: c", input: "x a\tb | c"},
	{checks: "CHECK: c | CHECK: a", input: "a | c", complaint: "checks:2:8: error: CHECK: expected string not found"},
	{checks: "CHECK: a | CHECK-NEXT: b | CHECK-SAME: c | CHECK-EMPTY: | CHECK-NEXT: d", input: "a | b c |  | d"},
	{checks: "CHECK: a | CHECK-NEXT: b", input: "a | x | b", complaint: "is not on the line after"},
	{checks: "CHECK: a | CHECK-NEXT: b", input: "a b | b", complaint: "is on the same line"},
	{checks: "CHECK: a | CHECK-SAME: b", input: "a | b", complaint: "is not on the same line"},
	{checks: "CHECK: a | CHECK-EMPTY:", input: "a | b | ", complaint: "is not on the line after"},
	{checks: "CHECK: a | CHECK-NOT: x | CHECK: b", input: "x a b x"},
	{checks: "CHECK: a | CHECK-NOT: x", input: "a b x", complaint: "excluded string found"},
	{checks: "CHECK-DAG: b | CHECK-DAG: a | CHECK: c", input: "a b c"},
	{checks: "CHECK-DAG: a | CHECK-DAG: a", input: "a b", complaint: "not found"},
	{checks: "CHECK-DAG: a | CHECK-DAG: a | CHECK-DAG: a | CHECK-DAG: a | CHECK: b", input: "a a a a b"},
	{checks: "CHECK-DAG: a | CHECK-DAG: a | CHECK-DAG: a | CHECK-DAG: a", input: "a a a b", complaint: "not found"},
	// The second search for the regex goes on after the x, and so finds what the first has passed over.
	{checks: "CHECK-DAG: z | CHECK-DAG: {{x.*z|y}} | CHECK-DAG: x | CHECK-DAG: {{x.*z|y}}", input: "x y z | y"},
	{checks: "CHECK-DAG: b | CHECK-NOT: x | CHECK-DAG: a", input: "a b", complaint: "not found"},
	{checks: "CHECK-DAG: a | CHECK-NOT: x | CHECK-DAG: b", input: "a x b", complaint: "excluded"},
	{checks: "CHECK-LABEL: f | CHECK: b | CHECK-LABEL: g", input: "f a | g b", complaint: "not found"},
	{checks: "CHECK-COUNT-3: a | CHECK-NOT: a", input: "a a | a"},
	{checks: "CHECK-COUNT-3: a", input: "a a", complaint: "not found"},
	{checks: "CHECK{LITERAL}: [[1, 2]] {{x}}", input: "[[1, 2]] {{x}}"},
	{checks: `CHECK: {{^[a-z]+\[[0-9]\]$}}`, input: "1 | ab[3] | 2"},
	{checks: "CHECK: a{{[^x]*}}b", input: "a | b", complaint: "not found"},
	{checks: "CHECK: %[[V:.*]] = | CHECK: use [[[V]]]", input: "%a.b = | use [a.b]"},
	{checks: "CHECK: %[[V:.*]] = | CHECK: use %[[V]]", input: "%a.b = | use %axb", complaint: `with V = "a.b"`},
	{checks: "CHECK: [[V:[a-z]+]] + [[V]];", input: "ab + cd; | ef + ef;"},
	{checks: "CHECK: [[V:[a-z]+]] + [[V]];", input: "ab + cd;", complaint: "not found"},
	{checks: "CHECK: [[V]]", input: "a", complaint: "undefined variable: V"},
	{checks: "CHECK: r[[#N:]] | CHECK: r[[#N+1]] [[#%.4X,mul(N,3)]] [[#@LINE]] [[@LINE-1]]", input: "r9 r10 001B 2 1"},
	{checks: "CHECK: [[#%#x,N:]] | CHECK: [[#N+1]] [[#%d,0-N]]", input: "0xf 0x10 -15"},
	{checks: "CHECK: [[#div(1,0)]]", input: "1", complaint: "div by zero"},
	{
		checks: "CHECK: [[$G:a]][[L:b]] | CHECK-LABEL: f | CHECK: [[$G]]",
		input:  "ab f a", options: Options{VarScope: true},
	},
	{
		checks: "CHECK: [[L:b]] | CHECK-LABEL: f | CHECK: [[L]]", input: "b f b",
		options: Options{VarScope: true}, complaint: "undefined",
	},
	{checks: "CHECK: [[T]] [[#N+1]]", input: "f32 5", options: Options{Defines: []string{"T=f32", "#N=4"}}},
	{
		checks: "A: a | CHECK: x | B-NEXT: b | COM: A: y | MY-A: z", input: "a | b",
		options: Options{Prefixes: []string{"A", "B"}},
	},
	{
		checks: "A: a", input: "a", options: Options{Prefixes: []string{"A", "B"}},
		complaint: "no check strings found with prefix 'B:'",
	},
	{
		checks: "CHECK: a | CHECK: b", input: "a x b", options: Options{ImplicitNot: []string{"x"}},
		complaint: "--implicit-check-not=x",
	},
	{checks: "CHECK: a b", input: "  a b ", options: Options{MatchFullLines: true}},
	{checks: "CHECK: a", input: "a b", options: Options{MatchFullLines: true}, complaint: "not found"},
	{checks: "CHECK: a b", input: "a  b", options: Options{StrictWhitespace: true}, complaint: "not found"},
	{checks: "CHECK: aB", input: "Ab", options: Options{IgnoreCase: true}},
	{checks: "CHECK: é{{$}}\r | CHECK-NEXT: b", input: "é\r | b"},
	{checks: "nothing here", input: "a", complaint: "no check strings found with prefix 'CHECK:'"},
	{checks: "CHECK:", input: "a", complaint: "found empty check string"},
	{checks: "CHECK-NEXT: a", input: "a", complaint: "without a previous"},
	{checks: "CHECK-DAG-NOT: a", input: "a", complaint: "unsupported -NOT combination"},
	{checks: "CHECK: {{(}}", input: "a", complaint: "invalid regex"},
	{checks: "CHECK: a", complaint: "is empty"},
	{checks: "CHECK: a | CHECK_NEXT: b", input: "a | b", complaint: "did you mean 'CHECK-NEXT:'"},
	{checks: "CHECK: a | CHECK_OTHER: b | CHECK_NEXT b", input: "a"},
	{checks: "CHECK-COUNT-2 a", input: "a a", complaint: "invalid count"},
	{checks: "CHECK-COUNT-0: a", input: "a", complaint: "invalid count"},
	{checks: "CHECK-COUNT-1{LITERAL}: [[a", input: "[[a"},
	{checks: "none", input: "a", options: Options{ImplicitNot: []string{"x"}}},
	{
		checks: "none", input: "a", options: Options{ImplicitNot: []string{"x"}, Prefixes: []string{"CHECK"}},
		complaint: "no check strings",
	},
	{checks: "CHECK: a", input: "a", options: Options{CommentPrefixes: []string{""}}, complaint: "prefixes must be"},
	{checks: "CHECK: a | CHECK-SAME: b", input: "a\rb", complaint: "is not on the same line"},
	{checks: "CHECK-DAG: ab | CHECK-DAG: bc", input: "abc", complaint: "not found"},
	{checks: "CHECK-DAG: bc | CHECK-DAG: ab | CHECK: d", input: "abcd", options: Options{DagOverlap: true}},
	{
		checks: "CHECK-DAG: bc | CHECK-DAG: ab | CHECK: c", input: "abc",
		options: Options{DagOverlap: true}, complaint: "not found",
	},
	{
		checks: "CHECK: [[N:a]] | CHECK: [[#N:]]", input: "a 1",
		complaint: "string variable with name 'N' already exists",
	},
	{
		checks: "CHECK: [[N:a]]", input: "a", options: Options{Defines: []string{"#N=1"}},
		complaint: "numeric variable with name 'N'",
	},
	{checks: "CHECK: a[[E]]b [[#%d,N]]", input: "ab -1", options: Options{Defines: []string{"E=", "#N=-1"}}},
	{checks: "CHECK: [[E]]", input: "a", options: Options{Defines: []string{"E="}}, complaint: "not found"},
	{checks: "CHECK: a[[E:b*]] | CHECK-NOT: [[E]]", input: "a c"},
	{checks: "CHECK: [[@LINE+010]] [[# @LINE - 1 ]]", input: "11 0"},
	{checks: "CHECK: [[@LINE +1]]", input: "2", complaint: "without spaces"},
	{checks: "CHECK: [[#0b11]] [[#0o17]] [[#010]] [[#%d,-0x10-1]]", input: "3 15 8 -17"},
	{checks: "CHECK: [[#5-1]] [[#5 -1+2]] [[#5--1]] [[#5 - -1]] [[#sub(5,-1)-2]]", input: "4 6 6 6 4"},
	{checks: "CHECK: [[#5 1]]", input: "6", complaint: "invalid numeric expression"},
	{checks: "CHECK: [[#%d,- 1]]", input: "-1", complaint: "invalid numeric expression"},
	{checks: "CHECK: [[#%x N:]]", input: "1", complaint: "invalid numeric expression"},
	{checks: "CHECK: [[#N: ==]]", input: "1", complaint: "invalid numeric expression"},
	{checks: "CHECK: [[#%#d,N:]]", input: "0x1", complaint: "only supported for hex"},
	{checks: "CHECK: [[#N:]] | CHECK: [[#%x,N:]]", input: "1 2", complaint: "format different"},
	{checks: "CHECK: [[#%x,H:]] [[#N:]] | CHECK: [[#H+N]]", input: "1 2 3", complaint: "format conflict"},
	{checks: "CHECK: [[#%x,H:]] [[#N:]] | CHECK: [[#%u,H+N]]", input: "a 2 12"},
	{checks: "CHECK: [[#N:]] [[#N+1]]", input: "1 2", complaint: "defined earlier in the same"},
	{checks: "CHECK: [[#%.3,N:7]] | CHECK: [[#N+1]]", input: "007 008"},
	{checks: "CHECK: [[A:a|ab]][[B:bc|c]] | CHECK: <[[A]]>", input: "abc <ab>"},
	{checks: `CHECK: {{([ab])\1}}`, input: "ab bb"},
	{checks: `CHECK: {{([ab])\1}}`, input: "ab ba", complaint: "not found"},
	{checks: `CHECK-NOT: {{(a)\1}}|`, input: "b", complaint: "invalid backreference"},
	{
		checks: "CHECK: %[[V:.*]] = tosa.add %a : tensor<2xf32>", input: "first | %7 = tosa.add %a : tensor<3xf32>",
		complaint: "input:2:1: note: the nearest line\n%7 = tosa.add %a : tensor<3xf32>\n^\ndiff, [-expected-]{+found+}: %7 = tosa.add %a : tensor<[-2-]{+3+}xf32>\n",
	},
}

func report(checks, input string, options Options) (text string) {
	source := func(name, text string) *diag.Source {
		return &diag.Source{Name: name, Text: strings.ReplaceAll(text, " | ", "\n")}
	}
	file := source("checks", checks)
	read, err := Read(file, options)
	if err != nil {
		return diag.Renderer{Source: file}.Render(diag.List(err)[0])
	}
	failures, err := read.Match(source("input", input))
	if err != nil {
		return "error: " + err.Error()
	}
	for _, failure := range failures {
		text += failure.Render(false)
	}
	return text
}

func TestVerdicts(t *testing.T) {
	for _, c := range cases {
		if got := report(c.checks, c.input, c.options); !strings.Contains(got, c.complaint) ||
			(got == "") != (c.complaint == "") {
			t.Errorf("%q on %q: want %q, got %q", c.checks, c.input, c.complaint, got)
		}
	}
}

func FuzzCheck(f *testing.F) {
	for _, c := range cases {
		f.Add(c.checks, c.input, uint8(0))
	}
	f.Fuzz(func(t *testing.T, checks, input string, flags uint8) {
		options := Options{
			MatchFullLines: flags&1 != 0, StrictWhitespace: flags&2 != 0,
			IgnoreCase: flags&4 != 0, VarScope: flags&8 != 0,
		}
		if got := report(checks, input, options); got != "" && !strings.Contains(got, "error: ") {
			t.Fatalf("a failure without an error: %q", got)
		}
	})
}
