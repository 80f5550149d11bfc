package spirv

import (
	"math"
	"strconv"
	"strings"

	"tosa-opt/internal/ir"
)

func init() {
	ir.DefineType(arrayName, readArray)
	ir.DefineType(runtimeArrayName, readRuntimeArray)
	ir.DefineType(pointerName, readPointer)
	ir.DefineType(structName, readStruct)
}

func readMember(r ir.Reader) *ir.Type {
	pos, t := r.Pos(), r.Type()
	if !IsType(t) {
		r.Failf(pos, "cannot use '%s' to compose SPIR-V types", t)
	}
	return t
}

func readPositive(r ir.Reader, noun string) int64 {
	pos, n := r.Pos(), r.Int()
	if n <= 0 || n > math.MaxUint32 {
		r.Failf(pos, "expected %s greater than 0, of at most 32 bits", noun)
	}
	return n
}

// readStrideAndEnd reads `, stride=4>` or `>`.
func readStrideAndEnd(r ir.Reader) (stride int64) {
	if r.Accept(",") {
		r.Expect("stride")
		r.Expect("=")
		stride = readPositive(r, "array stride")
	}
	r.Expect(">")
	return stride
}

func readArray(r ir.Reader) *ir.Type {
	r.Expect("<")
	count := readPositive(r, "array length")
	r.Expect("x")
	return Array(readMember(r), count, readStrideAndEnd(r))
}

func readRuntimeArray(r ir.Reader) *ir.Type {
	r.Expect("<")
	return RuntimeArray(readMember(r), readStrideAndEnd(r))
}

func readPointer(r ir.Reader) *ir.Type {
	r.Expect("<")
	pointee := readMember(r)
	r.Expect(",")
	storage := readOneOf(r, "storage class", StorageClass.Cases)
	r.Expect(">")
	return Pointer(pointee, storage)
}

// readStruct reads `<name, (f32 [0, NonWritable], i32 [4]), Block>`, where all but the types is optional.
// A name alone refers to a struct around it.
func readStruct(r ir.Reader) *ir.Type {
	var (
		parts   []string
		members []*ir.Attr
	)
	r.List("<", ">", func() {
		if !r.At("(") {
			parts = append(parts, readDecoration(r))
			return
		}
		var texts []string
		r.List("(", ")", func() {
			member := readMember(r)
			members = append(members, ir.TypeOf(member))
			texts = append(texts, member.String()+readDecorations(r))
		})
		parts = append(parts, "("+strings.Join(texts, ", ")+")")
	})
	return newStruct("<"+strings.Join(parts, ", ")+">", members...)
}

func readDecorations(r ir.Reader) string {
	if !r.At("[") {
		return ""
	}
	var words []string
	r.List("[", "]", func() { words = append(words, readDecoration(r)) })
	return " [" + strings.Join(words, ", ") + "]"
}

// readDecoration reads an offset, a word, or `word=value`.
func readDecoration(r ir.Reader) string {
	if r.PeekKeyword() == "" {
		return strconv.FormatInt(r.Int(), 10)
	}
	word := r.Keyword()
	if r.Accept("=") {
		word += "=" + string(r.Attr().AppendBrief(nil, nil))
	}
	return word
}
