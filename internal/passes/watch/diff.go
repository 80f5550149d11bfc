package watch

import (
	"fmt"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tosa-opt/internal/hextext"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/textdiff"
)

// shownDigits is how much of a constant's hex a diff shows, in front of a checksum of it all.
const shownDigits = 32

// valueSyntax also matches strings, so that a % inside one is not taken for a value.
var valueSyntax = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(?:[^"\\]|\\.)*"|%[\w$.-]+`) })

// Diff returns an observer that writes what each pass changes to standard output, as a unified diff.
func Diff(options printer.Options) passes.Observer {
	options.LocalScope = true // or a new alias would renumber the others
	return func(pass *passes.Instance, op *ir.Op, ctx *passes.Context) func() error {
		before := linesOf(op, options)
		return func() error {
			aligned := textdiff.Align(before, linesOf(op, options), withoutValues)
			if hunks := textdiff.Unified(splitChangedUses(aligned)); hunks != "" {
				subject := "module"
				if name := op.SymbolName(); name != "" {
					subject = ir.Symbol(name).String()
				}
				fmt.Fprintf(&ctx.Stdout, "--- %[1]s before %[2]s\n+++ %[1]s after %[2]s\n%[3]s", subject, pass.Pass.Name, hunks)
			}
			return nil
		}
	}
}

func linesOf(op *ir.Op, options printer.Options) []string {
	lines := strings.Split(strings.TrimSuffix(printer.String(op, options), "\n"), "\n")
	for i, line := range lines {
		if head, rest, ok := strings.Cut(line, `dense<"0x`); ok {
			if digits := rest[:hextext.UpperLen(rest)]; len(digits) > 2*shownDigits {
				checksum := crc32.ChecksumIEEE(hextext.BytesOf(digits))
				lines[i] = fmt.Sprintf(`%sdense<"0x%s... crc32 %08X%s`, head, digits[:shownDigits], checksum, rest[len(digits):])
			}
		}
	}
	return lines
}

func withoutValues(line string) string {
	return valueSyntax().ReplaceAllStringFunc(line, func(token string) string {
		if token[0] == '%' {
			return "%"
		}
		return token
	})
}

// valuesIn returns the values that a line defines, and those that it uses.
func valuesIn(line string) (defined, used []string) {
	trimmed, resultsEnd := strings.TrimSpace(line), 0
	if strings.HasPrefix(trimmed, "%") {
		resultsEnd = strings.Index(trimmed, " = ")
	}
	for _, at := range valueSyntax().FindAllStringIndex(trimmed, -1) {
		switch name, rest := trimmed[at[0]:at[1]], trimmed[at[1]:]; {
		case name[0] != '%':
		case at[0] < resultsEnd || strings.HasPrefix(rest, ": ") || strings.HasPrefix(rest, " = "):
			defined = append(defined, name)
		default:
			used = append(used, name)
		}
	}
	return defined, used
}

// splitChangedUses follows each value from its old name to its new one, and marks as changed
// the lines that were aligned, but that now use another value.
func splitChangedUses(aligned []textdiff.Line) []textdiff.Line {
	var lines []textdiff.Line
	renamed := map[string]string{}
	for _, line := range aligned {
		oldDefined, oldUsed := valuesIn(line.Old)
		newDefined, newUsed := valuesIn(line.New)
		sameUses := slices.EqualFunc(oldUsed, newUsed, func(was, is string) bool {
			// The name of a value that was replaced may well have passed to its replacement.
			return renamed[was] == is || renamed[was] == "" && was == is
		})
		if line.Change == textdiff.Kept && !sameUses && line.Old != line.New {
			lines = append(lines, textdiff.Line{Change: textdiff.Removed, Old: line.Old}, textdiff.Line{Change: textdiff.Added, New: line.New})
		} else {
			lines = append(lines, line)
		}
		for i, name := range oldDefined {
			renamed[name] = ""
			if i < len(newDefined) {
				renamed[name] = newDefined[i]
			}
		}
	}
	return lines
}
