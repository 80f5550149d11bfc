// Package passes says what a pass is, reads pipelines of them in MLIR's syntax,
// and runs those. The passes themselves are in the packages below this one and
// in internal/lowering; package catalog lists them all.
package passes

import (
	"bytes"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// The operations that passes are anchored on.
const (
	OnModule   = "builtin.module"
	OnFunction = "func.func"
	OnAny      = "any" // any isolated operation
)

// Pass is a transformation that a flag or a pipeline can name.
type Pass struct {
	Name    string
	Aliases []string
	Summary string
	Anchor  string
	// PerFunction says that running on a module is the same as running on each
	// function in it, which the manager then does in parallel.
	PerFunction bool
	// InterpretsTOSA says that the result depends on what TOSA's operators compute.
	InterpretsTOSA bool
	// Class is what mlir-opt calls the pass in dumps, if that is not its name in camel case.
	Class   string
	Options []Option

	// New prepares the pass once; the Run that it returns may then be called from several goroutines.
	New func(Options) (Run, error)
	// Expand, in place of New, gives the pipeline that the pass stands for, as it would be written inside a module's.
	Expand func(Options) string
}

// Run applies a pass to one operation of its anchor's kind. It may change nothing outside that operation.
type Run func(op *ir.Op, ctx *Context) error

// Plain is the New of a pass that has nothing to prepare.
func Plain(run Run) func(Options) (Run, error) {
	return func(Options) (Run, error) { return run, nil }
}

// Context collects what a pass has to say. Parallel work gets one each, and they are joined in source order.
type Context struct {
	// Source, if set, is the file that the positions of the module point into.
	Source *diag.Source
	// Diagnostics are those that do not stop the pass.
	Diagnostics []*diag.Diagnostic
	// Stdout comes before the printed module; Stderr before the diagnostics.
	Stdout, Stderr bytes.Buffer
	// TestsHaveEnded is set once another tool's pass has left IR that cannot be run.
	TestsHaveEnded bool
}

// Report adds a warning or a remark.
func (c *Context) Report(d *diag.Diagnostic) { c.Diagnostics = append(c.Diagnostics, d) }

func (c *Context) absorb(other *Context) {
	c.Diagnostics = append(c.Diagnostics, other.Diagnostics...)
	c.Stdout.Write(other.Stdout.Bytes())
	c.Stderr.Write(other.Stderr.Bytes())
}
