package npy_test

import (
	"archive/zip"
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/codec/npy"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/ir"
)

func read(t *testing.T, contents string, elem *ir.Type) (*interp.Tensor, error) {
	t.Helper()
	return readArray(t, contents, "", elem)
}

func readArray(t *testing.T, contents, name string, elem *ir.Type) (*interp.Tensor, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "array.npy")
	if err := os.WriteFile(path, []byte(contents), 0o600); err != nil {
		t.Fatal(err)
	}
	f, err := npy.Open(path, 1<<20)
	if err != nil {
		return nil, err
	}
	return f.Read(name, npy.Wanted{Elem: elem.Scalar(), MaxBytes: 1 << 20})
}

func file(dtype, order, shape, data string) string {
	header := "{'descr': '" + dtype + "', 'fortran_order': " + order + ", 'shape': " + shape + ", }\n"
	return "\x93NUMPY\x01\x00" + string([]byte{byte(len(header)), 0}) + header + data
}

func TestRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, elem := range []*ir.Type{ir.I1, ir.I4, ir.I8, ir.Integer(16, ir.Unsigned),
		ir.I48, ir.I64, ir.F16, ir.BF16, ir.F32, ir.F64} {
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

func TestNumbersMustFit(t *testing.T) {
	ui8 := ir.Integer(8, ir.Unsigned)
	ui64 := ir.Integer(64, ir.Unsigned)
	allOnes := strings.Repeat("\xff", 8)
	for _, c := range []struct {
		dtype, data string
		elem        *ir.Type
		want        string // the element, or the error
	}{
		{"<u8", allOnes, ir.I32, "element [0] is 18446744073709551615, which does not fit int32"},
		{"<i8", allOnes, ir.I32, "-1"},
		{"<i4", allOnes, ui64, "element [0] is -1, which does not fit uint64"},
		{"<u8", allOnes, ui64, "18446744073709551615"},
		{"<u8", allOnes, ir.I64, "element [0] is 18446744073709551615, which does not fit int64"},
		{"|u1", "\x7f", ir.I8, "127"},
		{"|u1", "\x80", ir.I8, "element [0] is 128, which does not fit int8"},
		{"|i1", "\xff", ui8, "element [0] is -1, which does not fit uint8"},
		{"<u2", "\xff\x00", ui8, "255"},
		{"<u2", "\x80\x00", ir.I8, "element [0] is 128, which does not fit int8"},
		{"|i1", "\x08", ir.I4, "element [0] is 8, which does not fit int4"},
		{"|i1", "\x02", ir.I1, "element [0] is 2, which does not fit bool"},
		{"|b1", "\x01", ir.BF16, "it holds bool, but float32 is needed"},
		{"|b1", "\x02", ir.I1, "cannot read it as a .npy file: element [0] does not fit 1 bit"},
		{"<f4", "\x00\xef\x7f\x47", ir.F16, "65504"},
		{"<f4", "\x00\xf0\x7f\x47", ir.F16, "element [0] is 65520, which does not fit float16"},
		{"<V2", "\x20\xc0", ir.BF16, "-2.5"},
		{"|V1", "\x0f", ir.I4, "-1"},
		{"<f1", "\x3c", ir.F32, "1"},
		{"<V2", "\x20\xc0", ir.F16,
			"cannot read it as a .npy file: dtype '<V2' is not an integer, a float or a boolean, nor the bytes of float16"},
	} {
		var got string
		tensor, err := read(t, file(c.dtype, "False", "(1,)", c.data), c.elem)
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

func TestArchive(t *testing.T) {
	var contents bytes.Buffer
	archive := zip.NewWriter(&contents)
	for _, name := range []string{"a", "b"} {
		member, _ := archive.Create(name + ".npy")
		_, _ = member.Write([]byte(file("|i1", "False", "(1,)", name)))
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	if got, err := readArray(t, contents.String(), "b", ir.I8); err != nil || got.Int(0) != 'b' {
		t.Errorf("got %v, %v", got, err)
	}
	if _, err := read(t, contents.String(), ir.I8); err == nil || !strings.Contains(err.Error(), "it holds [a, b]") {
		t.Errorf("one of two arrays was chosen: %v", err)
	}
}
