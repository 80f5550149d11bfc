package bytecode

import (
	"fmt"
	"strconv"
	"strings"

	"tosa-opt/internal/release"
	"tosa-opt/internal/release/change"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/hextext"
)

// The releases that changed the format, or what is stored in it.
const (
	firstRelease        release.Release = 16 // which knows version 0 only
	releaseOfProperties                 = change.PropertiesRelease
	releaseOfFileRanges release.Release = 20
)

// producer is what a file tells of the LLVM that wrote it. That lies between two releases, which may be the same.
type producer struct{ oldest, newest release.Release }

// producerNamed understands "MLIR19.1.7", and "MLIR20.0.0git", which was built on the way from 19 to 20.
// Any other name is that of a project, which may have been built on any release.
func producerNamed(name string) producer {
	version, isLLVM := strings.CutPrefix(name, "MLIR")
	major, rest, _ := strings.Cut(version, ".")
	number, err := strconv.ParseUint(major, 10, 16)
	named := release.Release(number)
	switch {
	case !isLLVM || err != nil || named < firstRelease:
		return producer{release.Oldest, release.Default}
	case strings.HasPrefix(rest, "0.0git"):
		return producer{min(named-1, release.Newest), named}
	default:
		return producer{min(named, release.Newest), named}
	}
}

// producerName is what the writer calls itself when it writes for a release.
func producerName(target release.Release) string { return fmt.Sprintf("MLIR%d.0.0 (tosa-opt)", target) }

// Version tells the version and the producer of a file that Read has accepted.
func Version(source *diag.Source) string {
	r := reader{reading: &release.Reading{}}
	r.header(&cursor{file: hextext.BytesOf(source.Text)})
	return fmt.Sprintf("%d, written by %q", r.version, r.producerName)
}
