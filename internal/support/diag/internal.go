package diag

import (
	"fmt"
	"runtime/debug"
	"strings"
	"sync/atomic"
)

// InternalError is a panic: an error of tosa-opt, not of its input.
type InternalError struct {
	*Diagnostic
	// Stack is for a report, never for the terminal.
	Stack string
}

func (e InternalError) Unwrap() error { return e.Diagnostic }

// CatchPanic turns a panic into an InternalError, when it is deferred. Where completes "internal error ...".
func CatchPanic(err *error, pos Pos, where func() string) {
	if cause := recover(); cause != nil {
		NoteCrash()
		message, innerStack, _ := strings.Cut(fmt.Sprint(cause), "\n")
		*err = InternalError{Errorf(pos, "internal error %s: %s", where(), message), innerStack + string(debug.Stack())}
	}
}

var crashed atomic.Bool

// NoteCrash records that a panic has been turned into an error.
func NoteCrash() { crashed.Store(true) }

// HasCrashed reports whether NoteCrash has been called.
func HasCrashed() bool { return crashed.Load() }
