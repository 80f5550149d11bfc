package printer

import (
	"slices"
	"strconv"

	"tosa-opt/internal/ir"
)

// valueName is the name of a value that is not just a number.
type valueName struct {
	base   int32 // an index into nameTable.bases
	number int32 // follows the base, or -1
	member int32 // the place in a group of several results, or -1
}

// nameBase is the start of a name, such as "cst".
// The number after it follows an underscore, except for the fixed bases.
type nameBase struct {
	text string
	// taken says that an enclosing region uses it without a number.
	taken bool
}

// The fixed bases: none, for a numbered group of results, and that of the arguments of an entry block.
const (
	noBase int32 = iota
	argBase
)

// nameTable names values as MLIR does. The Mark of a value is its number, or the
// complement of its index in others; that of a block is its place in its region.
type nameTable struct {
	others []valueName
	bases  []nameBase
	byText map[string]int32
	// claimed and nesting are stacks, for the regions that are being named: the bases that they took, and their
	// operations with regions.
	claimed []int32
	nesting []*ir.Op
	opaque  map[*ir.Op]opaqueNames
	// generic asks no dialect for a name. unique gives no two values the same number.
	generic, unique, fromLocations bool
}

// counters are the next numbers. A nested region goes on from where the region around it ended.
type counters struct{ value, arg, suffix int32 }

func (d *document) nameAll(root *ir.Op) {
	t := &d.names
	t.generic = d.Generic
	t.unique = d.Generic || d.UniqueNumbers
	t.fromLocations = d.NamesFromLocations
	t.bases, t.byText = []nameBase{noBase: {}, argBase: {text: "arg"}}, map[string]int32{}
	var next counters
	t.nameResults(root, &next)
	t.nameRegions(root, &next)
}

func (t *nameTable) nameRegions(op *ir.Op, next *counters) {
	for _, region := range slices.Backward(op.Regions()) {
		if own := *next; t.unique {
			t.nameRegion(region, next)
		} else {
			t.nameRegion(region, &own)
		}
	}
}

func (t *nameTable) nameRegion(region *ir.Region, next *counters) {
	claimed, nesting := len(t.claimed), len(t.nesting)
	echoes := t.askedBy(region.Parent()).echoes
	for i, block := range region.Blocks() {
		block.Mark = int32(i)
		for _, arg := range block.Args() {
			if original := echoes[arg]; original != nil {
				arg.Mark = original.Mark
			} else if base := t.baseOf(arg, region.Parent().Def.ArgName); base != "" || i > 0 {
				t.nameGroup(arg, 1, base, next)
			} else if t.fromLocations { // a location may be named like an argument
				t.nameGroup(arg, 1, t.bases[argBase].text+strconv.Itoa(int(next.arg)), next)
				next.arg++
			} else {
				t.set(arg, valueName{base: argBase, number: next.arg, member: -1})
				next.arg++
			}
		}
		for op := block.First(); op != nil; op = op.Next() {
			t.nameResults(op, next)
			if len(op.Regions()) > 0 {
				t.nesting = ir.Push(t.nesting, op)
			}
		}
	}
	// MLIR visits the last region first, which shows in the numbers of the generic form.
	for _, op := range slices.Backward(t.nesting[nesting:]) {
		t.nameRegions(op, next)
	}
	for _, base := range t.claimed[claimed:] {
		t.bases[base].taken = false
	}
	t.claimed, t.nesting = t.claimed[:claimed], t.nesting[:nesting]
}

func (t *nameTable) baseOf(v *ir.Value, namer func(*ir.Value) string) string {
	if namer == nil || t.generic {
		return ""
	}
	return namer(v)
}

// nameResults starts a group at the first result and at each that has a name.
func (t *nameTable) nameResults(op *ir.Op, next *counters) {
	isGrouped := op.NumResults() > 1 && !slices.ContainsFunc(op.Results(), t.needsPlainName)
	for first := 0; first < op.NumResults(); {
		end := first + 1
		for isGrouped && end < op.NumResults() && t.baseOf(op.Result(end), op.Def.ResultName) == "" {
			end++
		}
		t.nameGroup(op.Result(first), end-first, t.baseOf(op.Result(first), op.Def.ResultName), next)
		first = end
	}
}

// nameGroup names size values from first on.
func (t *nameTable) nameGroup(first *ir.Value, size int, base string, next *counters) {
	if t.fromLocations {
		base = t.freeName(nameByLocation(first, base), next)
	}
	name := valueName{base: t.indexOf(base), number: -1, member: -1}
	switch {
	case base == "":
		name.number = next.value
		next.value++
	case t.bases[name.base].taken:
		name.number = next.suffix
		next.suffix++
	default:
		t.bases[name.base].taken, t.claimed = true, append(t.claimed, name.base)
	}
	switch {
	case size > 1:
		for name.member = 0; int(name.member) < size; name.member++ {
			t.set(first.Op().Result(first.Index()+int(name.member)), name)
		}
	case base == "":
		first.Mark = name.number
	default:
		t.set(first, name)
	}
}

func (t *nameTable) indexOf(base string) int32 {
	if base == "" {
		return noBase
	}
	index, known := t.byText[base]
	if !known {
		index = int32(len(t.bases))
		t.byText[base], t.bases = index, append(t.bases, nameBase{text: base})
	}
	return index
}

func (t *nameTable) set(v *ir.Value, name valueName) {
	v.Mark = ^int32(len(t.others))
	t.others = ir.Push(t.others, name)
}

// appendGroup appends the name of v without its place in its group, and returns that place or -1.
func (t *nameTable) appendGroup(buf []byte, v *ir.Value) ([]byte, int32) {
	buf = append(buf, '%')
	if v.Mark >= 0 || int(^v.Mark) >= len(t.others) { // the second only for a value from outside what is printed
		return strconv.AppendInt(buf, int64(v.Mark), 10), -1
	}
	name := &t.others[^v.Mark]
	buf = append(buf, t.bases[name.base].text...)
	if name.number >= 0 && name.base > argBase {
		buf = append(buf, '_')
	}
	if name.number >= 0 {
		buf = strconv.AppendInt(buf, int64(name.number), 10)
	}
	return buf, name.member
}

// memberOf returns the place of v in its group of results, or -1.
func (t *nameTable) memberOf(v *ir.Value) int32 {
	if v.Mark >= 0 {
		return -1
	}
	return t.others[^v.Mark].member
}
