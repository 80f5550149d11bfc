package bytecode_test

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/codec/bytecode"
	"tosa-opt/internal/release"
)

var distinctLabel = regexp.MustCompile(`distinct\[\d+\]`)

// renumbered labels distinct attributes in the order of the text, since bytecode stores no labels.
func renumbered(text string) string {
	labels := map[string]string{}
	return distinctLabel.ReplaceAllStringFunc(text, func(label string) string {
		labels[label] = cmp.Or(labels[label], fmt.Sprintf("distinct[%d]", len(labels)))
		return labels[label]
	})
}

var word = regexp.MustCompile(`[^\s<>{},]+`)

// onlyGainsProperties reports whether two texts differ in that attributes have moved into `<{...}>`. That is where
// bytecode must have those of an operation that MLIR knows and we only carry, though an older file has them outside.
func onlyGainsProperties(before, after string) bool {
	words := func(text string) []string { return slices.Sorted(slices.Values(word.FindAllString(text, -1))) }
	return strings.Count(after, "<{") > strings.Count(before, "<{") && slices.Equal(words(before), words(after))
}

// checkSound asks that a file gets an error of its own, or else that it survives being written.
func checkSound(t *testing.T, file string) {
	t.Helper()
	_, failure := try(file, withLocations)
	if failure == "" {
		var again string
		again, failure = try(file, asBytecode)
		if failure == "" {
			want := renumbered(convert(t, file, to(release.Default), withLocations))
			got := renumbered(convert(t, again, withLocations))
			if !onlyGainsProperties(want, got) {
				requireSame(t, want, got)
			}
		}
	}
	if strings.Contains(failure, "internal error") || failure != "" && !strings.Contains(failure, "error: ") {
		t.Fatalf("%q\n%s", file, failure)
	}
}

func FuzzBytecode(f *testing.F) {
	paths, _ := filepath.Glob(filepath.Join("testdata", "*.mlirbc"))
	for _, path := range paths {
		f.Add([]byte(strings.TrimPrefix(testdata(f, filepath.Base(path)), bytecode.Magic)))
	}
	f.Fuzz(func(t *testing.T, data []byte) { checkSound(t, bytecode.Magic+string(data)) })
}

func TestEveryCutIsRefusedWithAnOffset(t *testing.T) {
	for _, name := range []string{"builtin.v6.mlirbc", "model.llvm16.mlirbc"} {
		file := testdata(t, name)
		for size := len(bytecode.Magic); size < len(file); size++ {
			requireFailure(t, "error: bytecode at offset ", file[:size])
		}
	}
}

func TestEverySpoiledByteIsSurvived(t *testing.T) {
	for _, name := range []string{"builtin.v6.mlirbc", "model.llvm19.mlirbc"} {
		file := []byte(testdata(t, name))
		for i := len(bytecode.Magic); i < len(file); i++ {
			for _, flip := range []byte{1, 2} {
				file[i] ^= flip
				checkSound(t, string(file))
				file[i] ^= flip
			}
		}
	}
}

func TestCountsAllocateNoMoreThanTheFileHolds(t *testing.T) {
	const trillion = "\x20\x00\x00\x00\x00\x40" // 2^40
	file := testdata(t, "model.v6.mlirbc")
	convert(t, file)
	for i := len(bytecode.Magic); i < len(file)-len(trillion); i++ {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		try(file[:i] + trillion + file[i+len(trillion):])
		runtime.ReadMemStats(&after)
		if after.TotalAlloc-before.TotalAlloc > 16<<20 {
			t.Fatalf("a count at offset %d allocated %d bytes", i, after.TotalAlloc-before.TotalAlloc)
		}
	}
}
