package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// propertyTests hold the passes to the interpreter, from packages that are not mutated themselves.
var propertyTests = []string{"internal/interp/equiv", "tests/properties"}

// test is a lit file or a Go test function.
type test struct {
	folder  string
	command []string
	// These are found without a mutant: the numbers of those that it reaches, and its processor time.
	reaches []string
	cost    time.Duration
}

// buildTests compiles the program, and the Go tests of the mutated packages, with a sample of mutants in them.
func buildTests(folder string, sample []*mutant) (tests []*test, err error) {
	overlay, err := writeOverlay(folder, sample)
	if err != nil {
		return nil, err
	}
	program := filepath.Join(folder, "tosa-opt")
	if _, err := goTool("build", overlay, "-ldflags=-s -w", "-o", program, "./cmd/tosa-opt"); err != nil {
		return nil, err
	}
	err = filepath.WalkDir("tests/lit", func(file string, _ fs.DirEntry, err error) error {
		if kind := filepath.Ext(file); kind == ".mlir" || kind == ".test" {
			tests = append(tests, &test{command: []string{program, "lit", file}})
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	for _, pkg := range testedPackages(sample) {
		binary := filepath.Join(folder, strings.ReplaceAll(pkg, "/", "-")+".test")
		if _, err := goTool("test", overlay, "-ldflags=-s -w", "-vet=off", "-c", "-o", binary, "./"+pkg); err != nil {
			return nil, err
		}
		names, err := exec.Command(binary, "-test.list=^Test").Output()
		if err != nil {
			return nil, err
		}
		for name := range strings.FieldsSeq(string(names)) {
			tests = append(tests, &test{folder: pkg, command: []string{binary, "-test.short", "-test.failfast", "-test.run=^" + name + "$"}})
		}
	}
	return tests, nil
}

// testedPackages lists the packages with Go tests that are mutated, or lie above one that is.
func testedPackages(sample []*mutant) []string {
	packages := slices.Clone(propertyTests)
	for _, m := range sample {
		for pkg := path.Dir(m.path); pkg != "."; pkg = path.Dir(pkg) {
			if found, _ := filepath.Glob(pkg + "/*_test.go"); found != nil && !slices.Contains(packages, pkg) {
				packages = append(packages, pkg)
			}
		}
	}
	return packages
}

// run limits processor time and memory, since a mutant may loop. A busy machine does not make it fail.
func (t *test) run(limit time.Duration, setting string) (used time.Duration, err error) {
	const mostKiB = 3 << 20
	script := fmt.Sprintf(`ulimit -t %d; ulimit -d %d; exec "$@"`, int(limit.Seconds()), mostKiB)
	cmd := exec.Command("sh", append([]string{"-c", script, "sh"}, t.command...)...)
	cmd.Dir, cmd.Env = t.folder, append(os.Environ(), setting)
	if output, err := cmd.CombinedOutput(); err != nil {
		return 0, fmt.Errorf("%s: %w\n%s", t.command, err, output)
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), nil
}

// survey runs every test without a mutant, and puts the cheapest first.
func survey(tests []*test, folder string) error {
	list := filepath.Join(folder, "reached")
	for _, t := range tests {
		err := os.WriteFile(list, nil, 0o600)
		if err != nil {
			return err
		}
		if t.cost, err = t.run(time.Hour, reachedVariable+"="+list); err != nil {
			return fmt.Errorf("a test fails without any mutant: %w", err)
		}
		reached, err := os.ReadFile(list)
		if err != nil {
			return err
		}
		t.reaches = strings.Fields(string(reached))
	}
	slices.SortFunc(tests, func(a, b *test) int { return cmp.Compare(a.cost, b.cost) })
	return nil
}

// try runs the tests that reach a mutant until one fails. If none does, it says how the mutant got away.
func try(m *mutant, tests []*test) (verdict string) {
	number, verdict := fmt.Sprint(m.number), "unreached"
	for _, t := range tests {
		if slices.Contains(t.reaches, number) {
			if _, err := t.run(2*time.Second+4*t.cost, numberVariable+"="+number); err != nil {
				return ""
			}
			verdict = "survived"
		}
	}
	return verdict
}
