package lit

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Substitution is a %name and the text that it stands for.
type Substitution struct{ Name, Text string }

// pathsFor lists a longer name before any that it begins with.
// Every path is written with slashes, since bash runs the line.
func pathsFor(test, scratch string) []Substitution {
	name := filepath.Base(test)
	rootOf := func(path string) string { return filepath.VolumeName(path) + "/" }
	all := []Substitution{
		{"%%", "%"}, {"%basename_t", name}, {"%{s:basename}", name}, {"%{t:stem}", name},
		{"%{pathsep}", string(filepath.ListSeparator)}, {"%{fs-sep}", "/"},
		{"%{fs-src-root}", rootOf(test)}, {"%{fs-tmp-root}", rootOf(scratch)},
	}
	realTest, realScratch := resolved(test), resolved(scratch)
	for _, p := range []struct{ letter, path, real string }{
		{"s", test, realTest}, {"S", filepath.Dir(test), resolved(filepath.Dir(test))},
		{"p", filepath.Dir(test), resolved(filepath.Dir(test))},
		{"t", filepath.Join(scratch, name+".tmp"), filepath.Join(realScratch, name+".tmp")},
		{"T", scratch, realScratch},
	} {
		path, target := filepath.ToSlash(p.path), filepath.ToSlash(p.real)
		all = append(all, []Substitution{
			{"%" + p.letter, path}, {"%/" + p.letter, path}, {"%{" + p.letter + ":real}", target},
			{"%{/" + p.letter + ":real}", target},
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

// pathFiller fills paths into commands. One with characters that mean something to the shell
// goes in through a variable, so that it is never run, whatever surrounds it.
type pathFiller struct {
	paths     []Substitution
	variables []string // their values
}

func (f *pathFiller) fill(line string) string {
	var out strings.Builder
	var context shellContext
	for line != "" {
		text, rest, found := f.cutSubstitution(line, context)
		if !found {
			length := context.scan(line)
			text, rest = line[:length], line[length:]
		}
		out.WriteString(text)
		line = rest
	}
	return out.String()
}

// cutSubstitution returns the shell's text for the substitution that a line begins with, if there is one.
func (f *pathFiller) cutSubstitution(line string, context shellContext) (text, rest string, found bool) {
	if line[0] != '%' {
		return "", "", false
	}
	if body, isFile := strings.CutPrefix(line, "%{readfile:"); isFile {
		path, rest, found := strings.Cut(body, "}")
		// A failure inside $(...) would go unnoticed, so it ends the test's shell.
		return context.expansion("$(cat -- " + f.fill(path) + " || kill $$)"), rest, found
	}
	for _, s := range f.paths {
		if rest, found := strings.CutPrefix(line, s.Name); found {
			return f.spell(s.Text, context), rest, true
		}
	}
	return "", "", false
}

func (f *pathFiller) spell(path string, context shellContext) string {
	if isPlainWord(path) {
		return path
	}
	if !slices.Contains(f.variables, path) {
		f.variables = append(f.variables, path)
	}
	return context.expansion(fmt.Sprintf("${lit_path%d}", slices.Index(f.variables, path)))
}

// assignments returns the commands that set the variables.
func (f *pathFiller) assignments() (text string) {
	for i, path := range f.variables {
		text += fmt.Sprintf("lit_path%d=%s\n", i, quoted(path))
	}
	return text
}
