package main

import (
	"io/fs"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// propertyTests hold the passes to the interpreter, from packages that are not mutated themselves.
var propertyTests = []string{"internal/equiv", "tests/properties", "tests/peers"}

// test is a lit file, or a Go test or subtest. The last word of its command names it.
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
		if filepath.Base(file) == "Inputs" {
			return fs.SkipDir
		}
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
			tests = append(tests, &test{
				folder: pkg, command: []string{binary, "-test.short", "-test.v", "-test.run=^" + name + "$"},
			})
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
