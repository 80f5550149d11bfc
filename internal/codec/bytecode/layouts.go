package bytecode

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/release"
)

// layoutTable has a line for each operation of MLIR that has properties: its name, and then
// `release=field,field` for each release that changed them. A field is `name:kind`, with a `?` if it
// is optional. A layout of `!` has a property that is stored in a way of the operation's own.
//
//go:embed properties.txt
var layoutTable string

// recentLayouts continues the lines of layoutTable for the releases whose headers cannot be installed.
// It follows the definitions of their operations, and covers those that tosa-opt defines.
const recentLayouts = `
arith.addf 23=fastmath:x?,roundingmode:x?
arith.convertf 23=fastmath:x?,roundingmode:x?
arith.divf 23=fastmath:x?,roundingmode:x?
arith.extui 23=nonNeg:u?
arith.flush_denormals 23=fastmath:x?
arith.index_castui 23=nonNeg:u?
arith.mulf 23=fastmath:x?,roundingmode:x?
arith.subf 23=fastmath:x?,roundingmode:x?
arith.uitofp 23=nonNeg:u?
tosa.argmin 24=axis:i,nan_mode:x?
tosa.assert_equal_shape 23=allow_broadcast:i
tosa.avg_pool2d_adaptive 23=acc_type:t
tosa.cast 24=input_unsigned:i?
tosa.conv2d_block_scaled 23=block_size:x
tosa.max_pool2d_adaptive 23=nan_mode:x?
tosa.reshape_block_scaled 23=block_size:x
tosa.row_gather_block_scaled 23=block_size:x
`

// untabulatedRelease is the one whose headers are not in the table.
// Its operations have the layout of the release after it, or else of the one before.
const untabulatedRelease release.Release = 18

// field is a property in the order of the file.
type field struct {
	name     string
	kind     byte // a key of kindsOfField, or one of the constants below
	length   int  // of sparseSizes
	optional bool
}

const (
	anyAttr      = 'x'
	elementsAttr = 'e'
	plainNumber  = 'n' // an i32 without an attribute around it
	attrSizes    = 'o' // the sizes of segments as version 5 stores them
	sparseSizes  = '#' // and as version 6 does; the table gives their number
)

var kindsOfField = [...]ir.AttrKind{
	'i': ir.IntegerAttr, 'f': ir.FloatAttr, 's': ir.StringAttr, 't': ir.TypeAttr, 'u': ir.UnitAttr,
	'l': ir.ListAttr, 'd': ir.DictAttr, 'y': ir.SymbolAttr, 'a': ir.DenseArrayAttr, attrSizes: ir.DenseArrayAttr,
}

// takes reports whether an attribute can be the value of the field.
func (f field) takes(a *ir.Attr) bool {
	switch {
	case f.kind == anyAttr:
		return true
	case f.kind == elementsAttr:
		return a.IsElements() || a.Is(ir.DialectAttr)
	case a.Is(ir.VerbatimAttr):
		return f.kind == 'i' || f.kind == 'f'
	default:
		return a.Is(kindsOfField[f.kind])
	}
}

// layout is the properties that an operation has had since a release.
type layout struct {
	since  release.Release
	fields []field
	// opaque says that the fields are not known.
	opaque bool
}

func (l layout) has(name string) bool {
	return slices.ContainsFunc(l.fields, func(f field) bool { return f.name == name })
}

// layoutsOf returns the layouts that an operation can have in the files of a producer, newest first.
func layoutsOf(name string, p producer) []layout {
	line := lineOf(layoutTable, name) + " " + lineOf(recentLayouts, name)
	if p.newest == untabulatedRelease {
		p.newest++
	}
	var layouts []layout
	for _, text := range slices.Backward(strings.Fields(line)) {
		l := parseLayout(text)
		if l.since <= p.newest {
			layouts = append(layouts, l)
		}
		if l.since <= p.oldest {
			break
		}
	}
	return layouts
}

func lineOf(table, name string) string {
	_, rest, _ := strings.Cut(table, "\n"+name+" ")
	line, _, _ := strings.Cut(rest, "\n")
	return line
}

func parseLayout(text string) layout {
	number, fields, _ := strings.Cut(text, "=")
	since, _ := strconv.Atoi(number)
	l := layout{since: release.Release(since), opaque: fields == "!"}
	for spelled := range strings.SplitSeq(fields, ",") {
		if name, kind, ok := strings.Cut(spelled, ":"); ok {
			f := field{name: name, kind: kind[0], optional: strings.HasSuffix(kind, "?")}
			if length, err := strconv.Atoi(kind); err == nil {
				f.kind, f.length = sparseSizes, length
			}
			l.fields = append(l.fields, f)
		}
	}
	return l
}
