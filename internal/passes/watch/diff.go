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
			lines := splitChangedUses(textdiff.Align(linesOf(before.Bytes()),
				linesOf(after.Bytes()), appendWithoutValues))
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

// cutValue cuts a printed line around the first name of a value, which is empty if it has none.
// A % in a string is no value; the printer writes a quote in a string as \22.
func cutValue(line string) (before, name, after string) {
	for start := 0; ; {
		at := strings.IndexByte(line[start:], '%')
		if at < 0 {
			return line, "", ""
		}
		at += start
		end := at + 1
		for end < len(line) && isInName(line[end]) {
			end++
		}
		if end > at+1 && strings.Count(line[:at], `"`)%2 == 0 {
			return line[:at], line[at:end], line[end:]
		}
		start = end
	}
}

func isInName(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' ||
		c == '_' || c == '$' || c == '.' || c == '-'
}

func appendWithoutValues(key []byte, line string) []byte {
	for line != "" {
		before, _, after := cutValue(line)
		key, line = append(append(key, before...), '%'), after
	}
	return key
}

// lineValues holds the values that a line defines, and those that it uses.
type lineValues struct{ defined, used []string }

func (v *lineValues) read(line string) {
	v.defined, v.used, line = v.defined[:0], v.used[:0], strings.TrimSpace(line)
	inResults := strings.HasPrefix(line, "%")
	for before, name, rest := cutValue(line); name != ""; before, name, rest = cutValue(rest) {
		inResults = inResults && !strings.Contains(before, " = ")
		if inResults || strings.HasPrefix(rest, ": ") || strings.HasPrefix(rest, " = ") {
			v.defined = append(v.defined, name)
		} else {
			v.used = append(v.used, name)
		}
	}
}

// splitChangedUses follows each value from its old name to its new one, and marks as changed
// the lines that were aligned, but that now use another value.
func splitChangedUses(aligned []textdiff.Line) []textdiff.Line {
	lines := make([]textdiff.Line, 0, 2*len(aligned))
	renamed := map[string]string{}
	isSame := func(was, is string) bool {
		// The name of a value that was replaced may well have passed to its replacement.
		now := renamed[was]
		return now == is || now == "" && was == is
	}
	var older, newer lineValues
	for _, line := range aligned {
		if line.Change == textdiff.Added {
			lines = append(lines, line)
			continue
		}
		older.read(line.Old)
		newer.read(line.New)
		if line.Change == textdiff.Kept && line.Old != line.New && !slices.EqualFunc(older.used, newer.used, isSame) {
			lines = append(lines, textdiff.Line{Change: textdiff.Removed, Old: line.Old},
				textdiff.Line{Change: textdiff.Added, New: line.New})
		} else {
			lines = append(lines, line)
		}
		for i, name := range older.defined {
			if i < len(newer.defined) {
				renamed[name] = newer.defined[i]
			} else {
				delete(renamed, name)
			}
		}
	}
	return lines
}
