// Package change is the language in which the differences between LLVM releases are written down:
// a Change edits the Form of one operation, and has an Editor for what it needs around that.
package change

import (
	"errors"
	"fmt"
	"strings"

	"tosa-opt/internal/ir"
)

// Era is the side of a change that the spelling of an operation belongs to.
type Era uint8

// The eras.
const (
	Either Era = iota // the change does not show
	Older
	Newer
)

// EraOf returns the era of the first condition that holds.
func EraOf(isOlder, isNewer bool) Era {
	switch {
	case isOlder:
		return Older
	case isNewer:
		return Newer
	default:
		return Either
	}
}

// Change is one difference between a release and the one before it.
type Change struct {
	Since Release
	// Ops names the operations as they were called at the time. "tosa.*" is a whole dialect.
	Ops     []string
	Spelled func(*Form) Era
	// Shows, if set, is a quick test that fails only where Spelled would give Either.
	// It spares every common operation a Form, in the search for changes after the default release.
	Shows func(*ir.Op) bool
	// Upgrade is given an older form, and Downgrade a newer one. If one returns
	// a reason why the other side has no equal, it has changed nothing.
	Upgrade, Downgrade func(*Form) error

	// Adopt, if set, gives a form the newer spelling when it is written for a release that has it.
	// It is for custom forms that the definitions do not have, since most output is for a release before them.
	Adopt func(*Form)
	// FormerName is a name that the release gave up for Ops[0].
	FormerName string
	// FormerAttr, if set, is a name that the release gave up for the attribute Attr.
	FormerAttr, Attr string
	// FormerSyntax, if set, is the custom form that went with FormerName.
	FormerSyntax ir.Syntax

	// Optional says that later releases still read the older spelling, so finding it does not tell the release.
	Optional bool
	// GenericOnly says that custom forms do not show the change.
	GenericOnly bool

	Order int // its place in history
}

// EraOf returns the side of c that f is on.
func (c *Change) EraOf(f *Form) Era {
	if c.GenericOnly && f.Spelling&ir.GenericForm == 0 {
		return Either
	}
	return c.Spelled(f)
}

// In returns changes as those of one release.
func In(since Release, changes ...Change) []Change {
	for i := range changes {
		changes[i].Since = since
	}
	return changes
}

// InGenericForm marks a change that custom forms do not show.
func InGenericForm(c Change) Change {
	c.GenericOnly = true
	return c
}

// Infallible adapts an edit that always works.
func Infallible(edit func(*Form)) func(*Form) error {
	return func(f *Form) error {
		edit(f)
		return nil
	}
}

// Refuse is an edit that never works.
func Refuse(reason string) func(*Form) error {
	return func(*Form) error { return errors.New(reason) }
}

// Added is the arrival of operations.
func Added(ops ...string) Change {
	return Change{
		Ops: ops, Spelled: func(*Form) Era { return Newer }, Downgrade: Refuse("the operation does not exist there"),
	}
}

// Renamed is a new name for an operation. One that is written without its dialect does not count as the new name.
func Renamed(former, name string) Change {
	return Change{
		Ops: []string{name}, FormerName: former,
		Spelled:   func(f *Form) Era { return EraOf(f.Name == former, f.Spelling&ir.BareName == 0) },
		Upgrade:   Infallible(func(f *Form) { f.Name = name }),
		Downgrade: Infallible(func(f *Form) { f.Name = former }),
	}
}

// Reworded is a new custom form for an operation, which had the given name then.
func Reworded(op string, former *Rewording) Change {
	return Change{
		Ops:       []string{op},
		Spelled:   func(f *Form) Era { return EraOf(f.Spelling&ir.FormerSyntax != 0, f.Spelling&ir.CustomForm != 0) },
		Upgrade:   Infallible(func(*Form) {}),
		Downgrade: Infallible(func(f *Form) { f.Syntax = former.Syntax }),
	}
}

// AttrAdded is the arrival of an attribute, whose default is how the operations behaved before.
func AttrAdded(name string, ops ...string) Change {
	return Change{
		Ops:       ops,
		Spelled:   func(f *Form) Era { return EraOf(false, f.Attr(name) != nil) },
		Shows:     func(op *ir.Op) bool { return op.Named(name) != nil },
		Downgrade: func(f *Form) error { return Lacks(name, f.Attr(name)) },
	}
}

// Lacks is the reason why a release without an attribute has no equal for a form.
func Lacks(name string, value *ir.Attr) error {
	return fmt.Errorf("there is no way to say %s = %s", name, value)
}

// AttrRequired is the arrival of an attribute that must be given. Before, it was implied.
func AttrRequired(name string, implied func(*Form) *ir.Attr, ops ...string) Change {
	return Change{
		Ops:     ops,
		Spelled: func(f *Form) Era { return EraOf(f.Attr(name) == nil, true) },
		Upgrade: Infallible(func(f *Form) { f.Set(name, implied(f)) }),
		Downgrade: func(f *Form) error {
			if f.Attr(name) != implied(f) {
				return fmt.Errorf("%w, only %s", Lacks(name, f.Attr(name)), implied(f))
			}
			f.Take(name)
			return nil
		},
	}
}

// AttrRenamed is a new name for an attribute.
func AttrRenamed(former, name string, ops ...string) Change {
	return Change{
		FormerAttr: former, Attr: name,
		Ops: ops,
		Spelled: func(f *Form) Era {
			return EraOf(f.Attr(former) != nil && f.Attr(name) == nil, f.Attr(name) != nil)
		},
		Upgrade:   Infallible(func(f *Form) { f.Set(name, f.Take(former)) }),
		Downgrade: Infallible(func(f *Form) { f.Set(former, f.Take(name)) }),
	}
}

// Conversion turns one spelling of an attribute into another. It returns nil for any other attribute.
type Conversion func(*ir.Attr) *ir.Attr

// AttrRespelled is a new way to write the value of an attribute.
func AttrRespelled(name string, up, down Conversion, ops ...string) Change {
	return Change{
		Ops: ops,
		Spelled: func(f *Form) Era {
			a := f.Attr(name)
			return EraOf(a != nil && up(a) != nil, a != nil && down(a) != nil)
		},
		Upgrade:   Infallible(func(f *Form) { f.Set(name, up(f.Attr(name))) }),
		Downgrade: Infallible(func(f *Form) { f.Set(name, down(f.Attr(name))) }),
	}
}

// AddedTo is the arrival of operations in one dialect.
func AddedTo(dialect, names string) Change {
	ops := strings.Fields(names)
	for i, name := range ops {
		ops[i] = dialect + "." + name
	}
	return Added(ops...)
}
