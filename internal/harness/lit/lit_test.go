package lit

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// echoTool prints its arguments. As filecheck it first reads its input, or a writer could meet a closed pipe.
const echoTool = `#!/bin/sh
test "$1" != filecheck || cat >/dev/null
exec /bin/echo "$@"
`

func TestOutcomes(t *testing.T) {
	tool := filepath.Join(t.TempDir(), "tool")
	if err := os.WriteFile(tool, []byte(echoTool), 0o755); err != nil {
		t.Fatal(err)
	}
	runner, err := NewRunner(tool)
	if err != nil {
		t.Fatal(err)
	}
	defer runner.Close()
	runner.Features, runner.Timeout = []string{"big-endian"}, time.Minute
	runner.Substitutions = []Substitution{{"%tool", "'b %other'"}, {"%other", "c"}}
	for _, c := range []struct {
		text   string
		want   Status
		detail string
	}{
		{"// RUN: true", Pass, ""},
		{"// RUN: true\n// RUN: echo why; false\n// RUN: true", Fail,
			"RUN: line 2: echo why; false\nwhy\nexit status 1"},
		{"// RUN: false | true", Fail, "line 1"},
		{"// RUN: echo a \\\r\n// RUN:   b | grep 'a b'\r\n", Pass, ""},
		{"// RUN: not false\n// RUN: not not true", Pass, ""},
		{"// RUN: not no-such-command", Fail, "no-such-command"},
		{"// RUN: not sh -c 'kill -9 $$'", Fail, ""},
		{"// RUN: cp %s %t.copy && cmp \"%s\" '%t.copy' && test -d %S && echo 5%% | grep -x 5.", Pass, ""},
		{"// RUN: export A=1\n// RUN: test $A = 1", Pass, ""},
		{"// RUN: mlir-opt a | grep -x a\n// RUN: FileCheck a | grep -x 'filecheck a' | count 1", Pass, ""},
		// This tool is no worker, so these are run again in a shell.
		{"// RUN: mlir-opt -a | FileCheck a", Pass, ""},
		{"// RUN: not mlir-opt -a", Fail, "-a\nexit status 1"},
		{"// DEFINE: %{x} = false\n// REDEFINE: %{x} = true\n// RUN: %{x}", Pass, ""},
		{"// RUN: true\n// END.\n// RUN: false", Pass, ""},
		{"// XFAIL: *\n// RUN: false", ExpectedFail, ""},
		{"// XFAIL: x, big-endian\n// RUN: true", UnexpectedPass, "XFAIL"},
		{"// XFAIL: x\n// RUN: true", Pass, ""},
		{"// REQUIRES: big-endian && !(x || y)\n// RUN: true", Pass, ""},
		{"// REQUIRES: big-endian, x\n// RUN: false", Unsupported, ""},
		{"// REQUIRES: big-endian,\n// XFAIL:\n// RUN: true", Pass, ""},
		{"// UNSUPPORTED: big-endian\n// RUN: false", Unsupported, ""},
		{"// REQUIRES: &&\n// RUN: true", Unresolved, "malformed condition"},
		{"// REQUIRES: big-{{e.*}}\n// UNSUPPORTED: {{big}}\n// RUN: true", Pass, ""},
		{"// RUN: %if big-endian %{ %if x %{ false %} %else %{ true %} %} %else %{ false %}", Pass, ""},
		{"// RUN: true %if x || !big-endian %{ && false %} && echo '%%if ' | grep -x '.if '", Pass, ""},
		{"// RUN: %if big-endian %{ false %}", Fail, ""},
		{"// RUN: %if big-endian %{ true", Unresolved, "no closing"},
		{"// RUN: %if x %{ true %} %else true", Unresolved, "%else has no"},
		{"\n// RUN: test '%(line) %(line+2) %(line - 1) %%(line)' = '2 4 1 %''(line)'", Pass, ""},
		{"// RUN: test %/s = %s -a %/S = %p -a %/t = %t -a /%:t = %t -a %{s:real} -ef %s -a %{pathsep} = : -a %{s:basename} = %basename_t", Pass, ""},
		{"// DEFINE: %{a} = %tool\n// RUN: test %{a} = 'b c' -a %%{a} != %{a}", Pass, ""},
		{"// ALLOW_RETRIES: 2\n// RUN: echo >> %S/tries; count 3 < %S/tries", FlakyPass, ""},
		{"// ALLOW_RETRIES: 1\n// RUN: echo >> %S/tries; count 3 < %S/tries", Fail, "got 2"},
		{"// ALLOW_RETRIES: many\n// RUN: true", Unresolved, "expected a count"},
		{"// RUN: true \\", Unresolved, "backslash"},
		{"// DEFINE: %{a} = 1 \\\n// REDEFINE: %{a} = 2\n// RUN: true", Unresolved, "line 1 ends in a backslash"},
		{"// RUN: test a \\\n// REQUIRES: big-endian\n// RUN: = a", Pass, ""},
		{"// RUN: true\n// END. of a sentence\n// RUN: false", Fail, "line 3"},
		{"// CHECK: a", Unresolved, "no RUN: line"},
	} {
		// The name would run a command if it were not kept as text.
		path := filepath.Join(t.TempDir(), `it's a "tést" $(exit 3); %s.mlir`)
		if err := os.WriteFile(path, []byte(c.text), 0o644); err != nil {
			t.Fatal(err)
		}
		if got := runner.Run(t.Context(), path); got.Status != c.want || !strings.Contains(got.Detail, c.detail) {
			t.Errorf("%q: want %s with %q, got %s with %q", c.text, c.want, c.detail, got.Status, got.Detail)
		}
	}
}

func TestFindTakesWhatIsNamedAndSkipsWhatIsNoTest(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, path := range []string{"a.mlir", "a.txt", "._a.mlir", "Inputs/b.mlir", "Output/c.mlir", ".more/d.test"} {
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, nil, 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	for named, want := range map[string][]string{
		".": {".more/d.test", "a.mlir"}, "Inputs": {"Inputs/b.mlir"}, "._a.mlir": {"._a.mlir"},
	} {
		if got, err := (Finder{}).Find([]string{named}); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v, %v", named, got, err)
		}
	}
}
