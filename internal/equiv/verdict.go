package equiv

import (
	"fmt"
	"math"

	"tosa-opt/internal/codec/npy"
	"tosa-opt/internal/equiv/rounding"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/trace"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

// Outcome is what testing a function has shown.
type Outcome uint8

// The outcomes.
const (
	Same Outcome = iota
	Different
	NotCompared
)

// Verdict is the result of testing one function.
type Verdict struct {
	Function interp.Function // the original
	Outcome  Outcome
	// Compared counts the inputs on which a difference could have shown, and Skipped the others.
	Compared, Skipped int
	// Caveats say what a verdict of Same does not cover.
	Caveats []string
	// Reason says what differs, or why nothing was compared.
	Reason string
	// Inputs are the arguments that show a difference, and Divergence is where it starts, or nil.
	Inputs     []*interp.Tensor
	Divergence *trace.Divergence
	// InOriginal and InChanged are the errors that ended a run, if the reason is one.
	InOriginal, InChanged *interp.Fault

	saved []string // says for each input where it has gone, or why not
}

func (v *Verdict) save(path string) {
	folder := npy.Folder{Path: path}
	for i, input := range v.Inputs {
		file, err := folder.Save(fmt.Sprint(v.Function.SymbolName(), ".", i), input)
		if err != nil {
			v.saved = append(v.saved, fmt.Sprintf("input #%d cannot be saved: %v", i, err))
			return
		}
		v.saved = append(v.saved, fmt.Sprintf("input #%d is saved as %s", i, file))
	}
}

// Diagnostic describes a verdict other than Same, in the original program.
// The words `where` follow the function's name.
func (v Verdict) Diagnostic(where string) *diag.Diagnostic {
	verb := map[Outcome]string{Different: "differs", NotCompared: "was not compared"}[v.Outcome]
	d := v.Function.Failf("%s %s %s: %s", v.Function.Path, verb, where, v.Reason)
	for i, input := range v.Inputs {
		d = d.Notef(diag.NoPos, "input #%d is %s", i, spell(input, v.Function.Signature().Inputs()[i]))
	}
	for _, text := range v.saved {
		d = d.Notef(diag.NoPos, "%s", text)
	}
	return withFault(d, v.InOriginal)
}

// withFault adds an error, which may be nil, and the advice that comes with it as notes.
func withFault(d *diag.Diagnostic, failure *interp.Fault) *diag.Diagnostic {
	if failure != nil {
		d = d.Notef(failure.Pos, "%s", failure.Message)
		for _, advice := range failure.Notes {
			d = d.Notef(diag.NoPos, "%s", advice.Message)
		}
	}
	return d
}

// spell writes a small argument in full, and only the type of a large one.
func spell(arg *interp.Tensor, t *ir.Type) string {
	const mostElements = 64
	if arg.Len() > mostElements {
		return "dense<...> : " + arg.TypeLike(t).String()
	}
	return arg.Literal(t)
}

// Blame returns a note at one of the two operations of the Divergence.
func (v Verdict) Blame(op *ir.Op) *diag.Diagnostic {
	text := "the first operation whose result differs is " + describe(op)
	if op.Has(ir.Terminator) {
		text = "the values before " + describe(op) + " agree, but it returns another one"
	}
	if d := v.Divergence; d.Actual != nil {
		text += ": " + measure(d.Actual, d.Expected)
	}
	return noteAt(op, text)
}

// Counterpart returns the note at the original's operation that follows a Blame of the changed one.
func (v Verdict) Counterpart() *diag.Diagnostic {
	return noteAt(v.Divergence.Original, "in the original, the difference starts at "+describe(v.Divergence.Original))
}

func noteAt(op *ir.Op, text string) *diag.Diagnostic {
	return &diag.Diagnostic{Severity: diag.Note, Pos: op.Loc.Pos, Message: text, Advisory: true}
}

// describe names an operation, and the layer that its `loc` gives.
func describe(op *ir.Op) string {
	if layer := trace.LayerName(op); layer != "" {
		return fmt.Sprintf("'%s' of layer %q", op.Name(), diag.ShortName(layer))
	}
	return fmt.Sprintf("'%s'", op.Name())
}

// measure says how large the error in a tensor is.
func measure(actual, expected *interp.Tensor) string {
	if actual.Elem.Format != expected.Elem.Format || actual.Elem.Width != expected.Elem.Width {
		actual = actual.Converted(expected.Elem)
	}
	d := interp.Compare(actual.As(expected.Elem), expected, interp.Tolerance{})
	switch {
	case d == nil:
		return "its numbers are the same, in another type or with other signs of zero"
	case d.Count == 0:
		return d.String()
	}
	worst, greatest := 0, 0.0
	for i := range expected.Len() {
		if distance := rounding.Distance(d.Actual, expected, i); distance > greatest {
			worst, greatest = i, distance
		}
	}
	var size string
	switch {
	case !expected.Elem.IsFloat() && expected.Elem.Width > 1:
		size = fmt.Sprintf(", by up to %.0f", greatest)
	case expected.Elem.IsFloat() && !math.IsInf(greatest, 0):
		size = fmt.Sprintf(", by up to %.3g", greatest)
	}
	return fmt.Sprintf("%d of %d elements differ%s: %s is %s, expected %s",
		d.Count, expected.Len(), size, expected.Position(worst), d.Actual.Readable(worst), expected.Readable(worst))
}
