package lit

import (
	"reflect"
	"testing"
)

func TestPlainPipelines(t *testing.T) {
	for line, want := range map[string][]stage{
		`mlir-opt a.mlir -o -| FileCheck --check-prefixes=A,B a`: {
			{Args: []string{"a.mlir", "-o", "-"}}, {Args: []string{"filecheck", "--check-prefixes=A,B", "a"}},
		},
		`not tosa-opt -p="f(g{a=1 b})"'$|' '' 2>&1|mlir-opt -o /dev/null`: {
			{Args: []string{"-p=f(g{a=1 b})$|", ""}, Negated: true, JoinsErrors: true},
			{Args: []string{"-o", "/dev/null"}},
		},
		"split-file a b": {{Args: []string{"split-file", "a", "b"}}},
	} {
		if got := plainPipeline(line); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: want %v, got %v", line, want, got)
		}
	}
}

func TestLinesThatNeedAShell(t *testing.T) {
	for _, line := range []string{
		"", "not", "cat a", "mlir-opt a.b | cat", "mlir-opt a.b |",
		"mlir-opt a.b || mlir-opt", "mlir-opt a.b; mlir-opt",
		"mlir-opt a.b > c", "mlir-opt a.b 2>&12", "mlir-opt a.b x2>&1", "mlir-opt *.b", "mlir-opt -a={b,c}",
		"mlir-opt -a=$b", `mlir-opt "-a=$b"`, `mlir-opt "-a\"b"`, "mlir-opt '-a", "mlir-opt -a # b", "mlir-opt ~/a",
		"A=1 mlir-opt", "not --crash mlir-opt", "not not mlir-opt", "tosa-opt reduce a.b", "mlir-opt -o /dev/stdout",
		"mlir-opt -a '@b'", "mlir-opt '-a\xff'",
	} {
		if got := plainPipeline(line); got != nil {
			t.Errorf("%s: got %v", line, got)
		}
	}
}
