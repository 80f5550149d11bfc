package textdiff

import (
	"cmp"
	"slices"
	"strings"
)

// cutValue cuts a printed line around the first name of a value, which is empty if it has none.
// A % in a string is no value; the printer writes a quote in a string as \22.
func cutValue(line string) (before, name, after string) {
	for start := 0; ; {
		at := strings.IndexByte(line[start:], '%')
		if at < 0 {
			return line, "", ""
		}
		at += start
		end := at + 1
		for end < len(line) && isInName(line[end]) {
			end++
		}
		if end > at+1 && strings.Count(line[:at], `"`)%2 == 0 {
			return line[:at], line[at:end], line[end:]
		}
		start = end
	}
}

func isInName(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' ||
		c == '_' || c == '$' || c == '.' || c == '-'
}

// AppendWithoutValues is the key for Align that takes lines of printed IR as equal, whatever their values are called.
func AppendWithoutValues(key []byte, line string) []byte {
	for line != "" {
		before, _, after := cutValue(line)
		key, line = append(append(key, before...), '%'), after
	}
	return key
}

// lineValues holds the values that a line defines, and those that it uses.
type lineValues struct{ defined, used []string }

func (v *lineValues) read(line string) {
	v.defined, v.used = v.defined[:0], v.used[:0]
	line = strings.TrimSpace(line)
	// The text of an unknown operation may go on in a line that begins with an operand, and may have `%a: f32`.
	inResults := strings.HasPrefix(line, "%") && strings.Contains(line, " = ")
	mayDeclare := strings.HasPrefix(line, "^") || strings.HasSuffix(line, "{")
	for before, name, rest := cutValue(line); name != ""; before, name, rest = cutValue(rest) {
		inResults = inResults && !strings.Contains(before, " = ")
		if inResults || strings.HasPrefix(rest, " = ") || mayDeclare && strings.HasPrefix(rest, ": ") {
			v.defined = append(v.defined, name)
		} else {
			v.used = append(v.used, name)
		}
	}
}

// SplitChangedUses follows each value from its old name to its new one, and marks as changed
// the lines that were aligned, but that now use another value. With bridged, an operation of one input
// that is put right in front of a line, or taken from there, does not change that line too.
func SplitChangedUses(aligned []Line, bridged bool) []Line {
	lines := make([]Line, 0, 2*len(aligned))
	renamed := map[string]string{}
	removed, added := bridges{}, bridges{}
	isSame := func(was, is string) bool {
		// The name of a value that was replaced may well have passed to its replacement.
		now := renamed[was]
		return now == is || now == "" && was == is || bridged && renamed[removed.source(was)] == added.source(is)
	}
	var older, newer lineValues
	for _, line := range aligned {
		older.read(line.Old)
		newer.read(line.New)
		if line.Change == Added {
			added.note(newer)
			lines = append(lines, line)
			continue
		}
		if line.Change == Kept && line.Old != line.New && !slices.EqualFunc(older.used, newer.used, isSame) {
			lines = append(lines, Line{Change: Removed, Old: line.Old}, Line{Change: Added, New: line.New})
		} else {
			lines = append(lines, line)
		}
		if line.Change == Kept {
			clear(removed)
			clear(added)
		} else {
			removed.note(older)
		}
		for i, name := range older.defined {
			if i < len(newer.defined) {
				renamed[name] = newer.defined[i]
			} else {
				delete(renamed, name)
			}
		}
	}
	return lines
}

// bridges maps the result of each operation with one input to the value at which a chain of such operations starts.
type bridges map[string]string

func (b bridges) note(line lineValues) {
	if len(line.defined) == 1 && len(slices.Compact(slices.Clone(line.used))) == 1 {
		b[line.defined[0]] = b.source(line.used[0])
	}
}

func (b bridges) source(name string) string { return cmp.Or(b[name], name) }
