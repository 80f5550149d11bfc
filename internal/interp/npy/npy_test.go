package npy_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/interp/npy"
	"tosa-opt/internal/ir"
)

// read wants no warning.
func read(t *testing.T, contents string, elem *ir.Type) (*interp.Tensor, error) {
	t.Helper()
	return readWarning(t, contents, elem, func(message string) { t.Errorf("warning: %s", message) })
}

func readWarning(t *testing.T, contents string, elem *ir.Type, warn func(string)) (*interp.Tensor, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "array.npy")
	if err := os.WriteFile(path, []byte(contents), 0o600); err != nil {
		t.Fatal(err)
	}
	return npy.Read(path, elem.Scalar(), 1<<20, warn)
}

func file(dtype, order, shape, data string) string {
	header := "{'descr': '" + dtype + "', 'fortran_order': " + order + ", 'shape': " + shape + ", }\n"
	return "\x93NUMPY\x01\x00" + string([]byte{byte(len(header)), 0}) + header + data
}

func TestRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, elem := range []*ir.Type{ir.I1, ir.I4, ir.I8, ir.Integer(16, ir.Unsigned), ir.I48, ir.I64, ir.F16, ir.BF16, ir.F32, ir.F64} {
		for _, shape := range [][]int{nil, {5}, {2, 0}, {2, 3, 4}} {
			want := inputs.Fill(interp.NewTensor(elem.Scalar(), shape...), inputs.Boundary, random)
			var written bytes.Buffer
			if err := npy.Write(&written, want); err != nil {
				t.Fatal(err)
			}
			if got, err := read(t, written.String(), elem); err != nil || !got.Identical(want) {
				t.Errorf("%s of shape %v does not read back: %v", elem, shape, err)
			}
		}
	}
}

func TestColumnMajorAndBigEndian(t *testing.T) {
	got, err := read(t, file(">i2", "True", "(2, 3)", "\x00\x01\x00\x04\x00\x02\x00\x05\x00\x03\x01\x00"), ir.I32)
	if err != nil || !slices.Equal(got.Ints(), []int{1, 2, 3, 4, 5, 256}) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestIntegersMustFitOrHaveTheSameWidth(t *testing.T) {
	ui8, ui64, allOnes := ir.Integer(8, ir.Unsigned), ir.Integer(64, ir.Unsigned), strings.Repeat("\xff", 8)
	for _, c := range []struct {
		dtype, data string
		elem        *ir.Type
		want        string // the element, behind any warning; or the error
	}{
		{"<u8", allOnes, ir.I32, "element [0] is 18446744073709551615, which does not fit int32"},
		{"<i8", allOnes, ir.I32, "-1"},
		{"<i4", allOnes, ui64, "element [0] is -1, which does not fit uint64"},
		{"<u8", allOnes, ui64, "18446744073709551615"},
		{"<u8", allOnes, ir.I64, "it holds uint64, whose bits are read as int64: element [0] is 18446744073709551615, and becomes -1; -1"},
		{"|u1", "\x7f", ir.I8, "127"},
		{"|u1", "\x80", ir.I8, "it holds uint8, whose bits are read as int8: element [0] is 128, and becomes -128; -128"},
		{"|i1", "\xff", ui8, "it holds int8, whose bits are read as uint8: element [0] is -1, and becomes 255; 255"},
		{"<u2", "\xff\x00", ui8, "255"},
		{"<u2", "\x80\x00", ir.I8, "element [0] is 128, which does not fit int8"},
		{"|i1", "\x08", ir.I4, "element [0] is 8, which does not fit int4"},
		{"|i1", "\x02", ir.I1, "element [0] is 2, which does not fit bool"},
		{"|b1", "\x01", ir.BF16, "it holds bool, but float32 is needed"},
	} {
		var got string
		tensor, err := readWarning(t, file(c.dtype, "False", "(1,)", c.data), c.elem, func(message string) { got = message + "; " })
		if err != nil {
			got += err.Error()
		} else {
			got += tensor.Readable(0)
		}
		if got != c.want {
			t.Errorf("%s into %s: got %q, want %q", c.dtype, c.elem, got, c.want)
		}
	}
}

func TestBadFiles(t *testing.T) {
	for contents, want := range map[string]string{
		"":                                            "cannot read it as a .npy file",
		"plain text":                                  "cannot read it as a .npy file",
		"\x93NUMPY\x01\x00\x02\x00{\n":                "cannot read it as a .npy file",
		"\x93NUMPY\x01\x00\x00\x00":                   "cannot read it as a .npy file",
		file("<i2", "False", "(2,)", "\x00"):          "its elements end early",
		file("<i2", "False", "(1,)", "\x00\x01"):      "element [0] is 256, which does not fit int8",
		file("<f2", "False", "(1,)", "\x00\x01"):      "it holds float16, but int8 is needed",
		file("<c8", "False", "(0,)", ""):              "dtype '<c8' is not",
		file("<i2", "False", "(99999999, 99999)", ""): "--max-memory",
	} {
		if _, err := read(t, contents, ir.I8); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", contents, err, want)
		}
	}
}
