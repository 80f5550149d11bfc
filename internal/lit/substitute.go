package lit

import (
	"path/filepath"
	"strings"
)

// substitution is a %name and the path that it stands for.
type substitution struct{ name, path string }

// substitutionsFor lists a longer name before any that it begins with.
func substitutionsFor(test, scratch string) []substitution {
	temporary := filepath.Join(scratch, filepath.Base(test)+".tmp")
	return []substitution{
		{"%basename_t", filepath.Base(test)},
		{"%s", test}, {"%S", filepath.Dir(test)}, {"%p", filepath.Dir(test)},
		{"%t", temporary}, {"%T", scratch}, {"%%", "%"},
	}
}

// substitute fills in the paths, quoted for where they stand, so that the shell takes each as text.
func substitute(line string, substitutions []substitution) string {
	var out strings.Builder
	var quote byte
scan:
	for line != "" {
		for _, s := range substitutions {
			if rest, ok := strings.CutPrefix(line, s.name); ok {
				out.WriteString(quoted(filepath.ToSlash(s.path), quote))
				line = rest
				continue scan
			}
		}
		length := 1
		switch c := line[0]; {
		case c == '\\' && quote != '\'':
			length = min(2, len(line))
		case c == quote:
			quote = 0
		case quote == 0 && (c == '\'' || c == '"'):
			quote = c
		}
		out.WriteString(line[:length])
		line = line[length:]
	}
	return out.String()
}

// quoted spells text for the shell, at a place inside the given quotes or, for 0, outside any.
func quoted(text string, within byte) string {
	const harmless = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:%"
	if strings.Trim(text, harmless) == "" {
		return text
	}
	text = "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	if within == 0 {
		return text
	}
	return string(within) + text + string(within)
}
