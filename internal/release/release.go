// Package release holds all that differs between LLVM releases, so that the
// dialects and the passes know only the newest.
//
// Two kinds of table drive it. A change is a difference in spelling, and says how
// to recognise, upgrade and downgrade an operation. A requirement is a check that
// a verifier gained, and may say how to repair what breaks it. Reading.Upgrade applies the
// changes forwards and waives later requirements; Origin.Write repairs, verifies,
// and applies the changes backwards. Each dialect has its tables in a package below this one.
package release

import "tosa-opt/internal/release/change"

// Release is a major version of LLVM. The zero value leaves the choice to this package.
type Release = change.Release

// The releases that can be read and written.
const (
	Oldest  = change.Oldest
	Default = change.Default
	Newest  = change.Newest
)
