package printer

import (
	"slices"
	"strconv"

	"tosa-opt/internal/ir"
)

// valueName is the name of a value that is not just a number.
type valueName struct {
	base   string // such as "arg" or "cst", or "" for a numbered group of results
	number int32  // follows the base, or -1
	member int32  // the place in a group of several results, or -1
	suffix bool   // the number only tells equal bases apart, and follows an underscore
}

// nameTable names values as MLIR does. The Mark of a value is its number, or the
// complement of its index in others; that of a block is its place in its region.
type nameTable struct {
	others []valueName
	// taken holds the bases that enclosing regions use without a suffix.
	taken map[string]bool
	// generic gives no value a name, and no two values the same number.
	generic bool
}

// counters are the next numbers. A nested region goes on from where the region around it ended.
type counters struct{ value, arg, suffix int32 }

func (d *document) nameAll(root *ir.Op) {
	t := &d.names
	t.generic, t.taken = d.Generic, map[string]bool{}
	var next counters
	t.nameResults(root, &next, nil)
	t.nameRegions(root, &next)
}

func (t *nameTable) nameRegions(op *ir.Op, next *counters) {
	for _, region := range slices.Backward(op.Regions()) {
		if own := *next; t.generic {
			t.nameRegion(region, next)
		} else {
			t.nameRegion(region, &own)
		}
	}
}

func (t *nameTable) nameRegion(region *ir.Region, next *counters) {
	claimed, nesting := make([]string, 0, 4), false
	for i, block := range region.Blocks() {
		block.Mark = int32(i)
		for _, arg := range block.Args() {
			if base := t.baseOf(arg, region.Parent().Def.ArgName); base != "" || i > 0 {
				claimed = t.nameGroup(arg, 1, base, next, claimed)
			} else {
				t.set(arg, valueName{base: "arg", number: next.arg, member: -1})
				next.arg++
			}
		}
		for op := block.First(); op != nil; op = op.Next() {
			claimed = t.nameResults(op, next, claimed)
			nesting = nesting || len(op.Regions()) > 0
		}
	}
	// MLIR visits the last region first, which shows in the numbers of the generic form.
	for i := len(region.Blocks()) - 1; i >= 0 && nesting; i-- {
		for op := region.Blocks()[i].Last(); op != nil; op = op.Prev() {
			t.nameRegions(op, next)
		}
	}
	for _, base := range claimed {
		delete(t.taken, base)
	}
}

func (t *nameTable) baseOf(v *ir.Value, namer func(*ir.Value) string) string {
	if namer == nil || t.generic {
		return ""
	}
	return namer(v)
}

// nameResults starts a group at the first result and at each that has a name.
func (t *nameTable) nameResults(op *ir.Op, next *counters, claimed []string) []string {
	for first := 0; first < op.NumResults(); {
		end := first + 1
		for end < op.NumResults() && t.baseOf(op.Result(end), op.Def.ResultName) == "" {
			end++
		}
		claimed = t.nameGroup(op.Result(first), end-first, t.baseOf(op.Result(first), op.Def.ResultName), next, claimed)
		first = end
	}
	return claimed
}

// nameGroup names size values from first on, and returns claimed with any base that they took.
func (t *nameTable) nameGroup(first *ir.Value, size int, base string, next *counters, claimed []string) []string {
	name := valueName{base: base, number: -1, member: -1}
	switch {
	case base == "":
		name.number = next.value
		next.value++
	case t.taken[base]:
		name.number, name.suffix = next.suffix, true
		next.suffix++
	default:
		t.taken[base], claimed = true, append(claimed, base)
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
	return claimed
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
	if buf = append(buf, name.base...); name.suffix {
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
