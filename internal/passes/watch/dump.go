// Package watch shows what passes do: the IR around them, their changes, and their times.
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
	return s.All || slices.ContainsFunc(s.Names, func(name string) bool { return name == pass.Name || slices.Contains(pass.Aliases, name) })
}

// Dumps prints the IR around chosen passes, on standard error.
type Dumps struct {
	Before, After Selection
	// OnlyChanges leaves out the dump after a pass that changed nothing. Alone, it selects all passes.
	OnlyChanges bool
	// ModuleScope prints the whole module, which needs passes.Manager.Sequential.
	ModuleScope bool
	Print       printer.Options
}

// IsWanted reports whether any pass is chosen.
func (d Dumps) IsWanted() bool { return !d.Before.isEmpty() || !d.After.isEmpty() || d.OnlyChanges }

// Observe is a passes.Observer.
func (d Dumps) Observe(pass *passes.Instance, op *ir.Op, ctx *passes.Context) func() error {
	shown, options := op, d.Print
	for d.ModuleScope && shown.Parent() != nil {
		shown = shown.Parent()
	}
	options.LocalScope = options.LocalScope || shown.Parent() != nil
	dump := func(when, text string) {
		fmt.Fprintf(&ctx.Stderr, "// -----// IR Dump %s %s (%s) //----- //\n%s\n", when, className(pass.Pass), pass.Pass.Name, text)
	}
	wantsAfter, before := d.After.has(pass.Pass) || d.After.isEmpty() && d.OnlyChanges, ""
	if d.Before.has(pass.Pass) || wantsAfter && d.OnlyChanges {
		before = printer.String(shown, options)
	}
	if d.Before.has(pass.Pass) {
		dump("Before", before)
	}
	return func() error {
		if !wantsAfter {
			return nil
		}
		if after := printer.String(shown, options); !d.OnlyChanges || after != before {
			dump("After", after)
		}
		return nil
	}
}

// className returns the name under which mlir-opt heads the dumps of a pass.
func className(pass *passes.Pass) string {
	var camel string
	for word := range strings.SplitSeq(pass.Name, "-") {
		camel += strings.ToUpper(word[:1]) + word[1:]
	}
	irregular := map[string]string{"canonicalize": "Canonicalizer", "cse": "CSE", "symbol-dce": "SymbolDCE", "inline": "Inliner"}
	return cmp.Or(irregular[pass.Name], camel)
}
