package runner

import (
	"fmt"
	"io"
	"slices"
	"time"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// call runs a function. If that takes long, and nothing else watches it, a terminal shows how far it is.
func (s *Session) call(machine *interp.Machine, f interp.Function, args []*interp.Tensor) ([]*interp.Tensor, error) {
	if s.ShowProgress && machine.OnResults == nil {
		p := progress{terminal: s.Stderr, function: f, due: time.Now().Add(time.Second)}
		machine.OnResults = p.advance
		defer p.erase()
	}
	return machine.Call(f.Op, args)
}

// progress is one line that is written over and over.
type progress struct {
	terminal    io.Writer
	function    interp.Function
	done, total int // operations in the function's first block; total is 0 until the line is shown
	due         time.Time
}

const clearLine = "\r\x1b[K"

func (p *progress) advance(op *ir.Op, _ []*interp.Tensor) {
	if op.Block() == p.function.Body() {
		p.done++
	}
	if now := time.Now(); now.After(p.due) {
		p.due, p.total = now.Add(time.Second/10), len(slices.Collect(p.function.Body().Ops()))
		fmt.Fprintf(p.terminal, "%srunning %s: %d of %d operations", clearLine, p.function.Path, p.done, p.total)
	}
}

func (p *progress) erase() {
	if p.total > 0 {
		fmt.Fprint(p.terminal, clearLine)
	}
}

// tracer returns a function that prints a line for each result, but for those of the bodies that compute one element.
func tracer(w io.Writer, source *diag.Source) func(*ir.Op, []*interp.Tensor) {
	return func(op *ir.Op, results []*interp.Tensor) {
		for outer := op.Parent(); outer != nil; outer = outer.Parent() {
			if outer.Def.Dialect == "linalg" || outer.Def.Dialect == "tensor" {
				return
			}
		}
		line, column := source.LineColumn(op.Loc.Pos)
		for i, t := range results {
			fmt.Fprintf(w, "%s:%d:%d: %s -> %s %s\n", source.Name, line, column, op.Name(), t.TypeLike(op.Result(i).Type()), summary(t))
		}
	}
}

func summary(t *interp.Tensor) string {
	least, greatest, nans := t.Elem.Highest(), t.Elem.Lowest(), 0
	for i := range t.Len() {
		element := t.At(i)
		if t.Elem.Order(element, element) == scalar.Unordered {
			nans++
			continue
		}
		least, _ = scalar.Minimum(scalar.Same(t.Elem), least, element, 0)
		greatest, _ = scalar.Maximum(scalar.Same(t.Elem), greatest, element, 0)
	}
	if nans == t.Len() {
		return fmt.Sprintf("min=none max=none nan=%d", nans)
	}
	return fmt.Sprintf("min=%s max=%s nan=%d", t.Elem.Readable(least), t.Elem.Readable(greatest), nans)
}
