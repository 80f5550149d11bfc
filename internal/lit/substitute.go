package lit

import (
	"path/filepath"
	"strings"
)

// Substitution is a %name and the text that it stands for.
type Substitution struct{ Name, Text string }

// pathsFor lists a longer name before any that it begins with. Every path is written with slashes, since bash runs the line.
func pathsFor(test, scratch string) []Substitution {
	name := filepath.Base(test)
	rootOf := func(path string) string { return filepath.VolumeName(path) + "/" }
	all := []Substitution{
		{"%%", "%"}, {"%basename_t", name}, {"%{s:basename}", name}, {"%{t:stem}", name},
		{"%{pathsep}", string(filepath.ListSeparator)}, {"%{fs-sep}", "/"}, {"%{fs-src-root}", rootOf(test)}, {"%{fs-tmp-root}", rootOf(scratch)},
	}
	realTest, realScratch := resolved(test), resolved(scratch)
	for _, p := range []struct{ letter, path, real string }{
		{"s", test, realTest}, {"S", filepath.Dir(test), resolved(filepath.Dir(test))}, {"p", filepath.Dir(test), resolved(filepath.Dir(test))},
		{"t", filepath.Join(scratch, name+".tmp"), filepath.Join(realScratch, name+".tmp")}, {"T", scratch, realScratch},
	} {
		path, target := filepath.ToSlash(p.path), filepath.ToSlash(p.real)
		all = append(all, []Substitution{
			{"%" + p.letter, path}, {"%/" + p.letter, path}, {"%{" + p.letter + ":real}", target}, {"%{/" + p.letter + ":real}", target},
			{"%:" + p.letter, strings.TrimPrefix(strings.Replace(path, ":/", "/", 1), "/")},
			{"%{/" + p.letter + ":regex_replacement}", strings.NewReplacer("@", `\@`, "&", `\&`).Replace(path)},
		}...)
	}
	return all
}

func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// substitute fills in the paths, quoted for where they stand, so that the shell takes each as text.
func substitute(line string, substitutions []Substitution) string {
	var out strings.Builder
	var quote byte
scan:
	for line != "" {
		for _, s := range substitutions {
			if rest, ok := strings.CutPrefix(line, s.Name); ok {
				out.WriteString(quoted(s.Text, quote))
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
