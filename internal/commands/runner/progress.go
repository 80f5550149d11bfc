package runner

import (
	"fmt"
	"io"
	"slices"
	"time"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

// call runs a function. If that takes long, and nothing else watches it, a terminal shows how far it is.
func (s *Session) call(machine *interp.Machine, f interp.Function, args []*interp.Tensor) ([]*interp.Tensor, error) {
	if s.ShowProgress && machine.OnResults == nil {
		p := progress{terminal: s.Stderr, function: f, due: time.Now().Add(time.Second)}
		machine.OnResults = p.advance
		defer p.erase()
	}
	done, err := machine.Invoke(f, interp.Request{Args: args})
	return done.Results, err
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
