package main

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

func TestEveryGeneralFlagIsTakenOrRefused(t *testing.T) {
	help, err := exec.Command("mlir-opt-22", "--help-hidden").Output()
	if err != nil {
		t.Skip("needs mlir-opt-22")
	}
	root := newRootCommand()
	names := regexp.MustCompile(`(?m)^  --((?:mlir|emit-bytecode|load-\w+-plugin|remarks?-f)[\w-]*)`).FindAllStringSubmatch(string(help), -1)
	for _, match := range names {
		if root.Flags().Lookup(match[1]) != nil {
			continue
		}
		if err := explainFlagError(root, root.Flags().Parse([]string{"--" + match[1]})); !strings.Contains(err.Error(),
			"is not supported: ") {
			t.Error(err)
		}
	}
	if len(names) == 0 {
		t.Error("found no flag")
	}
}

func TestRefusedFlagsAreNotDefined(t *testing.T) {
	flags := newRootCommand().Flags()
	for _, refusal := range refusals {
		for name := range strings.FieldsSeq(refusal.flags) {
			if flags.Lookup(name) != nil {
				t.Errorf("--%s works, so its refusal is dead", name)
			}
		}
	}
}
