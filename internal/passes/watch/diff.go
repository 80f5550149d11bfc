package watch

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/support/textdiff"
)

// Diff returns an observer that writes what each pass changes to standard output, as a unified diff.
func Diff(options printer.Options) passes.Observer {
	options.LocalScope = true // or a new alias would renumber the others
	options.Abridge = (&abridger{known: map[*ir.Attr]string{}}).digitsOf
	return func(pass *passes.Instance, op *ir.Op, ctx *passes.Context) func() error {
		before := snapshot(op, options)
		return func() error {
			after := snapshot(op, options)
			defer idleBuffers.Put(before)
			defer idleBuffers.Put(after)
			if bytes.Equal(before.Bytes(), after.Bytes()) {
				return nil
			}
			lines := textdiff.Align(linesOf(before.Bytes()), linesOf(after.Bytes()), textdiff.AppendWithoutValues)
			lines = textdiff.SplitChangedUses(lines, false)
			if slices.ContainsFunc(lines, textdiff.Line.IsChanged) {
				subject := "module"
				if name := op.SymbolName(); name != "" {
					subject = ir.Symbol(name).String()
				}
				fmt.Fprintf(&ctx.Stdout, "--- %[1]s before %[2]s\n+++ %[1]s after %[2]s\n", subject, pass.Pass.Name)
				textdiff.WriteUnified(&ctx.Stdout, lines)
			}
			return nil
		}
	}
}

// idleBuffers spare each pass the fresh pages for two copies of the module, which cost more than printing them.
var idleBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func snapshot(op *ir.Op, options printer.Options) *bytes.Buffer {
	text := idleBuffers.Get().(*bytes.Buffer)
	text.Reset()
	_ = printer.Print(text, op, options) // a bytes.Buffer cannot fail
	return text
}

// linesOf returns views of the text, which hold until that changes.
func linesOf(text []byte) []string {
	lines := strings.Split(strings.TrimSuffix(unsafe.String(unsafe.SliceData(text), len(text)), "\n"), "\n")
	for i, line := range lines {
		lines[i] = abridgeText(line)
	}
	return lines
}
