package flatbuffer

import (
	"cmp"

	flatbuffers "github.com/google/flatbuffers/go"

	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/hextext"
)

const (
	offsetSize = flatbuffers.SizeUOffsetT
	// vtableHeader is the size of the two lengths in front of the places of a table's fields.
	vtableHeader = flatbuffers.VtableMetadataFields * flatbuffers.SizeVOffsetT
	// Offsets can share their targets, so that a small file spells a huge graph. Reading may visit
	// maxSharing times the bytes of the file, and sharingAllowance more.
	maxSharing, sharingAllowance = 8, 1 << 16
)

// error is the panic that ends reading.
type failure struct{ *diag.Diagnostic }

func failf(offset int, format string, args ...any) {
	panic(failure{diag.Errorf(diag.At(offset), format, args...)})
}

// file checks each access before the library makes it, since that trusts its input.
type file struct {
	text   string
	data   []byte // the same bytes
	budget int64
}

func newFile(text string) *file {
	return &file{text: text, data: hextext.BytesOf(text), budget: maxSharing*int64(len(text)) + sharingAllowance}
}

// require fails unless the file holds the bytes that something at `from` refers to.
func (f *file) require(from int, start, size int64, what string) {
	if total := int64(len(f.data)); start < 0 || size < 0 || start > total || size > total-start {
		failf(from, "the file is cut short or spoiled: %s of %d bytes at offset %d lies outside its %d bytes",
			what, size, start, total)
	}
}

func (f *file) spend(at, size int) {
	f.budget -= int64(size)
	if f.budget < 0 {
		failf(at, "the parts of the file are shared so often that it expands to more than %d times its size",
			maxSharing)
	}
}

// follow returns where the offset at a position leads.
func (f *file) follow(at int, what string) int {
	target := int64(at) + int64(flatbuffers.GetUOffsetT(f.data[at:]))
	f.require(at, target, offsetSize, what)
	if target == int64(at) {
		failf(at, "the file is spoiled: the offset of %s is zero", what)
	}
	return int(target)
}

func (f *file) tableAt(at int) table {
	pos := f.follow(at, "a table")
	vtable := int64(pos) - int64(flatbuffers.GetSOffsetT(f.data[pos:]))
	f.require(pos, vtable, vtableHeader, "a list of fields")
	length := int(flatbuffers.GetVOffsetT(f.data[vtable:]))
	f.require(pos, vtable, int64(length), "a list of fields")
	if length < vtableHeader || length%flatbuffers.SizeVOffsetT != 0 {
		failf(pos, "the file is spoiled: a list of fields cannot have %d bytes", length)
	}
	f.spend(pos, length)
	return table{file: f, pos: pos, places: f.data[int(vtable)+vtableHeader : int(vtable)+length]}
}

// table is a table of the file. One that is absent has no fields.
type table struct {
	file   *file
	pos    int
	places []byte
	// blame, unless it is zero, is the position for errors about its contents.
	blame int
}

func (t table) failf(format string, args ...any) { failf(cmp.Or(t.blame, t.pos), format, args...) }

func (t table) numFields() int { return len(t.places) / flatbuffers.SizeVOffsetT }

// place returns the position of a field of the given size, or 0 if it is absent.
func (t table) place(field, size int) int {
	if field >= t.numFields() {
		return 0
	}
	offset := int(flatbuffers.GetVOffsetT(t.places[field*flatbuffers.SizeVOffsetT:]))
	if offset == 0 {
		return 0
	}
	t.file.require(t.pos, int64(t.pos+offset), int64(size), "a field")
	return t.pos + offset
}

func (t table) has(field int) bool { return t.place(field, 0) != 0 }

// requireOnly refuses the fields of a later schema, which could change what the table means.
func (t table) requireOnly(fields int, what string) {
	for field := fields; field < t.numFields(); field++ {
		if t.has(field) {
			t.failf("%s has a field number %d, which is newer than the schemas that tosa-opt knows", what, field)
		}
	}
}

// bits returns a number of the given size, which is zero if it is absent.
func (t table) bits(field, size int) uint64 {
	if at := t.place(field, size); at != 0 {
		return littleEndian(t.file.data[at : at+size])
	}
	return 0
}

func (t table) flag(field int) bool    { return t.bits(field, flatbuffers.SizeBool) != 0 }
func (t table) word(field int) uint32  { return uint32(t.bits(field, flatbuffers.SizeUint32)) }
func (t table) long(field int) uint64  { return t.bits(field, flatbuffers.SizeUint64) }
func (t table) signed(field int) int64 { return int64(int32(t.word(field))) }

func (t table) child(field int) table {
	if at := t.place(field, offsetSize); at != 0 {
		return t.file.tableAt(at)
	}
	return table{file: t.file, pos: t.pos}
}

// span is a stretch of the file.
type span struct{ start, size int }

func (f *file) bytes(s span) []byte { return f.data[s.start : s.start+s.size : s.start+s.size] }

func (f *file) vectorAt(at, itemSize int) span {
	pos := f.follow(at, "a list")
	size := int64(flatbuffers.GetUOffsetT(f.data[pos:])) * int64(itemSize)
	f.require(pos, int64(pos+offsetSize), size, "a list")
	return span{pos + offsetSize, int(size)}
}

// vector returns where the items of a list lie. Whoever reads them spends their size.
func (t table) vector(field, itemSize int) span {
	if at := t.place(field, offsetSize); at != 0 {
		return t.file.vectorAt(at, itemSize)
	}
	return span{}
}

// listOf returns the items of a list, given how to read one at its position.
func listOf[T any](t table, field, itemSize int, item func(at int) T) []T {
	s := t.vector(field, itemSize)
	t.file.spend(t.pos, s.size)
	var items []T
	for at := s.start; at < s.start+s.size; at += itemSize {
		items = append(items, item(at))
	}
	return items
}

func (t table) children(field int) []table { return listOf(t, field, offsetSize, t.file.tableAt) }

func (t table) int32s(field int) []int64 {
	return listOf(t, field, flatbuffers.SizeInt32, func(at int) int64 {
		return int64(flatbuffers.GetInt32(t.file.data[at:]))
	})
}

func (t table) int16s(field int) []int64 {
	return listOf(t, field, flatbuffers.SizeInt16, func(at int) int64 {
		return int64(flatbuffers.GetInt16(t.file.data[at:]))
	})
}

func (t table) text(field int) string {
	s := t.vector(field, 1)
	t.file.spend(t.pos, s.size)
	return string(t.file.bytes(s))
}

// names returns a list of strings. Writers share them, and we only look them up, so they cost a fraction of their size.
func (t table) names(field int) []string {
	const discount = 16
	return listOf(t, field, offsetSize, func(at int) string {
		s := t.file.vectorAt(at, 1)
		t.file.spend(at, s.size/discount)
		return t.file.text[s.start : s.start+s.size]
	})
}

// littleEndian reads a number of at most eight bytes.
func littleEndian(data []byte) uint64 {
	var wide [flatbuffers.SizeUint64]byte
	copy(wide[:], data)
	return flatbuffers.GetUint64(wide[:])
}
