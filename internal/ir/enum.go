package ir

import (
	"slices"
	"strings"
)

// Enum is a dialect's attribute with a fixed set of cases, written `#name<case>`.
type Enum struct {
	Name  string
	Cases []string
	// Kind is the constraint for an attribute slot that holds the enumeration.
	Kind *AttrConstraint
}

// NewEnum describes an enumeration; syntax.DefineEnum also has it read.
func NewEnum(name, summary string, cases []string) *Enum {
	e := &Enum{Name: name, Cases: cases}
	e.Kind = &AttrConstraint{Summary: summary, Name: name, Enum: e, Holds: func(a *Attr) bool { return a.Name() == name }}
	return e
}

// Case returns the attribute for one of the cases.
func (e *Enum) Case(name string) *Attr { return NewDialectAttr(e.Name, "<"+name+">", nil) }

// Read reads a case as a bare keyword.
func (e *Enum) Read(r Reader) *Attr {
	pos, word := r.Pos(), r.Keyword()
	if !slices.Contains(e.Cases, word) {
		r.Failf(pos, "expected %s to be one of: %s", e.Name, strings.Join(e.Cases, ", "))
	}
	return e.Case(word)
}
