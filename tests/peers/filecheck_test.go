package peers

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/harness/filecheck"
	"tosa-opt/internal/support/diag"
)

// spoilers each damage one line of an output, in a way that some directives notice and others do not.
var spoilers = []func(lines []string, i int) []string{
	func(lines []string, i int) []string { return slices.Delete(lines, i, i+1) },
	func(lines []string, i int) []string { return slices.Insert(lines, i, lines[i]) },
	func(lines []string, i int) []string { return slices.Insert(lines, i, "") },
	func(lines []string, i int) []string { return slices.Replace(lines, i, i+2, lines[i+1], lines[i]) },
	func(lines []string, i int) []string { return slices.Replace(lines, i, i+2, lines[i]+lines[i+1]) },
	func(lines []string, i int) []string {
		return slices.Replace(lines, i, i+1, strings.Replace(lines[i], "%", "%9", 1))
	},
	func(lines []string, i int) []string {
		return slices.Replace(lines, i, i+1, strings.ReplaceAll(lines[i], "1", "2"))
	},
}

// TestFileCheckVerdicts holds our FileCheck to LLVM's, on the tests in the folder that
// MLIR_TESTS names: on what mlir-opt prints for each, and on spoiled copies of that.
func TestFileCheckVerdicts(t *testing.T) {
	tests, _ := filepath.Glob(filepath.Join(os.Getenv("MLIR_TESTS"), "*", "*.mlir"))
	if _, err := exec.LookPath("FileCheck-22"); err != nil || os.Getenv("MLIR_TESTS") == "" {
		t.Skip("needs mlir-opt-22, FileCheck-22, and MLIR_TESTS set to a folder of folders of LLVM 22's tests")
	}
	runLine := regexp.MustCompile(`(?m)^// RUN: *mlir-opt (.*?)\| *FileCheck(.*)$`)
	rng, verdicts := rand.New(rand.NewPCG(1, 2)), map[bool]int{}
	for _, path := range tests {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, run := range runLine.FindAllStringSubmatch(strings.ReplaceAll(string(text), "\\\n// RUN:", " "), -1) {
			output, _ := exec.Command("sh", "-c", "mlir-opt-22 "+strings.ReplaceAll(run[1], "%s", `"$0"`),
				path).Output()
			lines := strings.Split(string(output), "\n")
			flags := strings.Fields(strings.NewReplacer("%s", "", `"`, "").Replace(run[2]))
			verdicts[compareVerdicts(t, path, flags, lines)]++
			for round := 0; round < 2*len(spoilers) && len(lines) > 2; round++ {
				spoiled := spoilers[round%len(spoilers)](slices.Clone(lines), rng.IntN(len(lines)-1))
				verdicts[compareVerdicts(t, path, flags, spoiled)]++
			}
		}
	}
	t.Logf("%d inputs passed and %d failed", verdicts[true], verdicts[false])
	if verdicts[true] == 0 || verdicts[false] == 0 {
		t.Error("the comparison needs verdicts of both kinds")
	}
}

func compareVerdicts(t *testing.T, path string, flags, lines []string) (passed bool) {
	t.Helper()
	input := strings.Join(lines, "\n")
	peer := exec.Command("FileCheck-22", append([]string{path, "--dump-input=never"}, flags...)...)
	peer.Stdin = strings.NewReader(input)
	report, err := peer.CombinedOutput()
	passed = err == nil

	options := filecheck.Options{AllowUnusedPrefixes: slices.Contains(flags, "--allow-unused-prefixes")}
	for _, match := range regexp.MustCompile(`check-prefix(?:es)?[= ](\S+)`).FindAllStringSubmatch(strings.Join(flags,
		" "), -1) {
		options.Prefixes = append(options.Prefixes, strings.Split(match[1], ",")...)
	}
	options.VarScope = strings.Contains(strings.Join(flags, " "), "enable-var-scope")
	checks, _ := os.ReadFile(path)
	failures, err := check(string(checks), input, options)
	if ours := err == nil && failures == nil; ours != passed {
		t.Errorf("%s %s: ours passes: %t (%v); LLVM's says: %.600s", path, flags, ours, err, report)
		for _, failure := range failures {
			t.Log(failure.Render(false))
		}
	}
	return passed
}

func check(checks, input string, options filecheck.Options) ([]*filecheck.Finding, error) {
	read, err := filecheck.Read(&diag.Source{Name: "checks", Text: checks}, options)
	if err != nil {
		return nil, err
	}
	return read.Match(&diag.Source{Name: "input", Text: input})
}
