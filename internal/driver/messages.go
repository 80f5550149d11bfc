package driver

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/files"
)

// Messages says what becomes of the diagnostics of a job.
type Messages struct {
	// VerifyDiagnostics compares them with expected-* comments, and shows only the differences.
	// With OnlyExpected, one that no comment expects is no difference.
	VerifyDiagnostics, OnlyExpected bool
	// Hidden are the severities that are not shown.
	Hidden  []diag.Severity
	NoNotes bool
	// QuoteOperations adds a note with the text of the operation.
	QuoteOperations bool
}

// Report shows the diagnostics in err on the job's standard error, as the function Report does.
func (j *Job) Report(source *diag.Source, err error) error {
	return Report(j.Stderr, diag.Renderer{Source: source, Colored: j.Colored}, err)
}

// Report shows the diagnostics in err, and returns ErrReported if there were any.
// If an input has changed, it returns that error and shows none.
func Report(stderr io.Writer, renderer diag.Renderer, err error) error {
	if err == nil {
		return nil
	}
	if changed := files.CheckInputs(); changed != nil {
		return changed
	}
	for _, d := range diag.List(err) {
		fmt.Fprint(stderr, renderer.Render(d))
	}
	return ErrReported
}

// originsIn returns a function that tells where the operation at a position came from.
// The locations are listed now, since passes erase operations, and searched only for a message.
func originsIn(module *ir.Op) func(diag.Pos) diag.Origin {
	var locations []ir.Loc
	if !isImplicit(module) {
		locations = append(locations, module.Loc)
	}
	for op := range module.Nested() {
		locations = ir.Push(locations, op.Loc)
	}
	index := sync.OnceValue(func() map[diag.Pos]*ir.Attr {
		byPos := map[diag.Pos]*ir.Attr{}
		for _, loc := range locations {
			byPos[loc.Pos] = cmp.Or(loc.Attr, byPos[loc.Pos])
		}
		return byPos
	})
	return func(pos diag.Pos) diag.Origin {
		if place := index()[pos]; place != nil {
			return originOf(place)
		}
		return diag.Origin{}
	}
}

// isImplicit reports whether a codec has made the module, for a file that has none.
func isImplicit(module *ir.Op) bool {
	return module.Trailer() != nil && module.Trailer().ImplicitModule
}

// originOf puts a location in words. A place in a file is spelled so that an editor can follow it.
func originOf(place *ir.Attr) diag.Origin {
	var words []string
	members, separator := place.Members(), " and "
	switch quoted := strconv.Quote(place.Str()); place.Bits() {
	case ir.FileLineColLoc:
		numbers := append(slices.Clip(place.Ints()), 0) // a line may lack its column
		return diag.Origin{Text: fmt.Sprintf("%s:%d:%d", quoted[1:len(quoted)-1], numbers[0], numbers[1])}
	case ir.NameLoc:
		words, separator = []string{strconv.Quote(diag.ShortName(place.Str()))}, " at "
	case ir.CallSiteLoc:
		separator = ", called from "
	case ir.FusedLocWithMetadata:
		members = members[:len(members)-1]
	}
	fileless := true
	for _, member := range members {
		if inner := originOf(member); inner.Text != "" {
			words, fileless = append(words, inner.Text), fileless && inner.Fileless
		}
	}
	return diag.Origin{Text: strings.Join(words, separator), Fileless: fileless}
}

// quoteOperations gives each diagnostic a note with the operation of module, if any, that it points at.
func quoteOperations(module *ir.Op, diagnostics []*diag.Diagnostic) {
	if module == nil {
		return
	}
	for _, d := range diagnostics {
		var subject *ir.Op
		for op := range module.Nested() {
			// All that a pass makes of one operation has its position.
			if op.Loc.Pos == d.Pos && (subject == nil || op.Name() == d.Subject) {
				subject = op
			}
		}
		if subject != nil && d.Pos != diag.NoPos {
			_ = d.Notef(diag.NoPos, "see current operation: %s", printer.Quote(subject))
		}
	}
}
