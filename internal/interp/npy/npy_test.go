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

func read(t *testing.T, contents string, elem *ir.Type) (*interp.Tensor, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "array.npy")
	if err := os.WriteFile(path, []byte(contents), 0o600); err != nil {
		t.Fatal(err)
	}
	return npy.Read(path, elem.Scalar(), 1<<20)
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

func TestBadFiles(t *testing.T) {
	for contents, want := range map[string]string{
		"":                                            "cannot read it as a .npy file",
		"plain text":                                  "cannot read it as a .npy file",
		"\x93NUMPY\x01\x00\x02\x00{\n":                "cannot read it as a .npy file",
		"\x93NUMPY\x01\x00\x00\x00":                   "cannot read it as a .npy file",
		file("<i2", "False", "(2,)", "\x00"):          "its elements end early",
		file("<i2", "False", "(1,)", "\x00\x01"):      "element [0] is 256, which does not fit 8 bits",
		file("<f2", "False", "(1,)", "\x00\x01"):      "it holds dtype 'f2', but 'i1' is needed",
		file("<c8", "False", "(0,)", ""):              "dtype '<c8' is not",
		file("<i2", "False", "(99999999, 99999)", ""): "--max-memory",
	} {
		if _, err := read(t, contents, ir.I8); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", contents, err, want)
		}
	}
}
