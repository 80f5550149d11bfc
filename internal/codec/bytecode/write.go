package bytecode

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
)

// numbering gives things their indices in the order in which they are met.
type numbering[T comparable] struct {
	items   []T
	indices map[T]int
}

func (n *numbering[T]) of(item T) int {
	index, known := n.indices[item]
	if !known {
		if n.indices == nil {
			n.indices = map[T]int{}
		}
		index, n.items = len(n.items), append(n.items, item)
		n.indices[item] = index
	}
	return index
}

type writer struct {
	source  *diag.Source
	target  release.Release
	version int

	strings, dialects, names numbering[string]
	resources                numbering[*ir.Resource]
	// properties holds the attributes that are the properties of operations that MLIR does not know.
	properties   numbering[int]
	attrs, types entryTable
	attrIndices  map[*ir.Attr]int
	typeIndices  map[*ir.Type]int
	kinds        map[*ir.OpDef]*opKind

	current *ir.Op
	errs    []error
}

// Encode returns the bytecode of a module that is spelled for a release in generic form, or fails with
// each operation that it cannot hold. The source gives lines and columns to operations without a location.
// It uses the marks of all that is in the module, and the result refers to its weights.
func Encode(source *diag.Source, out release.Output) (io.WriterTo, error) {
	if out.Release < firstRelease {
		return nil, fmt.Errorf("LLVM %d has no bytecode, which came with LLVM %d", out.Release, firstRelease)
	}
	w := &writer{
		source: source, target: out.Release,
		attrIndices: map[*ir.Attr]int{}, typeIndices: map[*ir.Type]int{}, kinds: map[*ir.OpDef]*opKind{},
	}
	if w.target >= releaseOfProperties {
		w.version = newestVersion
	}
	w.dialects.of(builtinDialect)
	w.numberOperations(out.Module)
	if w.errs != nil {
		return nil, errors.Join(w.errs...)
	}
	operations := w.operation(appendFlagged(nil, 1, false), out.Module, 0)
	resources := w.resourceSections(out.Module)

	file := piecesOf(append(append(appendNumbers([]byte(Magic), w.version), producerName(w.target)...), 0))
	file.addSection(dialectSection, piecesOf(w.dialectTable()), 1)
	offsets, entries := w.entryTables()
	file.addSection(entryOffsetSection, piecesOf(offsets), 1)
	file.addSection(entrySection, entries, 1)
	file.addSection(irSection, piecesOf(operations), 1)
	file.addSection(resourceOffsetSection, piecesOf(resources.offsets), 1)
	file.addSection(resourceSection, &resources.data, resources.alignment)
	file.addSection(stringSection, piecesOf(w.stringTable()), 1)
	if w.version >= versionOfProperties {
		file.addSection(propertySection, piecesOf(w.propertyTable()), 1)
	}
	return file, errors.Join(w.errs...)
}

// refusef notes that the current operation cannot be written.
func (w *writer) refusef(format string, args ...any) {
	w.errs = append(w.errs, w.current.Errorf("cannot be written as bytecode: "+format, args...))
}

// appendFlaggedSince appends a number that has had a flag since a version.
func (w *writer) appendFlaggedSince(buf []byte, version, n int, flag bool) []byte {
	if w.version >= version {
		return appendFlagged(buf, n, flag)
	}
	return appendNumbers(buf, n)
}

func (w *writer) dialectTable() []byte {
	var groups []byte
	for _, name := range w.names.items {
		dialect, short := splitName(name)
		// An operation counts as known unless its properties are to be read as one attribute.
		known := ir.Lookup(name) != nil || w.layoutOf(name) != nil
		groups = w.appendFlaggedSince(appendNumbers(groups, w.dialects.of(dialect), 1),
			versionOfProperties, w.strings.of(short), known)
	}
	table := appendNumbers(nil, len(w.dialects.items))
	for _, dialect := range w.dialects.items {
		table = w.appendFlaggedSince(table, versionOfDialectVersions, w.strings.of(dialect), false)
	}
	if w.version >= versionOfElidedLocations {
		table = appendNumbers(table, len(w.names.items))
	}
	return append(table, groups...)
}

func (w *writer) stringTable() []byte {
	table := appendNumbers(nil, len(w.strings.items))
	for _, text := range slices.Backward(w.strings.items) {
		table = appendNumbers(table, len(text)+1)
	}
	for _, text := range w.strings.items {
		table = append(append(table, text...), 0)
	}
	return table
}

func (w *writer) propertyTable() []byte {
	table := appendNumbers(nil, len(w.properties.items))
	for _, attr := range w.properties.items {
		data := appendNumbers(nil, attr)
		table = append(appendNumbers(table, len(data)), data...)
	}
	return table
}
