package bytecode_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tosa-opt/internal/catalog"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/textdiff"
)

var update = flag.Bool("update", false, "have each mlir-opt-NN write the bytecode in testdata again")

// releases are those that have bytecode, and whose mlir-opt is packaged.
var releases = []release.Release{16, 17, 19, 20, 21, 22}

type setting func(*driver.Job)

func asBytecode(j *driver.Job)       { j.Emit = driver.Bytecode }
func withLocations(j *driver.Job)    { j.Print.DebugInfo, j.Print.LocalScope = true, true }
func inGenericForm(j *driver.Job)    { j.Print.Generic = true }
func to(r release.Release) setting   { return func(j *driver.Job) { j.Syntax = r } }
func from(r release.Release) setting { return func(j *driver.Job) { j.Release = r } }

// try does the main job, and returns its output and, if it fails, its messages.
func try(input string, settings ...setting) (output, failure string) {
	var stdout, stderr bytes.Buffer
	job := driver.Job{Pipeline: passes.NewPipeline(catalog.Passes), Output: &stdout, Stdout: &stdout, Stderr: &stderr}
	job.AllowUnregistered = true
	for _, set := range settings {
		set(&job)
	}
	if err := job.Run(&diag.Source{Name: "input", Text: input}); err != nil {
		return "", stderr.String() + err.Error()
	}
	return stdout.String(), ""
}

func convert(tb testing.TB, input string, settings ...setting) string {
	tb.Helper()
	output, failure := try(input, settings...)
	if failure != "" {
		tb.Fatal(failure)
	}
	return output
}

func requireFailure(t *testing.T, want, input string, settings ...setting) {
	t.Helper()
	if _, failure := try(input, settings...); !strings.Contains(failure, want) {
		t.Errorf("want a failure with %q, got %q", want, failure)
	}
}

func requireSame(t *testing.T, want, got string) {
	t.Helper()
	if got != want {
		whole := func(key []byte, line string) []byte { return append(key, line...) }
		var diff bytes.Buffer
		textdiff.WriteUnified(&diff, textdiff.Align(strings.Split(want, "\n"), strings.Split(got, "\n"), whole))
		t.Error(&diff)
	}
}

func testdata(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

// mlirOpt runs the tool of a release, and skips the test if that is not installed.
func mlirOpt(t *testing.T, r release.Release, input string, flags ...string) string {
	t.Helper()
	tool, err := exec.LookPath(fmt.Sprint("mlir-opt-", int(r)))
	if err != nil {
		t.Skip(err)
	}
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), tool, append(flags, "--allow-unregistered-dialect")...)
	command.Stdin, command.Stderr = strings.NewReader(input), &stderr
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.2000s", tool, err, &stderr)
	}
	return string(output)
}

// written returns the file in testdata that holds what mlir-opt made of a text.
func written(t *testing.T, name string, r release.Release, text string, flags ...string) string {
	t.Helper()
	if *update {
		if err := os.WriteFile(filepath.Join("testdata", name),
			[]byte(mlirOpt(t, r, text, append(flags, "--emit-bytecode")...)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return testdata(t, name)
}

// signed returns bytecode with another producer. The size of the header stays, so that padding does too.
func signed(file, producer string) string {
	const start = 5
	size := strings.IndexByte(file[start:], 0)
	const alignment = 64
	return file[:start] + producer + strings.Repeat(" ", (size-len(producer))&(alignment-1)) + file[start+size:]
}
