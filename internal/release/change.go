package release

import (
	"errors"
	"fmt"

	"tosa-opt/internal/ir"
)

// era is the side of a change that the spelling of an operation belongs to.
type era uint8

const (
	either era = iota // the change does not show
	older
	newer
)

// eraOf returns the era of the first condition that holds.
func eraOf(isOlder, isNewer bool) era {
	switch {
	case isOlder:
		return older
	case isNewer:
		return newer
	default:
		return either
	}
}

// change is one difference between a release and the one before it.
type change struct {
	since Release
	// ops names the operations as they were called at the time. "tosa.*" is a whole dialect.
	ops     []string
	spelled func(*form) era
	// upgrade is given an older form, and downgrade a newer one. If one returns
	// a reason why the other side has no equal, it has changed nothing.
	upgrade, downgrade func(*form) error

	// formerName is a name that the release gave up for ops[0].
	formerName string
	// formerSyntax, if set, is the custom form that went with formerName.
	formerSyntax *ir.Syntax

	// optional: later releases still read the older spelling, which so tells nothing.
	optional bool
	// genericOnly: custom forms do not show the change.
	genericOnly bool

	order int // its place in history
}

// eraOf returns the side of c that f is on.
func (c *change) eraOf(f *form) era {
	if c.genericOnly && f.spelling&ir.GenericForm == 0 {
		return either
	}
	return c.spelled(f)
}

// in returns changes as those of one release.
func in(since Release, changes ...change) []change {
	for i := range changes {
		changes[i].since = since
	}
	return changes
}

// inGenericForm marks a change that custom forms do not show.
func inGenericForm(c change) change {
	c.genericOnly = true
	return c
}

// infallible adapts an edit that always works.
func infallible(edit func(*form)) func(*form) error {
	return func(f *form) error {
		edit(f)
		return nil
	}
}

func refuse(reason string) func(*form) error {
	return func(*form) error { return errors.New(reason) }
}

// added is the arrival of operations.
func added(ops ...string) change {
	return change{ops: ops, spelled: func(*form) era { return newer }, downgrade: refuse("the operation does not exist there")}
}

// renamed is a new name for an operation. A name written without its dialect says nothing of the dialect.
func renamed(former, name string) change {
	return change{
		ops: []string{name}, formerName: former,
		spelled:   func(f *form) era { return eraOf(f.name == former, f.spelling&ir.BareName == 0) },
		upgrade:   infallible(func(f *form) { f.name = name }),
		downgrade: infallible(func(f *form) { f.name = former }),
	}
}

// reworded is a new custom form for an operation, which had the given name then.
func reworded(op string, former *rewording) change {
	return change{
		ops:       []string{op},
		spelled:   func(f *form) era { return eraOf(f.spelling&ir.FormerSyntax != 0, f.spelling&ir.CustomForm != 0) },
		upgrade:   infallible(func(*form) {}),
		downgrade: infallible(func(f *form) { f.syntax = &former.syntax }),
	}
}

// attrAdded is the arrival of an attribute, whose default is how the operations behaved before.
func attrAdded(name string, ops ...string) change {
	return change{
		ops:       ops,
		spelled:   func(f *form) era { return eraOf(false, f.attr(name) != nil) },
		downgrade: func(f *form) error { return lacks(name, f.attr(name)) },
	}
}

func lacks(name string, value *ir.Attr) error {
	return fmt.Errorf("there is no way to say %s = %s", name, value)
}

// attrRequired is the arrival of an attribute that must be given. Before, it was implied.
func attrRequired(name string, implied func(*form) *ir.Attr, ops ...string) change {
	return change{
		ops:     ops,
		spelled: func(f *form) era { return eraOf(f.attr(name) == nil, true) },
		upgrade: infallible(func(f *form) { f.set(name, implied(f)) }),
		downgrade: func(f *form) error {
			if f.attr(name) != implied(f) {
				return fmt.Errorf("%w, only %s", lacks(name, f.attr(name)), implied(f))
			}
			f.take(name)
			return nil
		},
	}
}

// attrRenamed is a new name for an attribute.
func attrRenamed(former, name string, ops ...string) change {
	return change{
		ops:       ops,
		spelled:   func(f *form) era { return eraOf(f.attr(former) != nil && f.attr(name) == nil, f.attr(name) != nil) },
		upgrade:   infallible(func(f *form) { f.set(name, f.take(former)) }),
		downgrade: infallible(func(f *form) { f.set(former, f.take(name)) }),
	}
}

// conversion turns one spelling of an attribute into another. It returns nil for any other attribute.
type conversion func(*ir.Attr) *ir.Attr

// attrRespelled is a new way to write the value of an attribute.
func attrRespelled(name string, up, down conversion, ops ...string) change {
	return change{
		ops: ops,
		spelled: func(f *form) era {
			a := f.attr(name)
			return eraOf(a != nil && up(a) != nil, a != nil && down(a) != nil)
		},
		upgrade:   infallible(func(f *form) { f.set(name, up(f.attr(name))) }),
		downgrade: infallible(func(f *form) { f.set(name, down(f.attr(name))) }),
	}
}
