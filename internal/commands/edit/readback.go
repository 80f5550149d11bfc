package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tosa-opt/internal/commands/inplace"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/lex"
)

// requireFaithful fails unless the result has the IR of the wanted document, and the comments of the original.
func requireFaithful(original, wanted, result *document) error {
	isSameText := func(a, b lex.Token) bool { return a.Text == b.Text }
	if !slices.EqualFunc(lex.Comments(original.Text()), lex.Comments(result.Text()), isSameText) {
		return errors.New("a comment would be lost or moved")
	}
	want, got := wanted.canonical(), result.canonical()
	for i := range min(len(want), len(got)) {
		if want[i] != got[i] {
			return fmt.Errorf("`%.200s` would become `%.200s`", want[i], got[i])
		}
	}
	return nil
}

// canonical returns lines that depend on the IR alone, the last of which marks the end.
// They have no comments and no layout, which the text of an opaque operation would bring along.
func (d *document) canonical() []string {
	if d.module.Trailer().ImplicitModule {
		d.module.Loc.Attr = nil
	}
	for op := range d.module.Nested() {
		if op.Has(ir.Terminator) && op.NumOperands() == 0 {
			op.Loc.Attr = nil // a custom form may leave such an operation out, and its location with it
		}
		for i, slot := range op.Def.Attrs {
			if op.HasAttr(i) && op.Attr(i) == slot.Default {
				op.SetAttr(i, nil) // it also leaves out a default, which the original may spell
			}
		}
	}
	text := printer.String(d.module, printer.Options{Generic: true, GivenLocations: true})
	return append(bareLines(text), "(the end)")
}

// bareLines returns those of a text that have code, without their comments and the space around them.
func bareLines(text string) (lines []string) {
	for line := range strings.FieldsFuncSeq(withoutComments(text), func(c rune) bool {
		return c == '\n' || c == '\r'
	}) {
		code := strings.Trim(line, lex.Blanks)
		if code != "" {
			lines = append(lines, code)
		}
	}
	return lines
}

// reaim returns the text of the result, with each expected-* comment pointing at the heir of its operation,
// or of its block argument.
func reaim(p *pairing, result *document) (string, error) {
	expectations := diag.Expectations(p.original.Part)
	if len(expectations) == 0 {
		return result.Text(), nil
	}
	newPositions := map[diag.Pos]diag.Pos{}
	inStep(p.wanted.module, result.module, func(wanted, written *ir.Op) {
		if old := p.ops[wanted]; old != nil && p.original.isWritten(old) && result.isWritten(written) {
			newPositions[old.Loc.Pos] = written.Loc.Pos
		}
		argumentsInStep(wanted, written, func(wanted, written *ir.Value) {
			if old := p.args[wanted]; old != nil && written.Loc().Pos != diag.NoPos {
				newPositions[old.Loc().Pos] = written.Loc().Pos
			}
		})
	})
	newLines := map[int]int{} // zero for a line whose operations and arguments are all gone
	for _, old := range p.original.diagnosticPositions() {
		line, _ := p.original.Source.LineColumn(old)
		if pos, lives := newPositions[old]; lives && newLines[line] == 0 {
			newLines[line], _ = result.Source.LineColumn(pos)
		} else if _, known := newLines[line]; !known {
			newLines[line] = 0
		}
	}
	for _, e := range expectations {
		if line, hadCode := newLines[e.Line]; hadCode && line == 0 {
			return "", errIntended
		}
	}
	return inplace.Reaim(p.original.Part, result.Part, func(line int) int { return newLines[line] }), nil
}

// diagnosticPositions returns where a pass can report something: at an operation, or at a block argument.
func (d *document) diagnosticPositions() (positions []diag.Pos) {
	for op := range d.spans {
		positions = append(positions, op.Loc.Pos)
	}
	for value := range d.names {
		if value.Op() == nil {
			positions = append(positions, value.Loc().Pos)
		}
	}
	slices.Sort(positions)
	return positions
}
