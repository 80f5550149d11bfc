package info

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
	"unicode/utf8"

	"tosa-opt/internal/ir"
)

// WriteJSON writes the summary for a script.
func (s *Summary) WriteJSON(out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(s)
}

// WriteText writes the summary for a reader.
func (s *Summary) WriteText(out io.Writer) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "format:\t%s\n", s.formatTitle+when(s.FormatVersion != "", ", version %s", s.FormatVersion))
	fmt.Fprintf(w, "release:\tLLVM %d%s\n", s.OldestRelease, when(s.Release > s.OldestRelease, " to %d", s.Release))
	fmt.Fprintf(w, "parameters:\t%d in %d bytes%s%s\n", s.Parameters, s.Bytes,
		rounded(s.Bytes, 1024, "KiB", "MiB", "GiB"),
		when(s.Elided.Sign() > 0, "; the file leaves out %d", s.Elided))
	fmt.Fprintf(w, "multiply-adds:\t%d%s%s\n", s.MultiplyAdds,
		rounded(s.MultiplyAdds, 1000, "thousand", "million", "billion"),
		when(!s.Exact, ", if each unknown size is 1 and each loop and branch runs once"))
	fmt.Fprintf(w, "profile:\t%s\n", s.Target)
	for _, f := range s.Functions {
		fmt.Fprintf(w, "\nfunction %s%s\n", ir.Symbol(f.Name), when(!f.Public, " (private)"))
		writePorts(w, "argument", f.Arguments)
		writePorts(w, "result", f.Results)
	}
	writeCounts(w, "operations", s.Operations)
	if len(s.PassedThrough) > 0 {
		writeCounts(w, "only passed through", s.PassedThrough)
	}
	return w.Flush()
}

func (t *Target) String() string {
	if t == nil {
		return "none, since there is no TOSA"
	}
	return cmp.Or(strings.Join(t.Profiles, ", "), "any") + when(len(t.Extensions) > 0,
		" with %s", strings.Join(t.Extensions, ", ")) +
		fmt.Sprintf(" (TOSA %s, level %s)", t.Version, t.Level) +
		when(t.Unsupported > 0, "; no profile accepts %d of the operations, see --tosa-validate=report=true",
			t.Unsupported)
}

func writePorts(w io.Writer, role string, ports []Port) {
	for i, p := range ports {
		fmt.Fprintf(w, "  %s %d\t%s%s\n", role, i, when(p.Name != "", "%s: ", printable(p.Name)), p.Type)
	}
}

// writeCounts puts the most frequent first.
func writeCounts(w io.Writer, heading string, counts map[string]int) {
	total := 0
	for _, n := range counts {
		total += n
	}
	fmt.Fprintf(w, "\n%s: %d\n", heading, total)
	for _, name := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
	}) {
		fmt.Fprintf(w, "  %s\t%d\n", printable(name), counts[name])
	}
}

// when is Sprintf if the condition holds, and otherwise empty.
func when(holds bool, format string, args ...any) string {
	if !holds {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// rounded spells a large number in brackets, with the largest of the units that it reaches.
// Each is base times the one before.
func rounded(n *big.Int, base float64, units ...string) (text string) {
	x, _ := n.Float64()
	for _, unit := range units {
		x /= base
		if x >= 1 {
			text = fmt.Sprintf(" (%.1f %s)", x, unit)
		}
	}
	return text
}

// printable quotes a name that would otherwise break its line, or steer the terminal.
func printable(name string) string {
	if !utf8.ValidString(name) || strings.ContainsFunc(name, func(c rune) bool { return !unicode.IsPrint(c) }) {
		return strconv.Quote(name)
	}
	return name
}
