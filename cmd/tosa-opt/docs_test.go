package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tosa-opt/internal/catalog"
)

const projectRoot = "../.."

func readPages(t *testing.T, patterns ...string) (text string) {
	t.Helper()
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join(projectRoot, pattern))
		for _, path := range paths {
			page, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			text += strings.ReplaceAll(string(page), "\r\n", "\n")
		}
	}
	return text
}

func TestShownCommandsWork(t *testing.T) {
	runShown(t, projectRoot, "README.md", "docs/commands.md", "docs/formats.md", "docs/releases.md", "docs/running.md")
}

func TestShownHuntWorks(t *testing.T) {
	if _, err := exec.LookPath("mlir-opt-22"); err != nil {
		t.Skip("the hunt is for a fault of mlir-opt-22, which is not on PATH")
	}
	runShown(t, folderWithExamples(t), "docs/hunting.md")
}

func TestRecipesWork(t *testing.T) {
	if _, err := exec.LookPath("mlir-runner-22"); err != nil || testing.Short() {
		t.Skip("needs LLVM 22's tools, and builds tosa-vulkan")
	}
	tools := t.TempDir()
	if output, err := exec.Command("go", "build", "-o", tools, "../tosa-vulkan").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	t.Setenv("PATH", tools+string(os.PathListSeparator)+os.Getenv("PATH"))
	if exec.Command("tosa-vulkan", "--list-devices").Run() != nil {
		t.Skip("needs a Vulkan device")
	}
	runShown(t, folderWithExamples(t), "docs/recipes.md")
}

func folderWithExamples(t *testing.T) string {
	folder := t.TempDir()
	examples := os.DirFS(filepath.Join(projectRoot, "examples"))
	if err := os.CopyFS(filepath.Join(folder, "examples"), examples); err != nil {
		t.Fatal(err)
	}
	return folder
}

// runShown runs the commands in sh and console blocks, and holds the latter to the output that they show.
// Those that show a FAIL must fail.
func runShown(t *testing.T, folder string, pages ...string) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	onPath := t.TempDir()
	if err := os.Symlink(self, filepath.Join(onPath, "tosa-opt")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", onPath+string(os.PathListSeparator)+os.Getenv("PATH"))
	count := 0
	for _, block := range regexp.MustCompile("(?s)```(sh|console)\n(.*?)```").FindAllStringSubmatch(readPages(t,
		pages...), -1) {
		shown := strings.Split("\n"+block[2], "\n$ ")[1:]
		if block[1] == "sh" {
			shown = strings.Split(strings.TrimSpace(block[2]), "\n")
		}
		for _, session := range shown {
			line, want, _ := strings.Cut(session, "\n")
			if strings.HasPrefix(line, "make ") {
				if !strings.Contains(readPages(t, "Makefile"), "\n"+line[len("make "):]+":") {
					t.Errorf("%s: no such target", line)
				}
				continue
			}
			shell := exec.Command("bash", "-o", "pipefail", "-c",
				strings.ReplaceAll(line, "bin/tosa-opt ", "tosa-opt "))
			shell.Dir = folder
			got, err := shell.CombinedOutput()
			count++
			if (err != nil) != strings.HasPrefix(want, "FAIL") ||
				block[1] == "console" && strings.TrimSpace(string(got)) != strings.TrimSpace(want) {
				t.Errorf("%s: %v\n%s", line, err, got)
			}
		}
	}
	if count == 0 {
		t.Error("found no command")
	}
}

func TestManualNamesEveryFlag(t *testing.T) {
	manual, root := readPages(t, "docs/*.md"), newRootCommand()
	addCommands(root)
	for _, command := range append([]*cobra.Command{root}, root.Commands()...) {
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			named := strings.Contains(manual, "--"+flag.Name) ||
				flag.Shorthand != "" && strings.Contains(manual, "`-"+flag.Shorthand)
			if _, err := catalog.Passes.Find(flag.Name); !named && !flag.Hidden && err != nil {
				t.Errorf("no page names --%s of %s", flag.Name, command.Name())
			}
		})
	}
}
