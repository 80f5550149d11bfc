package bytecode

import (
	"slices"
	"strings"

	"tosa-opt/internal/dialect/affine"
	"tosa-opt/internal/ir"
)

// The writer stores an operation's own attributes by name, in its dictionary, and not as a list of
// properties. Every release reads that as it reads the list, and it still opens once the list has changed.

// opKind is what the writer has found out about a definition.
type opKind struct {
	name int
	// layout is set for an operation that we do not know, and that has properties in the target.
	layout *layout
}

func splitName(name string) (dialect, short string) {
	dialect, short, _ = strings.Cut(name, ".")
	return dialect, short
}

func (w *writer) layoutOf(name string) *layout {
	if layouts := layoutsOf(name, producer{w.target, w.target}); len(layouts) > 0 {
		return &layouts[0]
	}
	return nil
}

func (w *writer) kindOf(def *ir.OpDef) *opKind {
	kind := w.kinds[def]
	if kind == nil {
		kind = &opKind{name: w.names.of(def.Name)}
		if def.Traits&ir.Unregistered != 0 {
			kind.layout = w.layoutOf(def.Name)
		}
		if dialect, short := splitName(def.Name); short == "" && dialect != def.Name {
			w.refusef("its name would lose its dot")
		}
		w.kinds[def] = kind
	}
	return kind
}

// numberOperations marks each operation with its place in the file, and refuses those that have no generic form.
func (w *writer) numberOperations(module *ir.Op) {
	count := int32(0)
	for op := range module.Nested() {
		op.Mark, w.current = count, op
		count++
		if op.IsOpaque() {
			w.refusef("its custom form is only kept as text, so export the file with --mlir-print-op-generic")
		}
	}
}

// operation appends op. The values of its regions take the numbers from nextValue on.
func (w *writer) operation(buf []byte, op *ir.Op, nextValue int) []byte {
	w.current = op
	kind := w.kindOf(op.Def)
	buf = append(appendNumbers(buf, kind.name), 0)
	maskAt := len(buf) - 1
	buf = appendNumbers(buf, w.location(op.Loc))
	part := func(bit byte, present bool) bool {
		if present {
			buf[maskAt] |= bit
		}
		return present
	}
	attrs, properties := w.attributes(op, kind)
	if part(hasAttrs, len(attrs) > 0) {
		buf = appendNumbers(buf, w.attrs.addOnce(w.encodeDict(attrs)))
	}
	if part(hasProperties, properties != nil) {
		buf = appendNumbers(buf, w.properties.of(w.attr(properties)))
	}
	if part(hasResults, op.NumResults() > 0) {
		buf = appendNumbers(buf, op.NumResults())
		for i := range op.NumResults() {
			buf = appendNumbers(buf, w.typ(op.Result(i).Type()))
		}
	}
	if part(hasOperands, op.NumOperands() > 0) {
		buf = appendNumbers(buf, op.NumOperands())
		for i := range op.NumOperands() {
			buf = appendNumbers(buf, int(op.Operand(i).Mark))
		}
	}
	if part(hasSuccessors, len(op.Successors()) > 0) {
		buf = appendList(buf, op.Successors(), func(b *ir.Block) int { return int(b.Mark) })
	}
	if before := len(buf); w.version >= versionOfUseOrders {
		buf = appendUseOrders(buf, op.NumResults(), op.Result)
		part(hasUseOrders, len(buf) > before)
	}
	if part(hasRegions, len(op.Regions()) > 0) {
		buf = w.regions(buf, op, nextValue)
	}
	return buf
}

// attributes returns the dictionary of op and, if MLIR does not know op either, its properties.
func (w *writer) attributes(op *ir.Op, kind *opKind) (attrs []ir.NamedAttr, properties *ir.Attr) {
	if op.Has(ir.Unregistered) {
		attrs, properties = op.Discardable().Entries(), op.Attr(0)
	} else {
		attrs = op.NamedAttrs()
	}
	if op.Def == affine.LinearizeIndex && op.Named("disjoint") != nil { // MLIR would not find it in the dictionary
		w.refusef("MLIR stores its properties in a way of their own")
	}
	if properties != nil {
		switch l := kind.layout; {
		case w.version < versionOfProperties:
			w.refusef("LLVM %d has no properties", w.target)
			return nil, nil
		case l == nil:
		case l.opaque || !properties.Is(ir.DictAttr) || slices.ContainsFunc(l.fields, func(f field) bool {
			return f.kind == plainNumber
		}):
			w.refusef("MLIR stores its properties in a way of their own")
		default:
			attrs, properties = slices.Concat(attrs, properties.Entries()), nil
		}
	}
	if len(attrs) > len(op.Discardable().Entries()) {
		slices.SortFunc(attrs, func(a, b ir.NamedAttr) int { return strings.Compare(a.Name, b.Name) })
	}
	for i := 1; i < len(attrs); i++ {
		if attrs[i].Name == attrs[i-1].Name {
			w.refusef("'%s' is both a property and an attribute", attrs[i].Name)
		}
	}
	return attrs, properties
}

func (w *writer) regions(buf []byte, op *ir.Op, nextValue int) []byte {
	isolated := op.Has(ir.Isolated)
	buf = appendFlagged(buf, len(op.Regions()), isolated)
	if isolated {
		nextValue = 0
	}
	start := len(buf)
	for _, region := range op.Regions() {
		buf = w.region(buf, region, nextValue)
	}
	if isolated && w.version >= versionOfNestedSections {
		buf = slices.Insert(buf, start, appendNumbers([]byte{byte(irSection)}, len(buf)-start)...)
	}
	return buf
}

func (w *writer) region(buf []byte, region *ir.Region, firstValue int) []byte {
	buf = appendNumbers(buf, len(region.Blocks()))
	if len(region.Blocks()) == 0 {
		return buf
	}
	nextValue, numOps := firstValue, make([]int, len(region.Blocks()))
	number := func(v *ir.Value) {
		v.Mark = int32(nextValue)
		nextValue++
	}
	for i, block := range region.Blocks() {
		block.Mark = int32(i)
		for _, arg := range block.Args() {
			number(arg)
		}
		for op := range block.Ops() {
			numOps[i]++
			for result := range op.NumResults() {
				number(op.Result(result))
			}
		}
	}
	buf = appendNumbers(buf, nextValue-firstValue)
	for i, block := range region.Blocks() {
		buf = w.arguments(appendFlagged(buf, numOps[i], len(block.Args()) > 0), block)
		for op := range block.Ops() {
			buf = w.operation(buf, op, nextValue)
		}
	}
	return buf
}

func (w *writer) arguments(buf []byte, block *ir.Block) []byte {
	if len(block.Args()) == 0 {
		return buf
	}
	w.current = block.Parent()
	buf = appendNumbers(buf, len(block.Args()))
	for _, arg := range block.Args() {
		buf = appendNumbers(w.appendFlaggedSince(buf, versionOfElidedLocations, w.typ(arg.Type()), true),
			w.location(arg.Loc()))
	}
	if w.version < versionOfUseOrders {
		return buf
	}
	if orders := appendUseOrders(nil, len(block.Args()), block.Arg); len(orders) > 0 {
		return append(append(buf, hasUseOrders), orders...)
	}
	return append(buf, 0)
}
