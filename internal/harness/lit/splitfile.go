package lit

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tosa-opt/internal/support/diag"
)

// SplitFile does the job of LLVM's split-file: each line such as `//--- name` or `#--- name` begins a
// file in the folder. With keepLines, empty lines in front of a part keep the numbers of its lines.
func SplitFile(source *diag.Source, folder string, keepLines bool) error {
	headings := regexp.MustCompile(`(?m)^(?://|.)--- (.*?)(\r?\n|\z)`).FindAllStringSubmatchIndex(source.Text, -1)
	if headings == nil {
		return fmt.Errorf("%s: no part separator was found", source.Name)
	}
	names, texts := make([]string, len(headings)), make([]string, len(headings))
	for i, heading := range headings {
		line, _ := source.LineColumn(diag.At(heading[0]))
		name, end := source.Text[heading[2]:heading[3]], len(source.Text)
		if name != strings.TrimSpace(name) || !filepath.IsLocal(name) || slices.Contains(names, filepath.Clean(name)) {
			const rule = "a part needs a name of its own, inside the folder and without space around it"
			return fmt.Errorf("%s:%d: %s: '%s'", source.Name, line, rule, name)
		}
		if i+1 < len(headings) {
			end = headings[i+1][0]
		}
		names[i], texts[i] = filepath.Clean(name), source.Text[heading[1]:end]
		if keepLines {
			texts[i] = strings.Repeat(source.Text[heading[4]:heading[5]], line) + texts[i]
		}
	}
	// An earlier RUN line may have used the folder's name, usually %t, for a file.
	if info, err := os.Lstat(folder); err == nil && info.Mode().IsRegular() {
		if err := os.Remove(folder); err != nil {
			return err
		}
	}
	for i, name := range names {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(texts[i]), 0o666); err != nil {
			return err
		}
	}
	return nil
}
