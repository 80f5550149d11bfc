package flatbuffer

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "tosa-opt/internal/dialect"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/printer"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/textdiff"
)

// load reads a flatbuffer or a text, and spells it for the current release.
func load(input string, given release.Release) (release.Output, error) {
	source, reading := &diag.Source{Text: input}, &release.Reading{Given: given}
	var module *ir.Op
	var err error
	if isFlatbuffer(input) {
		module, err = Read(source, reading)
	} else {
		module, err = parser.Parse(source.Whole(),
			parser.Options{Lookup: reading.Lookup, OtherSyntax: reading.OtherSyntax})
	}
	if err != nil {
		return release.Output{}, err
	}
	origin, err := reading.Upgrade(module)
	if err != nil {
		return release.Output{}, err
	}
	return origin.Write(module, release.Newest, release.Binary)
}

func isFlatbuffer(input string) bool {
	return len(input) >= offsetSize && strings.HasPrefix(input[offsetSize:], identifier)
}

func mustLoad(tb testing.TB, input string) release.Output {
	tb.Helper()
	out, err := load(input, 0)
	if err != nil {
		tb.Fatal(err)
	}
	return out
}

func encode(out release.Output) (string, error) {
	file, err := Encode(nil, out)
	if err != nil {
		return "", err
	}
	var data strings.Builder
	_, err = file.WriteTo(&data)
	return data.String(), err
}

func mustEncode(tb testing.TB, input string) string {
	tb.Helper()
	file, err := encode(mustLoad(tb, input))
	if err != nil {
		tb.Fatal(err)
	}
	return file
}

func spelled(out release.Output) string { return printer.String(out.Module, printer.Options{}) }

func requireSame(t *testing.T, want, got release.Output) {
	t.Helper()
	if want, got := spelled(want), spelled(got); got != want {
		var diff bytes.Buffer
		whole := func(key []byte, line string) []byte { return append(key, line...) }
		textdiff.WriteUnified(&diff, textdiff.Align(strings.Split(want, "\n"), strings.Split(got, "\n"), whole))
		t.Error(diff.String())
	}
}

func testdata(tb testing.TB, name string) string {
	tb.Helper()
	return contents(tb, filepath.Join("testdata", name))
}

func contents(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}
