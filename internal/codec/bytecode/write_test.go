package bytecode_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/release"
)

func TestLitTestsSurviveATrip(t *testing.T) {
	var paths []string
	for _, pattern := range []string{"../../../tests/lit/*/*.mlir",
		"../../../tests/lit/*/*/*.mlir", "testdata/*.mlir"} {
		matches, _ := filepath.Glob(pattern)
		paths = append(paths, matches...)
	}
	tested := 0
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for part := range strings.SplitSeq(string(text), driver.DefaultMarker) {
			want, failure := try(part, from(release.Default), withLocations)
			if failure != "" {
				continue
			}
			file, failure := try(part, from(release.Default), asBytecode)
			if strings.Contains(failure, "cannot be written as bytecode") {
				continue
			}
			if got, failure := try(file, withLocations); renumbered(got) != renumbered(want) {
				t.Errorf("%s: %s", path, failure)
				requireSame(t, want, got)
			}
			tested++
		}
	}
	if tested < 200 {
		t.Errorf("only %d parts were tested", tested)
	}
}

func TestEachReleaseReadsWhatIsWrittenForIt(t *testing.T) {
	model := testdata(t, "model.mlir")
	for _, r := range releases {
		t.Run(r.String(), func(t *testing.T) {
			file, text := convert(t, model, to(r), asBytecode), convert(t, model, to(r))
			requireSame(t, convert(t, text, from(r)), convert(t, file))
			requireSame(t, mlirOpt(t, r, text), mlirOpt(t, r, file))
		})
	}
}

func TestMLIRReadsEveryEncoding(t *testing.T) {
	text := testdata(t, "builtin.mlir")
	flags := []string{"--mlir-print-debuginfo", "--mlir-print-op-generic"}
	requireSame(t, mlirOpt(t, release.Default, text, flags...),
		mlirOpt(t, release.Default, convert(t, text, asBytecode), flags...))
}

// Merging equal operations leaves the uses of their results in an order of its own.
func TestOrdersOfUsesSurviveATrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for function := range 40 {
		fmt.Fprintf(&text, "func.func @f%d(%%a: i32, %%b: i32) {\n%%v0, %%v1 = arith.mului_extended %%a, %%b : i32\n",
			function)
		text.WriteString("%v2, %v3 = arith.mului_extended %a, %b : i32\n%v4 = arith.addi %a, %a : i32\n%v5 = arith.addi %a, %a : i32\n")
		for range 2 * function {
			// Where few uses move, only those are stored.
			v := random.IntN(3) * 2
			if random.IntN(8) == 0 || function%2 == 0 {
				v = random.IntN(6)
			}
			fmt.Fprintf(&text, "\"demo.use\"(%%v%d) : (i32) -> ()\n", v)
		}
		text.WriteString(strings.Repeat("\"demo.use\"(%v4) : (i32) -> ()\n", function))
		text.WriteString("\"demo.loop\"(%a) ({ \"demo.use\"(%a, %b) : (i32, i32) -> () }) : (i32) -> ()\nreturn\n}\n")
	}
	users := func(file string) string { return mlirOpt(t, release.Default, file, "--mlir-print-value-users") }
	file := mlirOpt(t, release.Default, text.String(), "--cse", "--emit-bytecode")
	if users(file) == users(mlirOpt(t, release.Default, file)) {
		t.Fatal("every order is the one that reading gives anyway")
	}
	requireSame(t, users(file), users(convert(t, file, asBytecode)))
}

func TestRefusals(t *testing.T) {
	requireFailure(t, "LLVM 15 has no bytecode", "", to(15), asBytecode)
	convert(t, "", to(16), asBytecode)
	for want, text := range map[string]string{
		"its name would lose its dot":                                     `"plain."() : () -> ()`,
		"can hold neither a resource":                                     `"demo.a"() {a = #demo.b<dense_resource<c> : tensor<i8>>} : () -> ()`,
		"a distinct attribute nor":                                        `"demo.a"() {a = #demo.b<distinct[0]<>>} : () -> ()`,
		"'gpu.barrier' op cannot be written as bytecode: its custom form": `gpu.barrier`,
		"in a way of their own":                                           `%0 = "llvm.add"(%0, %0) <{overflowFlags = 1 : i32}> : (i32, i32) -> i32`,
		"is both a property and an attribute":                             `%0 = "gpu.thread_id"() <{dimension = #gpu<dim x>}> {dimension} : () -> index`,
		"the alignment 2097152 of the resource 'c'":                       `"demo.a"() {a = dense_resource<c> : tensor<i8>} : () -> () {-# dialect_resources: {builtin: {c: "0x0000200001"}} #-}`,
		"writes one module, and input has 2 part":                         "// -----\n",
	} {
		requireFailure(t, want, text, asBytecode, func(j *driver.Job) { j.SplitMarker = driver.DefaultMarker })
	}
	requireFailure(t, "LLVM 16 has no properties", `"demo.a"() <{a}> : () -> ()`, to(16), asBytecode)
}
