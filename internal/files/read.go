// Package files reads the text that users give, and writes results so that a
// failure never costs them a file.
package files

import (
	"bytes"
	"fmt"
	"os"
	"unsafe"

	"github.com/edsrzf/mmap-go"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tosa-opt/internal/diag"
)

// Stdio is the path that means standard input, or standard output.
const Stdio = "-"

// Read returns the text of a file, as UTF-8 without a byte-order mark.
func Read(path string) (*diag.Source, error) {
	file, name := os.Stdin, "<stdin>"
	if path != Stdio {
		var err error
		if file, err = os.Open(path); err != nil {
			return nil, err
		}
		name = path
		defer file.Close()
	}
	data, err := contents(file, name)
	if err != nil {
		return nil, err
	}
	// Only a byte-order mark can begin with such a byte; all other text needs no decoding, and no copy.
	if len(data) > 0 && data[0] >= 0xEF {
		if data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return &diag.Source{Name: name, Text: unsafe.String(unsafe.SliceData(data), len(data))}, nil
}

// contents maps a large file, which stays mapped for the life of the process, and reads any other.
func contents(file *os.File, name string) ([]byte, error) {
	const worthMapping = 256 << 10
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fmt.Errorf("%s is a directory: name a file in it, or run the tests in it with 'tosa-opt lit'", name)
	case info.Mode().IsRegular() && info.Size() >= worthMapping && file != os.Stdin:
		return mmap.Map(file, mmap.RDONLY, 0)
	}
	text := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = text.ReadFrom(file)
	return text.Bytes(), err
}
