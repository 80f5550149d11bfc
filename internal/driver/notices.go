package driver

import (
	"fmt"
	"io"

	"tosa-opt/internal/dialect/tosa"
)

// NoteUnknownAttrs writes a line for each attribute that is ignored once the unit's TOSA operators are
// given their meaning.
func (u Unit) NoteUnknownAttrs(stderr io.Writer) {
	for _, sentence := range tosa.UnknownAttrs(u.Module) {
		fmt.Fprintf(stderr, "tosa-opt: %s\n", sentence)
	}
}
