package inputs

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tosa-opt/internal/codec/npy"
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
	"tosa-opt/internal/support/diag"
)

// splitArrayName takes `data.npz:name` apart.
func splitArrayName(text string) (path, name string) {
	text = strings.TrimPrefix(text, "@")
	if i := strings.Index(strings.ToLower(text), ".npz:"); i >= 0 {
		return text[:i+len(".npz")], text[i+len(".npz:"):]
	}
	if path, name, found := strings.Cut(text, ":"); found && isPipe(path) {
		return path, name
	}
	return text, ""
}

func hasArrayExtension(text string) bool {
	path, _ := splitArrayName(text)
	extension := strings.ToLower(filepath.Ext(path))
	return extension == ".npy" || extension == ".npz"
}

// isArrayFile reports whether a text names a file of NumPy's. A pipe has no extension to tell.
func isArrayFile(text string) bool {
	path, _ := splitArrayName(text)
	return hasArrayExtension(text) || isPipe(path)
}

func isPipe(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&fs.ModeNamedPipe != 0 || path == "/dev/stdin" ||
		strings.HasPrefix(path, "/dev/fd/") && err == nil
}

func (r Reader) readArray(text string, elem scalar.Type) (*interp.Tensor, error) {
	path, name := splitArrayName(text)
	file, err := npy.Open(path, r.MaxBytes)
	if err != nil {
		return nil, err
	}
	return file.Read(name, npy.Wanted{Elem: elem, MayBeUnsigned: r.mayBeUnsigned, MaxBytes: r.MaxBytes})
}

// SpreadResults is for the expected results of a function what SpreadArguments is for its arguments.
func (r Reader) SpreadResults(f interp.Function, texts []string) ([]string, error) {
	return r.spreadArchive(f, texts, len(f.Signature().Results()), fn.ResultName)
}

// spreadArchive lets one archive give several values: by their names, or else in the order in which they were saved.
func (r Reader) spreadArchive(
	f interp.Function, texts []string, count int, nameOf func(*ir.Op, int) string,
) ([]string, error) {
	if len(texts) != 1 || count < 2 || !isArrayFile(texts[0]) {
		return texts, nil
	}
	path, chosen := splitArrayName(texts[0])
	file, err := npy.Open(path, r.MaxBytes)
	if err != nil || chosen != "" || len(file.Names()) != count {
		return texts, nil // the caller says that a value is missing
	}
	saved, spread := file.Names(), make([]string, count)
	for i := range spread {
		name := nameOf(f.Op, i)
		switch {
		case slices.Contains(saved, name):
		case name == "" || saved[i] == fmt.Sprint("arr_", i):
			name = saved[i]
		default:
			return nil, f.Failf("%s has no array named '%s'", path, name).
				Notef(diag.NoPos, "name each array on its own, as in %s:%s", path, saved[i])
		}
		spread[i] = path + ":" + name
	}
	return spread, nil
}
