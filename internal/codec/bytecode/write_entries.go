package bytecode

import (
	"cmp"
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/support/diag"
)

// entryTable is the attributes or the types of a file. An entry is added after those that it refers to.
type entryTable struct {
	count int
	sizes []byte
	data  pieces
	// shared finds the entries that stand for no interned attribute by their bytes.
	shared map[string]int
}

func (t *entryTable) add(encoded bool, parts ...[]byte) int {
	start := t.data.size
	for _, part := range parts {
		t.data.add(part)
	}
	t.sizes = appendFlagged(t.sizes, t.data.size-start, encoded)
	t.count++
	return t.count - 1
}

func (t *entryTable) addOnce(data []byte) int {
	index, known := t.shared[string(data)]
	if !known {
		if t.shared == nil {
			t.shared = map[string]int{}
		}
		index = t.add(true, data)
		t.shared[string(data)] = index
	}
	return index
}

// entryTables puts all entries in the builtin dialect, since the dialect of a text is in the text.
func (w *writer) entryTables() (offsets []byte, data *pieces) {
	offsets, data = appendNumbers(nil, w.attrs.count, w.types.count), &pieces{}
	for _, table := range []*entryTable{&w.attrs, &w.types} {
		if table.count > 0 {
			offsets = append(appendNumbers(offsets, w.dialects.of(builtinDialect), table.count), table.sizes...)
			data.addAll(&table.data)
		}
	}
	return offsets, data
}

func (w *writer) addText(table *entryTable, text string) int {
	if reachesOutside(text) || strings.Contains(text, "\x00") {
		w.refusef("%.200q is stored as text, which can hold neither a resource, a distinct attribute nor a zero byte",
			text)
	}
	return table.add(false, append([]byte(text), 0))
}

func (w *writer) typ(t *ir.Type) int {
	index, known := w.typeIndices[t]
	if known {
		return index
	}
	if data := w.encodeType(t); data != nil {
		index = w.types.add(true, data)
	} else {
		index = w.addText(&w.types, t.String())
	}
	w.typeIndices[t] = index
	return index
}

// encodeType returns nil for a type that is to be stored as text.
func (w *writer) encodeType(t *ir.Type) []byte {
	if code := slices.Index(plainTypes[:], t); code >= 0 {
		return appendNumbers(nil, code)
	}
	switch {
	case t.IsInteger():
		return appendNumbers(nil, integerTypeCode, t.Width()<<2|int(t.Signedness()))
	case t.Kind() == ir.FunctionType:
		return appendList(appendList(appendNumbers(nil, functionCode), t.Inputs(), w.typ), t.Results(), w.typ)
	case t.IsTensor() && t.HasRank():
		data := appendNumbers(nil, tensorCode)
		if len(t.Params()) > 0 {
			data = appendNumbers(nil, encodedTensorCode, w.attr(t.Params()[0]))
		}
		data = appendNumbers(data, t.Rank())
		for _, size := range t.Shape() {
			data = appendSigned(data, size)
		}
		return appendNumbers(data, w.typ(t.Elem()))
	default:
		return nil
	}
}

func appendList[T any](buf []byte, items []T, index func(T) int) []byte {
	buf = appendNumbers(buf, len(items))
	for _, item := range items {
		buf = appendNumbers(buf, index(item))
	}
	return buf
}

func (w *writer) attr(a *ir.Attr) int {
	index, known := w.attrIndices[a]
	if known {
		return index
	}
	if a.Is(ir.DenseAttr) && a.Type().Elem().IsNumber() {
		data := storedElements(a.Elements())
		index = w.attrs.add(true, appendNumbers(nil, denseCode, w.typ(a.Type()), len(data)), data)
	} else if data := w.encodeAttr(a); data != nil {
		index = w.attrs.add(true, data)
	} else {
		index = w.addText(&w.attrs, a.String())
	}
	w.attrIndices[a] = index
	return index
}

// storedElements gives booleans a bit each, and a splat of them a whole byte.
func storedElements(e *ir.Elements) []byte {
	data := e.Bytes()
	switch {
	case e.Type().Elem().Width() != 1:
		return data
	case e.IsSplat():
		return []byte{-data[0]}
	}
	return ir.PackBits(data)
}

