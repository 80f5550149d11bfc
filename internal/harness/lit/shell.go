package lit

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"tosa-opt/internal/support/files"
)

// firstAbnormalStatus is the least exit status that says that a command has crashed, or could not be started.
const firstAbnormalStatus = 126

// shims are the commands that tests find first on their PATH. TOOL stands for the program.
var shims = map[string]string{
	// The program goes by the name that it is started under, which a test may change with a link.
	"tosa-opt":   `[ "${0##*/}" = tosa-opt ] && exec TOOL "$@"; exec bash -c 'exec -a "$0" "$@"' "$0" TOOL "$@"`,
	"split-file": `exec TOOL split-file "$@"`,
	"mlir-opt":   `exec TOOL "$@"`,
	"FileCheck":  `exec TOOL filecheck "$@"`,
	// A crash is not the failure that a test means by `not`.
	"not": `if [ "$1" = --crash ]; then shift; "$@"; [ $? -gt 128 ]; else "$@"; status=$?; ` +
		`[ $status -ne 0 ] && [ $status -lt ` + strconv.Itoa(firstAbnormalStatus) + ` ]; fi`,
	"count": `lines=$(wc -l); [ $lines -eq "$1" ] || { echo "expected $1 lines, got $lines" >&2; exit 1; }`,
}

func writeShims(folder, tool string) error {
	for name, body := range shims {
		text := "#!/bin/sh\n" + strings.ReplaceAll(body, "TOOL", quoted(filepath.ToSlash(tool))) + "\n"
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o755); err != nil {
			return err
		}
	}
	return nil
}

// program returns the bash text of the commands. Each is announced on the output, after a zero byte.
func program(lines []commandLine, filler *pathFiller) string {
	var body strings.Builder
	for _, line := range lines {
		fmt.Fprintf(&body, "printf '\\0RUN: %%s\\n' %s\neval %s || exit\n", quoted(line.heading()), quoted(line.text))
	}
	return "set -o pipefail\n" + filler.assignments() + body.String()
}

// runInShell runs all commands in one shell, so that a cd or an export lasts.
func (r *Runner) runInShell(ctx context.Context, programFile, scratch string) (output string, err error) {
	shell := exec.CommandContext(ctx, "bash", filepath.ToSlash(programFile))
	shell.Dir, shell.WaitDelay = scratch, time.Second
	shell.Env = r.environment(shell)
	var log strings.Builder
	shell.Stdout, shell.Stderr = &log, &log
	forget, err := files.StartGroup(shell)
	if err != nil {
		return "", err
	}
	defer forget()
	err = shell.Wait()
	return log.String(), err
}

// environment puts the shims first on the PATH of a process.
func (r *Runner) environment(process *exec.Cmd) []string {
	inherited := append(process.Environ(), r.Environment...)
	return append(inherited, "PATH="+r.folder+string(os.PathListSeparator)+os.Getenv("PATH"))
}
