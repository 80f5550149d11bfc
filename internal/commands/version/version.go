// Package version says which release and which commit the binaries were built from.
package version

import (
	"cmp"
	"fmt"
	"io"
	"runtime/debug"

	"tosa-opt/internal/release"
)

// number heads the newest section of CHANGELOG.md.
const number = "0.3.0"

// FlagHelp is the help of --version.
const FlagHelp = "Print the version, and the commit that it was built from"

// commit is set by the Makefile. A plain `go build` in a checkout records it in the build information.
var commit string

// Print answers --version for a program.
func Print(w io.Writer, program string) error {
	_, err := fmt.Fprintf(w, "%s %s, commit %s (LLVM %d to %d syntax, TOSA 1.0)\n",
		program, number, commitOfBuild(), release.Oldest, release.Newest)
	return err
}

func commitOfBuild() string {
	if info, ok := debug.ReadBuildInfo(); ok && commit == "" {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				return setting.Value
			}
		}
	}
	return cmp.Or(commit, "unknown")
}
