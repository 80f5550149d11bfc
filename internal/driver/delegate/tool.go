// Package delegate hands passes to another tool: an mlir-opt, or a vendor's driver that is built like one.
// It decides which passes go there, runs the tool, and reads its messages. Package driver writes and reads the IR.
package delegate

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"tosa-opt/internal/release"
)

const (
	// Variable names the tool in the environment.
	Variable = "TOSA_OPT_DELEGATE"
	// nestedVariable is set for the tool. It ends the chain if that is a script which calls tosa-opt again.
	nestedVariable = "TOSA_OPT_IS_DELEGATE"
)

// Tool is a program that runs passes. It may be used from several goroutines.
type Tool struct {
	// Name is as the user gave it.
	Name string

	path    func() (string, error)
	version func() (Version, error)
	// offered gives the options of each pass that the tool's help lists.
	offered func() map[string][]string

	lock sync.Mutex
	// ahead is a call that has been started before its input was ready, or nil.
	ahead *call
}

// New returns the tool with a name or a path. Nothing looks for it until it is needed.
func New(name string) *Tool {
	t := &Tool{Name: name}
	t.path = sync.OnceValues(t.find)
	t.version = sync.OnceValues(t.askVersion)
	t.offered = sync.OnceValue(t.askPasses)
	return t
}

// Failure is an error of the tool itself, and not one that it has found in the IR. No test can expect it.
type Failure struct{ error }

func (t *Tool) failuref(format string, args ...any) error {
	return Failure{fmt.Errorf("the delegate '%s' %s", t.Name, fmt.Sprintf(format, args...))}
}

func (t *Tool) selfCallFailure() error {
	return t.failuref("is tosa-opt itself: name an mlir-opt, by its path if that name leads here")
}

func (t *Tool) find() (string, error) {
	path, err := exec.LookPath(t.Name)
	if err != nil {
		return "", t.failuref("cannot be run: %v", errors.Unwrap(err))
	}
	if os.Getenv(nestedVariable) != "" {
		return "", t.selfCallFailure()
	}
	return path, nil
}

// ask returns what the tool prints for a flag. It is no error if the tool does not know the flag.
func (t *Tool) ask(flag string) (string, error) {
	c, err := t.start([]string{flag})
	if err != nil {
		return "", err
	}
	output, _ := c.finish()
	return string(output), nil
}

// Version is the LLVM that a tool was built on.
type Version struct {
	// Release is zero if the tool does not say.
	Release release.Release
	// IsSnapshot is set for a build on the way from the release before.
	IsSnapshot bool
}

// Version asks the tool, once.
func (t *Tool) Version() (Version, error) { return t.version() }

func (t *Tool) askVersion() (Version, error) {
	text, err := t.ask("--version")
	if strings.HasPrefix(text, "tosa-opt") {
		return Version{}, t.selfCallFailure()
	}
	match := regexp.MustCompile(`LLVM version (\d{1,4})\.(0\.0git)?`).FindStringSubmatch(text)
	if match == nil {
		return Version{}, err
	}
	number, _ := strconv.Atoi(match[1])
	if number < int(release.Oldest) {
		return Version{}, t.failuref("is built on LLVM %d, and the oldest that can be written for is %d",
			number, release.Oldest)
	}
	return Version{release.Release(min(number, int(release.Newest))), match[2] != ""}, nil
}

// Target returns the release to write a module for. A snapshot lies between two releases,
// and gets the one that is nearer to the module's own.
func (v Version) Target(own release.Release) release.Release {
	if v.IsSnapshot && own < v.Release {
		return max(v.Release-1, release.Oldest)
	}
	return v.Release
}

// isBefore reports whether the tool is known to be older than a release.
func (v Version) isBefore(r release.Release) bool { return v.Release != 0 && v.Release < r }

// askPasses reads the lists of passes and pipelines in the help, where depth tells a pass from its options.
func (t *Tool) askPasses() map[string][]string {
	const headingDepth, passDepth, optionDepth = 4, 6, 8
	text, _ := t.ask("--help") // the call that runs the passes reports the same error
	offered := map[string][]string{}
	var pass string
	isListing := false
	for line := range strings.Lines(text) {
		entry := strings.TrimLeft(line, " ")
		depth := len(line) - len(entry)
		flag, isFlag := strings.CutPrefix(entry, "--")
		name := flag[:max(strings.IndexAny(flag, " =\r\n"), 0)]
		switch {
		case depth == headingDepth && strings.HasPrefix(entry, "Pass"):
			isListing = true
		case isFlag && depth < headingDepth:
			isListing = false
		case isFlag && isListing && depth == passDepth:
			pass = name
			offered[pass] = nil
		case isFlag && isListing && depth == optionDepth:
			offered[pass] = append(offered[pass], name)
		}
	}
	return offered
}
