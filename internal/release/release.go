// Package release holds all that differs between LLVM releases, so that the
// dialects and the passes know only LLVM 22.
//
// Two kinds of table drive it. A change is a difference in spelling, and says how
// to recognise, upgrade and downgrade an operation. A requirement is a check that
// a verifier gained, and may say how to repair what breaks it. Read applies the
// changes forwards and waives later requirements; Origin.Write repairs, verifies,
// and applies the changes backwards.
package release

import (
	"fmt"
	"strconv"
	"strings"
)

// Release is a major version of LLVM. The zero value leaves the choice to this package.
type Release int

// The releases that can be read and written.
const (
	Oldest  Release = 13
	Current Release = 22
)

const flagPrefix = "llvm"

// String returns the name of r as flags take it, such as "llvm19".
func (r Release) String() string { return flagPrefix + strconv.Itoa(int(r)) }

// Set makes r the release that String names so.
func (r *Release) Set(name string) error {
	number, _ := strconv.Atoi(strings.TrimPrefix(name, flagPrefix))
	named := Release(number)
	if named < Oldest || named > Current || named.String() != name {
		return fmt.Errorf("unknown release '%s': expected one of %s to %s", name, Oldest, Current)
	}
	*r = named
	return nil
}
