package change

import (
	"fmt"
	"strconv"
	"strings"
)

// Release is a major version of LLVM.
type Release int

// The releases that can be read and written.
const (
	Oldest Release = 13
	// Default is the release of a file that shows no sign of another.
	Default Release = 22
	// Newest is the release whose dialects the IR has in memory.
	Newest Release = 24
)

const flagPrefix = "llvm"

// String returns the name of r as flags take it, such as "llvm19".
func (r Release) String() string { return flagPrefix + strconv.Itoa(int(r)) }

// Set makes r the release that String names so.
func (r *Release) Set(name string) error {
	number, _ := strconv.Atoi(strings.TrimPrefix(name, flagPrefix))
	named := Release(number)
	if named < Oldest || named > Newest || named.String() != name {
		return fmt.Errorf("unknown release '%s': expected one of %s to %s", name, Oldest, Newest)
	}
	*r = named
	return nil
}

// FuncDialectRelease is the first that has the func dialect, and that defines a type alias without `type`.
const FuncDialectRelease Release = 15

// LastGenericRelease is the last release in which TOSA had no custom forms.
const LastGenericRelease Release = 17

// PropertiesRelease is the first release that reads `<{...}>`.
const PropertiesRelease Release = 17

// BytePerBooleanRelease is the first release whose hex constants give each i1 a byte.
const BytePerBooleanRelease Release = 23