// encodeAttr returns nil for an attribute that is to be stored as text.
func (w *writer) encodeAttr(a *ir.Attr) []byte {
	switch a.Kind() {
	case ir.UnitAttr:
		return appendNumbers(nil, unitCode)
	case ir.IntegerAttr:
		return w.encodeNumber(integerCode, a)
	case ir.FloatAttr:
		return w.encodeNumber(floatCode, a)
	case ir.StringAttr:
		if a.Type() != nil {
			return appendNumbers(nil, typedStringCode, w.strings.of(a.Str()), w.typ(a.Type()))
		}
		return appendNumbers(nil, stringCode, w.strings.of(a.Str()))
	case ir.TypeAttr:
		return appendNumbers(nil, typeAttrCode, w.typ(a.Type()))
	case ir.SymbolAttr:
		if len(a.Members()) > 0 {
			return appendList(appendNumbers(nil, symbolCode, w.name(a.Str())), a.Members(), w.attr)
		}
		return appendNumbers(nil, flatSymbolCode, w.name(a.Str()))
	case ir.ListAttr:
		return appendList(appendNumbers(nil, listCode), a.Members(), w.attr)
	case ir.DictAttr:
		return w.encodeDict(a.Entries())
	case ir.DenseArrayAttr:
		data := appendNumbers(nil, denseArrayCode, w.typ(a.Type()), len(a.Ints()), len(a.Ints())*elementSize(a.Type()))
		for _, n := range a.Ints() {
			data = ir.AppendElement(data, a.Type(), uint64(n))
		}
		return data
	case ir.SparseAttr:
		return appendNumbers(nil, sparseCode, w.typ(a.Type()), w.attr(a.Members()[0]), w.attr(a.Members()[1]))
	case ir.ResourceAttr:
		return appendNumbers(nil, resourceCode, w.typ(a.Type()), w.resources.of(a.Resource()))
	case ir.LocationAttr:
		return w.encodePlace(a)
	case ir.VerbatimAttr:
		return w.encodeDistinct(a.Str())
	default:
		return nil
	}
}

// encodeDistinct returns nil unless the text is `distinct[N]<attribute>`. Its entry takes the place of its number.
func (w *writer) encodeDistinct(text string) []byte {
	_, body, _ := strings.Cut(text, "<")
	if !strings.HasPrefix(text, distinctOpening) || reachesOutside(body) {
		return nil
	}
	referenced, err := parser.ParseAttr(cmp.Or(strings.TrimSuffix(body, ">"), ir.Unit.String()))
	if err != nil {
		return nil
	}
	return appendNumbers(nil, distinctCode, w.attr(referenced))
}

func (w *writer) encodeNumber(code int, a *ir.Attr) []byte {
	data := appendNumbers(nil, code, w.typ(a.Type()))
	if a.Type().Width() <= 8 {
		return append(data, byte(a.Bits()))
	}
	return appendSigned(data, int64(a.Bits()))
}

// name returns the index of a string attribute.
func (w *writer) name(text string) int {
	var room [24]byte
	return w.attrs.addOnce(appendNumbers(room[:0], stringCode, w.strings.of(text)))
}

func (w *writer) encodeDict(entries []ir.NamedAttr) []byte {
	data := appendNumbers(make([]byte, 0, 32), dictCode, len(entries))
	for _, entry := range entries {
		data = appendNumbers(data, w.name(entry.Name), w.attr(entry.Value))
	}
	return data
}

// location returns the index of a location. One that the input did not spell is its line and column.
func (w *writer) location(loc ir.Loc) int {
	switch {
	case loc.Attr != nil:
		return w.attr(loc.Attr)
	case loc.Pos == diag.NoPos || w.source.Describe != nil:
		return w.attr(ir.UnknownLoc)
	default:
		line, column := w.source.LineColumn(loc.Pos)
		return w.attrs.addOnce(appendNumbers(make([]byte, 0, 32), filePointCode, w.name(w.source.Name), line, column))
	}
}

func (w *writer) encodePlace(a *ir.Attr) []byte {
	inner := a.Members()
	switch a.Bits() {
	case ir.FileLineColLoc:
		numbers := a.Ints()
		if len(numbers) > 2 && w.target >= releaseOfFileRanges {
			return appendList(appendNumbers(nil, fileRangeCode, w.name(a.Str())), numbers, func(n int64) int {
				return int(n)
			})
		}
		var start [2]int64
		copy(start[:], numbers)
		return appendNumbers(nil, filePointCode, w.name(a.Str()), int(start[0]), int(start[1]))
	case ir.NameLoc:
		return appendNumbers(nil, namedLocCode, w.name(a.Str()), w.attr(inner[0]))
	case ir.CallSiteLoc:
		return appendNumbers(nil, callSiteCode, w.attr(inner[0]), w.attr(inner[1]))
	case ir.FusedLoc:
		return appendList(appendNumbers(nil, fusedCode), inner, w.attr)
	case ir.FusedLocWithMetadata:
		last := len(inner) - 1
		return appendNumbers(appendList(appendNumbers(nil, annotatedFusedCode), inner[:last], w.attr),
			w.attr(inner[last]))
	default:
		return appendNumbers(nil, unknownLocCode)
	}
}
