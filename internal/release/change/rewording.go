package change

import (
	"slices"
	"sync"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
)

// Rewording is a custom form that an operation had before its current one.
type Rewording struct {
	Def    *ir.OpDef
	Syntax ir.Syntax
	// Marks tells from the text after the name that it is in this form.
	Marks func(ahead string) bool
	Form  func() ir.Form
}

// RewordingOf returns the rewording from a former syntax, which marks recognises.
func RewordingOf(def *ir.OpDef, former ir.Syntax, marks func(ahead string) bool) *Rewording {
	return &Rewording{def, former, marks, sync.OnceValue(func() ir.Form { return former.Bind(def) })}
}

// EndsWithout returns the Marks of a form whose types are not followed by the token that the current form has there.
func EndsWithout(token string) func(ahead string) bool {
	return func(ahead string) bool { return parser.TypesEndWithout(ahead, token) }
}

// HasBefore returns the Marks of a form that has one of its own tokens before any of those of the current form.
func HasBefore(own, current []string) func(ahead string) bool {
	return func(ahead string) bool {
		return slices.Contains(own, parser.FirstOf(ahead, slices.Concat(own, current)...))
	}
}
