package driver

import (
	"fmt"
	"io"
	"strings"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/passes"
)

// NoteUnknownAttrs writes a line for each attribute that is ignored once the unit's TOSA operators are given their meaning.
func (u Unit) NoteUnknownAttrs(stderr io.Writer) {
	for _, sentence := range tosa.UnknownAttrs(u.Module) {
		fmt.Fprintf(stderr, "tosa-opt: %s\n", sentence)
	}
}

// interpretsTOSA reports whether a pass depends on what TOSA's operators compute. Inlining canonicalizes.
func interpretsTOSA(pass *passes.Pass) bool {
	return pass.Name == "canonicalize" || pass.Name == "inline" || strings.HasPrefix(pass.Name, "tosa-") && pass.Name != "tosa-attach-target"
}
