package extract

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/commands/surgery"
	"tosa-opt/internal/interp/trace"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// finder finds operations by what users call them.
type finder struct {
	source *diag.Source
	ops    []*ir.Op // in the order of the text
}

func newFinder(root *ir.Op, source *diag.Source) finder {
	return finder{source, slices.DeleteFunc(slices.Collect(surgery.Written(root)), func(op *ir.Op) bool {
		return !surgery.Computes(op)
	})}
}

// find returns the operations of a layer. The name is tried as a whole name, as one of
// those that TensorFlow joins with semicolons when it fuses layers, and as a line.
func (f finder) find(name string) ([]*ir.Op, error) {
	line, err := strconv.Atoi(strings.TrimPrefix(name, ":"))
	isLine := err == nil
	for _, matches := range []func(*ir.Op) bool{
		func(op *ir.Op) bool { return slices.Contains(namesOf(op), name) },
		func(op *ir.Op) bool { return slices.Contains(partsOf(op), name) },
		func(op *ir.Op) bool { return isLine && slices.Contains(f.linesOf(op), line) },
	} {
		found := slices.DeleteFunc(slices.Clone(f.ops), func(op *ir.Op) bool { return !matches(op) })
		// Constants often bear the name of the first layer that used them, and stand far from it.
		if slices.ContainsFunc(found, func(op *ir.Op) bool { return !op.Has(ir.Constant) }) {
			found = slices.DeleteFunc(found, func(op *ir.Op) bool { return op.Has(ir.Constant) })
		}
		if len(found) > 0 {
			return found, nil
		}
	}
	return nil, f.notFound(name, isLine)
}

func (f finder) notFound(name string, isLine bool) error {
	var names []string
	for _, op := range f.ops {
		names = append(names, partsOf(op)...)
	}
	switch {
	case isLine && f.source.Describe != nil:
		return fmt.Errorf("no layer is named '%s', and a binary file has no lines: turn it into text, and give a line of that", name)
	case isLine:
		return fmt.Errorf("no layer begins on line %s", strings.TrimPrefix(name, ":"))
	case names == nil:
		return fmt.Errorf("no layer is named '%s': this model has no names, so give a line", name)
	default:
		advice := cmp.Or(diag.DidYouMean("", name, names), "; --mlir-print-debuginfo shows the names")
		return fmt.Errorf("no layer is named '%s'%s", name, advice)
	}
}

// linesOf returns the line on which op begins. In a binary file, those that its location remembers take its place.
func (f finder) linesOf(op *ir.Op) (lines []int) {
	if f.source.Describe == nil && op.Loc.Pos != diag.NoPos {
		line, _ := f.source.LineColumn(op.Loc.Pos)
		return []int{line}
	}
	for _, place := range trace.Places(op.Loc, ir.FileLineColLoc) {
		if numbers := place.Ints(); len(numbers) > 0 {
			lines = append(lines, int(numbers[0]))
		}
	}
	return lines
}

func namesOf(op *ir.Op) (names []string) {
	for _, place := range trace.Places(op.Loc, ir.NameLoc) {
		names = append(names, place.Str())
	}
	return names
}

func partsOf(op *ir.Op) (parts []string) {
	for _, name := range namesOf(op) {
		parts = append(parts, strings.Split(name, ";")...)
	}
	return parts
}
