package npy

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/support/files"
)

// Folder saves tensors under names that come from a model, and so may hold anything or repeat.
type Folder struct {
	Path  string
	taken map[string]int // in lower case, for the file systems that ignore case
}

// Save writes a tensor, and returns the path of its file. It makes the folder if that is missing.
func (f *Folder) Save(name string, t *interp.Tensor) (string, error) {
	if f.taken == nil {
		if err := os.MkdirAll(f.Path, 0o777); err != nil {
			return "", err
		}
	}
	path := f.Next(name)
	return path, files.Write(path, func(w io.Writer) error { return Write(w, t) })
}

// Next returns the path of the next tensor of a name.
func (f *Folder) Next(name string) string {
	if f.taken == nil {
		f.taken = map[string]int{}
	}
	name = plain(name)
	key := strings.ToLower(name)
	f.taken[key]++
	if f.taken[key] > 1 {
		name = fmt.Sprint(name, "+", f.taken[key]) // no plain name has a plus
	}
	return filepath.Join(f.Path, name+".npy")
}

// plain returns a name that is short, stays in its folder, is not hidden, and needs no quotes in a shell.
func plain(name string) string {
	const longest = 200
	name = strings.Map(func(c rune) rune {
		if unicode.IsLetter(c) || unicode.IsDigit(c) || c == '.' || c == '-' {
			return c
		}
		return '_'
	}, name)
	if name == "" || name[0] == '.' || name[0] == '-' {
		name = "_" + name
	}
	return strings.ToValidUTF8(name[:min(len(name), longest)], "")
}
