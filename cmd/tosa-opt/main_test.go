package main

import (
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"

	"tosa-opt/internal/harness/lit"
)

// asTool is set for the children of the test binary, which then is tosa-opt itself.
const asTool = "TOSA_OPT_TEST_AS_TOOL"

func TestMain(m *testing.M) {
	if os.Getenv(asTool) != "" {
		main()
		return
	}
	_ = os.Setenv(asTool, "1")
	m.Run()
}

func newRunner(t *testing.T) *lit.Runner {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	runner, err := lit.NewRunner(self)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { runner.Close() })
	if info, ok := debug.ReadBuildInfo(); ok &&
		slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		runner.Features = append(runner.Features, "race") // the detector needs terabytes of address space
	}
	return runner
}

func TestLit(t *testing.T) {
	root := filepath.Join("..", "..", "tests", "lit")
	tests, err := lit.Finder{}.Find([]string{root})
	if err != nil {
		t.Fatal(err)
	}
	runner := newRunner(t)
	for _, path := range tests {
		name, _ := filepath.Rel(root, path)
		t.Run(filepath.ToSlash(name), func(t *testing.T) {
			t.Parallel()
			switch result := runner.Run(t.Context(), path); {
			case result.Status.IsFailure():
				t.Errorf("%s\n%s", result.Status, result.Detail)
			case result.Status == lit.Unsupported:
				t.Skip("its REQUIRES or UNSUPPORTED line rules this system out")
			}
		})
	}
}
