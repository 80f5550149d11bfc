package main

import (
	"strings"
	"testing"

	"tosa-opt/internal/commands/version"
)

func output(args ...string) (string, error) {
	var out strings.Builder
	command := newCommand()
	command.SetOut(&out)
	command.SetArgs(args)
	err := command.Execute()
	return out.String(), err
}

func TestVersion(t *testing.T) {
	var want strings.Builder
	if err := version.Print(&want, "tosa-vulkan"); err != nil {
		t.Fatal(err)
	}
	got, err := output("--version")
	if err != nil || got != want.String() {
		t.Errorf("got %q and %v, want %q", got, err, want.String())
	}
}

func TestLimitsArePositive(t *testing.T) {
	for _, flag := range []string{"--max-turns", "--max-steps"} {
		for value, isValid := range map[string]bool{"-1": false, "0": false, "1": true} {
			_, err := output(flag, value, "--version")
			if isValid != (err == nil) {
				t.Errorf("%s=%s gives %v", flag, value, err)
			}
		}
	}
}
