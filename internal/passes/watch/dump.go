// Package watch shows what passes do: the IR around them, their changes, their times and their statistics.
package watch

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/printer"
)

// Selection names passes.
type Selection struct {
	All   bool
	Names []string
}

func (s Selection) isEmpty() bool { return !s.All && s.Names == nil }

func (s Selection) has(pass *passes.Pass) bool {
	return s.All || slices.ContainsFunc(s.Names, func(name string) bool {
		return name == pass.Name || slices.Contains(pass.Aliases, name)
	})
}

// Dumps prints the IR around chosen passes, on standard error.
type Dumps struct {
	Before, After Selection
	// OnlyChanges and OnlyFailures leave out the dumps after other passes. Alone, each selects all passes.
	OnlyChanges, OnlyFailures bool
	// ModuleScope prints the whole module, and not only what the pass runs on.
	ModuleScope bool
	Print       printer.Options
}

// AddTo makes a manager print the dumps, if any pass is chosen.
func (d Dumps) AddTo(m *passes.Manager) {
	if d.After.isEmpty() {
		d.After.All = d.OnlyChanges || d.OnlyFailures
	}
	if !d.Before.isEmpty() || !d.After.isEmpty() {
		m.Observers, m.OnFailure = append(m.Observers, d.observe), d.observeFailure
		m.Sequential = m.Sequential || d.ModuleScope
	}
}

func (d Dumps) observe(pass *passes.Instance, op *ir.Op, ctx *passes.Context) func() error {
	wantsAfter, before := d.After.has(pass.Pass) && !d.OnlyFailures, ""
	if d.Before.has(pass.Pass) || wantsAfter && d.OnlyChanges {
		before = d.text(op)
	}
	if d.Before.has(pass.Pass) {
		d.dump(ctx, "Before %s", pass, op, before)
	}
	return func() error {
		if !wantsAfter {
			return nil
		}
		if after := d.text(op); !d.OnlyChanges || after != before {
			d.dump(ctx, "After %s", pass, op, after)
		}
		return nil
	}
}

func (d Dumps) observeFailure(pass *passes.Instance, op *ir.Op, ctx *passes.Context, isValid bool) {
	if d.After.has(pass.Pass) {
		// Another function of the module may have failed before this one.
		d.Print.Generic = d.Print.Generic || !isValid || d.ModuleScope && op.Parent() != nil
		d.dump(ctx, "After %s Failed", pass, op, d.text(op))
	}
}

func (d Dumps) text(op *ir.Op) string {
	for d.ModuleScope && op.Parent() != nil {
		op = op.Parent()
	}
	d.Print.LocalScope = d.Print.LocalScope || op.Parent() != nil
	return printer.String(op, d.Print)
}

// dump writes text under a heading, whose format has a place for the name of the pass.
func (d Dumps) dump(ctx *passes.Context, when string, pass *passes.Instance, op *ir.Op, text string) {
	heading := fmt.Sprintf(when+" (%s)", className(pass.Pass), pass.Pass.Name)
	if d.ModuleScope {
		heading += " (" + passes.Describe(op) + ")"
	}
	fmt.Fprintf(&ctx.Stderr, "// -----// IR Dump %s //----- //\n%s\n", heading, text)
}

// className returns the name that heads the dumps of a pass.
func className(pass *passes.Pass) string {
	var camel string
	for word := range strings.FieldsFuncSeq(pass.Name, func(c rune) bool { return c == '-' }) {
		camel += strings.ToUpper(word[:1]) + word[1:]
	}
	return cmp.Or(pass.Class, camel)
}
