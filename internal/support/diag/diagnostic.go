package diag

import (
	"errors"
	"fmt"
)

// Severity says how serious a diagnostic is.
type Severity uint8

// The severities, as MLIR names them.
const (
	Error Severity = iota
	Warning
	Remark
	Note
)

var severityNames = [...]string{Error: "error", Warning: "warning", Remark: "remark", Note: "note"}

func (s Severity) String() string { return severityNames[s] }

// Diagnostic is a message about a place in the source. It is an error value,
// so that it travels through ordinary returns and errors.Join.
type Diagnostic struct {
	Severity Severity
	Pos      Pos
	Message  string
	Notes    []*Diagnostic
	// Advisory marks a message that mlir-opt does not give. Tests written for
	// mlir-opt cannot expect it, so --verify-diagnostics does not ask them to.
	Advisory bool
	// Kind tells the errors apart that a caller may recover from.
	Kind Kind
	// Subject is the name of the operation that the message is about, if any.
	Subject string
}

// Kind is a class of errors. No code looks at the words of a message.
type Kind uint8

// The kinds of error.
const (
	OtherKind Kind = iota
	// UnexpectedToken says that a text does not have the form that it was read in.
	UnexpectedToken
	// MissingFeature says that the target lacks something, which many operations may need alike.
	MissingFeature
)

// OfKind gives d a kind, and returns it.
func (d *Diagnostic) OfKind(kind Kind) *Diagnostic {
	d.Kind = kind
	return d
}

// Errorf returns an error at pos.
func Errorf(pos Pos, format string, args ...any) *Diagnostic {
	return &Diagnostic{Severity: Error, Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// Advicef returns an advisory warning at pos.
func Advicef(pos Pos, format string, args ...any) *Diagnostic {
	return &Diagnostic{Severity: Warning, Pos: pos, Message: fmt.Sprintf(format, args...), Advisory: true}
}

// Notef adds a reason or a piece of advice, and returns d. With NoPos, the note
// is shown at the place of d, without repeating its source line.
func (d *Diagnostic) Notef(pos Pos, format string, args ...any) *Diagnostic {
	d.Notes = append(d.Notes, &Diagnostic{
		Severity: Note, Pos: pos, Message: fmt.Sprintf(format, args...), Advisory: true,
	})
	return d
}

func (d *Diagnostic) Error() string { return d.Message }

// List returns the diagnostics in err, which may be a tree of joined errors.
// Any other error becomes a diagnostic without a place.
func List(err error) []*Diagnostic {
	if err == nil {
		return nil
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var all []*Diagnostic
		for _, member := range joined.Unwrap() {
			all = append(all, List(member)...)
		}
		return all
	}
	if d, ok := errors.AsType[*Diagnostic](err); ok {
		return []*Diagnostic{d}
	}
	return []*Diagnostic{{Severity: Error, Message: err.Error()}}
}
