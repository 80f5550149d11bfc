package files

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"tosa-opt/internal/support/diag"
)

// Editable is a file whose text is to be replaced by another in the same encoding.
type Editable struct {
	Source *diag.Source

	path     string
	original []byte
	mark     string
	encoding encoding.Encoding
}

const utf8Mark = "\xEF\xBB\xBF"

// ReadEditable is ReadCopy for a file that is to be rewritten.
func ReadEditable(path string) (*Editable, error) {
	e := &Editable{path: path, encoding: encoding.Nop, Source: &diag.Source{Name: path}}
	var err error
	if path == Stdio {
		e.Source.Name = "<stdin>"
		e.original, err = io.ReadAll(os.Stdin)
	} else {
		e.original, err = os.ReadFile(path)
	}
	if err != nil {
		return nil, err
	}
	for mark, marked := range map[string]encoding.Encoding{
		utf8Mark:   encoding.Nop,
		"\xFF\xFE": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"\xFE\xFF": unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
	} {
		if bytes.HasPrefix(e.original, []byte(mark)) {
			e.mark, e.encoding = mark, marked
		}
	}
	e.Source.Text, err = e.encoding.NewDecoder().String(string(e.original[len(e.mark):]))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", e.Source.Name, err)
	}
	// The decoder silently replaces what is not UTF-16, and a rewrite would store that.
	encoded, err := e.encoding.NewEncoder().String(e.Source.Text)
	if err != nil || encoded != string(e.original[len(e.mark):]) {
		return nil, fmt.Errorf("%s begins as UTF-16, but is not valid UTF-16", e.Source.Name)
	}
	return e, nil
}

// Shown returns a text as a patch must have it: with the byte-order mark of a UTF-8 file.
func (e *Editable) Shown(text string) string {
	if e.mark == utf8Mark {
		return utf8Mark + text
	}
	return text
}

// Replace writes a text in place of the file, unless that has changed since it was read.
// What came from standard input goes to standard output.
func (e *Editable) Replace(text string) error {
	encoded, err := e.encoding.NewEncoder().String(text)
	if err != nil {
		return fmt.Errorf("%s: %w", e.Source.Name, err)
	}
	return Write(e.path, func(out io.Writer) error {
		if _, err := io.WriteString(out, e.mark+encoded); err != nil || e.path == Stdio {
			return err
		}
		now, err := os.ReadFile(e.path)
		if err == nil && !bytes.Equal(now, e.original) {
			return fmt.Errorf("%s has changed since it was read, and is left as it is now", e.path)
		}
		return err
	})
}
