package interp

import (
	"fmt"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// FaultKind says whose fault it is that a run has no result.
type FaultKind uint8

// The kinds of error.
const (
	// Unpredictable means that the program has no defined result for these inputs.
	Unpredictable FaultKind = iota
	// Unsupported means that the interpreter cannot run the program.
	Unsupported
	// Exhausted means that the run reached one of its Limits.
	Exhausted
)

var faultWording = [...]string{
	Unpredictable: "is unpredictable", Unsupported: "cannot be run", Exhausted: "was stopped",
}

// Fault ends a run at an operation. Inside the interpreter it travels as a panic,
// so that the meaning of an operation reads like its definition; Machine.Call returns it.
type Fault struct {
	Kind FaultKind
	// Op is the operation that has no result.
	Op *ir.Op
	*diag.Diagnostic
}

func (f *Fault) Unwrap() error { return f.Diagnostic }

func newFault(kind FaultKind, op *ir.Op, reason string) *Fault {
	return &Fault{kind, op, op.Errorf("%s: %s", faultWording[kind], reason)}
}

// Undefinedf ends the run because the operation has no defined result.
func (s *Step) Undefinedf(format string, args ...any) {
	panic(newFault(Unpredictable, s.Op, fmt.Sprintf(format, args...)))
}

// Unsupportedf ends the run because the interpreter cannot compute the result.
func (s *Step) Unsupportedf(format string, args ...any) {
	panic(newFault(Unsupported, s.Op, fmt.Sprintf(format, args...)))
}

// Require ends the run as unpredictable unless a condition holds.
func (s *Step) Require(condition bool, otherwise string) {
	if !condition {
		panic(newFault(Unpredictable, s.Op, otherwise))
	}
}

// Tolerate reports that the operation has no defined result, and is given the one that all back ends agree on.
func (s *Step) Tolerate(reason string) {
	if s.machine.OnTolerated != nil {
		s.machine.OnTolerated(s.Op, reason)
	}
}

// RequireIndex returns an index, which must lie in a dimension of the given size.
func (s *Step) RequireIndex(index, size int) int {
	if index < 0 || index >= size {
		s.Undefinedf("index %d is out of range for size %d", index, size)
	}
	return index
}

// catch runs work, and returns the error that ends it, or nil.
func catch(work func()) (failure *Fault) {
	defer func() {
		raised := recover()
		failure, _ = raised.(*Fault)
		if failure == nil && raised != nil {
			panic(raised)
		}
	}()
	work()
	return nil
}
