package npy

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
)

// File is a .npy file, or a .npz archive of them.
type File struct {
	data    []byte
	archive *zip.Reader // nil for a single array
}

// opened holds the files that are pipes, by path.
// Those can be read only once, and a test reads its inputs for each pass.
var opened sync.Map

// Open tells the two kinds of file by their first bytes. It refuses one of more than maxBytes.
func Open(path string, maxBytes int64) (*File, error) {
	if known, ok := opened.Load(path); ok {
		return known.(*File), nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	f := &File{}
	f.data, err = io.ReadAll(io.LimitReader(file, maxBytes+longestHeader))
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(f.data, []byte("PK")) {
		f.archive, err = zip.NewReader(bytes.NewReader(f.data), int64(len(f.data)))
		if err != nil {
			return nil, fmt.Errorf("cannot read it as a .npz file of at most the %d bytes of --max-memory: %w",
				maxBytes, err)
		}
	}
	if info, err := file.Stat(); err == nil && !info.Mode().IsRegular() {
		opened.Store(path, f)
	}
	return f, nil
}

// Names returns those of the arrays in an archive, in the order in which they were saved. A single array has none.
func (f *File) Names() (names []string) {
	if f.archive == nil {
		return nil
	}
	for _, member := range f.archive.File {
		names = append(names, strings.TrimSuffix(member.Name, ".npy"))
	}
	return names
}

// array opens the array with a name, which may be "" if there is only one.
func (f *File) array(name string) (io.ReadCloser, error) {
	names := f.Names()
	switch i := slices.Index(names, name); {
	case f.archive == nil && name == "":
		return io.NopCloser(bytes.NewReader(f.data)), nil
	case i >= 0:
		return f.archive.File[i].Open()
	case name == "" && len(names) == 1:
		return f.archive.File[0].Open()
	default:
		return nil, fmt.Errorf("name one of its arrays after a colon: it holds [%.200s]", strings.Join(names, ", "))
	}
}
