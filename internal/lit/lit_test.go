package lit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestOutcomes(t *testing.T) {
	runner, err := NewRunner("/bin/echo")
	if err != nil {
		t.Fatal(err)
	}
	defer runner.Close()
	runner.Features, runner.Timeout = []string{"big-endian"}, time.Minute
	for _, c := range []struct {
		text   string
		want   Status
		detail string
	}{
		{"// RUN: true", Pass, ""},
		{"// RUN: true\n// RUN: echo why; false\n// RUN: true", Fail, "RUN: line 2: echo why; false\nwhy\nexit status 1"},
		{"// RUN: false | true", Fail, "line 1"},
		{"// RUN: echo a \\\r\n// RUN:   b | grep 'a b'\r\n", Pass, ""},
		{"// RUN: not false\n// RUN: not not true", Pass, ""},
		{"// RUN: not no-such-command", Fail, "no-such-command"},
		{"// RUN: not sh -c 'kill -9 $$'", Fail, ""},
		{"// RUN: cp %s %t.copy && cmp \"%s\" '%t.copy' && test -d %S && echo 5%% | grep -x 5.", Pass, ""},
		{"// RUN: export A=1\n// RUN: test $A = 1", Pass, ""},
		{"// RUN: mlir-opt a | grep -x a\n// RUN: FileCheck a | grep -x 'filecheck a' | count 1", Pass, ""},
		{"// DEFINE: %{x} = false\n// REDEFINE: %{x} = true\n// RUN: %{x}", Pass, ""},
		{"// RUN: true\n// END.\n// RUN: false", Pass, ""},
		{"// XFAIL: *\n// RUN: false", ExpectedFail, ""},
		{"// XFAIL: x, big-endian\n// RUN: true", UnexpectedPass, "XFAIL"},
		{"// XFAIL: x\n// RUN: true", Pass, ""},
		{"// REQUIRES: big-endian && !(x || y)\n// RUN: true", Pass, ""},
		{"// REQUIRES: big-endian, x\n// RUN: false", Unsupported, ""},
		{"// UNSUPPORTED: big-endian\n// RUN: false", Unsupported, ""},
		{"// REQUIRES: &&\n// RUN: true", Unresolved, "malformed condition"},
		{"// RUN: true \\", Unresolved, "backslash"},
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
