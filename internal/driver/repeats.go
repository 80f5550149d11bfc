package driver

import (
	"strings"

	"tosa-opt/internal/support/diag"
)

// foldRepeats keeps the first error about each missing feature, with a count of the others.
func foldRepeats(diagnostics []*diag.Diagnostic) (kept []*diag.Diagnostic) {
	first, repeats := map[string]*diag.Diagnostic{}, map[*diag.Diagnostic]int{}
	for _, d := range diagnostics {
		if d.Kind == diag.MissingFeature {
			complaint := strings.TrimPrefix(d.Message, "'"+d.Subject+"'")
			if earlier := first[complaint]; earlier != nil {
				repeats[earlier]++
				continue
			}
			first[complaint] = d
		}
		kept = append(kept, d)
	}
	for d, count := range repeats {
		_ = d.Notef(diag.NoPos, "the same holds for %d more of the operations", count)
	}
	return kept
}
