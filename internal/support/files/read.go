// Package files reads the text that users give, and writes results so that a
// failure never costs them a file.
package files

import (
	"bytes"
	"fmt"
	"math"
	"os"
	"unsafe"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tosa-opt/internal/support/diag"
)

// Stdio is the path that means standard input, or standard output.
const Stdio = "-"

// Read returns the contents of a file. Text with a byte-order mark becomes UTF-8 without one.
// A large file is mapped; see CheckInputs.
func Read(path string) (*diag.Source, error) {
	const worthMapping = 256 << 10
	return read(path, worthMapping)
}

// ReadCopy is Read for a job so long that the user may well edit the file meanwhile.
func ReadCopy(path string) (*diag.Source, error) { return read(path, math.MaxInt64) }

func read(path string, mappedFrom int64) (*diag.Source, error) {
	file, name := os.Stdin, "<stdin>"
	if path != Stdio {
		var err error
		file, err = os.Open(path)
		if err != nil {
			return nil, err
		}
		name = path
	}
	data, err := contents(file, mappedFrom)
	if err != nil {
		return nil, err
	}
	// Decoding copies the file, so skip it unless the file may begin with a byte-order mark.
	if len(data) > 0 && data[0] >= 0xEF {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return &diag.Source{Name: name, Text: unsafe.String(unsafe.SliceData(data), len(data))}, nil
}

// contents closes a file or keeps it mapped, unless it is standard input.
func contents(file *os.File, mappedFrom int64) ([]byte, error) {
	info, err := file.Stat()
	if file != os.Stdin {
		if err == nil && info.Mode().IsRegular() && info.Size() >= mappedFrom {
			return mapFile(file, info)
		}
		defer file.Close()
	}
	if err != nil {
		return nil, err
	}
	if info.IsDir() {
		return nil, fmt.Errorf("%s is a directory: name a file in it, or run the tests in it with 'tosa-opt lit'",
			file.Name())
	}
	if !info.Mode().IsRegular() || file == os.Stdin {
		return readStream(file)
	}
	text := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = text.ReadFrom(file)
	return text.Bytes(), err
}

// ReadFor is Read for a job that writes to output. A file that is mapped can neither be written in place
// nor, on Windows, be replaced. So an input that is also the output is copied.
func ReadFor(path, output string) (*diag.Source, error) {
	if Overwrites(output, path) {
		return ReadCopy(path)
	}
	return Read(path)
}
