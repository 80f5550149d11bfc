package compare

import (
	"fmt"
	"hash/crc32"
	"math"
	"slices"
	"strconv"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/support/textdiff"
)

// weight is a constant that is too long to be shown.
type weight struct {
	*ir.Elements
	// hash only guides the alignment. The elements decide what differs.
	hash uint64
	// role says what it is to its operation, and title names it for a reader.
	role, title string
}

func newWeight(source *diag.Source, op *ir.Op, attr ir.NamedAttr) *weight {
	elements := attr.Value.Elements()
	w := &weight{
		Elements: elements, hash: uint64(crc32.ChecksumIEEE(elements.Bytes())),
		role: fmt.Sprintf("'%s' of %s", attr.Name, op.Name()),
	}
	name := layerName(op)
	if resource := attr.Value.Resource(); name == "" && resource != nil {
		name = strconv.Quote(resource.Name)
	}
	if symbol := op.SymbolName(); symbol != "" {
		name = ir.Symbol(symbol).String()
	}
	if use := firstUse(op); use != nil {
		user := use.Owner()
		w.role = fmt.Sprintf("operand %d of %s", use.Index(), user.Name())
		if len(user.Def.Operands) == user.NumOperands() && user.Def.Operands[use.Index()].Name != "" {
			w.role = fmt.Sprintf("'%s' of %s", user.Def.Operands[use.Index()].Name, user.Name())
		}
		if layer := layerName(user); name == "" && layer != "" {
			name = "of " + layer
		}
	}
	w.title = w.role
	if name != "" {
		w.title = name + ", " + w.role
	}
	if source.Describe == nil && op.Loc.Pos != diag.NoPos {
		line, _ := source.LineColumn(op.Loc.Pos)
		w.title += fmt.Sprintf(", at line %d", line)
	}
	return w
}

// firstUse returns the use of a constant that comes first in the file, or nil for any other operation.
func firstUse(op *ir.Op) (first *ir.Use) {
	if !op.Has(ir.Constant) {
		return nil
	}
	for use := range op.Result(0).Uses() {
		if first == nil || use.Owner().Loc.Pos <= first.Owner().Loc.Pos {
			first = use
		}
	}
	return first
}

// layerName returns the first name in the location of an operation, quoted, or "".
func layerName(op *ir.Op) (name string) {
	if op.Loc.Attr == nil {
		return ""
	}
	op.Loc.Attr.Walk(func(place *ir.Attr) bool {
		if name == "" && place.Is(ir.LocationAttr) && place.Bits() == ir.NameLoc {
			name = strconv.Quote(place.Str())
		}
		return name == ""
	})
	return name
}

// changedWeights describes each weight that has other elements than its counterpart.
// In a run of changed lines, the counterpart is the first removed weight with the same role and type.
func changedWeights(aligned []textdiff.Line, older, newer []line) (changes []string) {
	compared := map[[2]*weight]bool{}
	report := func(was, is *weight) {
		if compared[[2]*weight{was, is}] {
			return
		}
		compared[[2]*weight{was, is}] = true
		if change := describeChange(was, is); change != "" {
			changes = append(changes, fmt.Sprintf("weight %s (%s): %s", is.title, is.Type(), change))
		}
	}
	var removed []*weight
	for _, l := range aligned {
		switch l.Change {
		case textdiff.Kept:
			for i := range min(len(older[0].weights), len(newer[0].weights)) {
				report(older[0].weights[i], newer[0].weights[i])
			}
			older, newer, removed = older[1:], newer[1:], nil
		case textdiff.Removed:
			removed = append(removed, older[0].weights...)
			older = older[1:]
		case textdiff.Added:
			for _, is := range newer[0].weights {
				i := slices.IndexFunc(removed, func(was *weight) bool {
					return was.role == is.role && was.Type() == is.Type()
				})
				if i >= 0 {
					report(removed[i], is)
					removed = slices.Delete(removed, i, i+1)
				}
			}
			newer = newer[1:]
		}
	}
	return changes
}

// describeChange returns "" if two weights have the same bits.
func describeChange(was, is *weight) string {
	element := is.Type().Scalar()
	if was.Len() != is.Len() || was.Type().Scalar() != element {
		return "it was a " + was.Type().String()
	}
	if was.Elements == is.Elements {
		return ""
	}
	stored, repeats := is.Len(), 1
	if was.IsSplat() && is.IsSplat() {
		stored, repeats = 1, is.Len()
	}
	count, worst, largest := 0, -1, 0.0
	for i := range stored {
		if was.Bits(i) == is.Bits(i) {
			continue
		}
		count += repeats
		distance := distanceAt(was, is, i)
		if worst < 0 || distance > largest {
			worst, largest = i, distance
		}
	}
	if count == 0 {
		return ""
	}
	return fmt.Sprintf("%d of %d elements changed, by at most %.6g: %s to %s at %v", count, is.Len(), largest,
		element.Readable(was.Bits(worst)), element.Readable(is.Bits(worst)), coordinates(worst, is.Type().Shape()))
}

// distanceAt takes a NaN as infinitely far from anything else.
func distanceAt(was, is *weight, i int) float64 {
	if element := is.Type().Scalar(); !element.IsFloat() {
		distance := uint64(is.Int(i) - was.Int(i)) // right even if the subtraction wraps
		if element.Order(is.Bits(i), was.Bits(i)) == scalar.Less {
			distance = -distance
		}
		return float64(distance)
	}
	if distance := math.Abs(was.Float(i) - is.Float(i)); !math.IsNaN(distance) {
		return distance
	}
	return math.Inf(1)
}

func coordinates(index int, shape []int64) string {
	at := make([]int64, len(shape))
	for axis := len(shape) - 1; axis >= 0; axis-- {
		at[axis] = int64(index) % shape[axis]
		index /= int(shape[axis])
	}
	return "[" + ir.JoinSizes(at, ", ") + "]"
}
