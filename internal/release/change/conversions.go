package change

import (
	"slices"

	"tosa-opt/internal/ir"
)

// ListInts returns the numbers of `[1, 2]`.
func ListInts(a *ir.Attr) ([]int64, bool) {
	if !a.Is(ir.ListAttr) {
		return nil, false
	}
	values := make([]int64, len(a.Members()))
	for i, member := range a.Members() {
		if !member.Is(ir.IntegerAttr) {
			return nil, false
		}
		values[i] = member.Int()
	}
	return values, true
}

// IntList returns `[1, 2]` with items of type t.
func IntList(t *ir.Type, values ...int64) *ir.Attr {
	members := make([]*ir.Attr, len(values))
	for i, value := range values {
		members[i] = ir.Int(t, value)
	}
	return ir.List(members...)
}

// ArrayInts returns the numbers of `array<i64: 1, 2>`.
func ArrayInts(a *ir.Attr) ([]int64, bool) {
	if !a.Is(ir.DenseArrayAttr) || !a.Type().IsInteger() {
		return nil, false
	}
	return a.Ints(), true
}

// Fits reports whether the integer type t holds all the values.
func Fits(t *ir.Type, values ...int64) bool {
	s := t.Scalar()
	return !slices.ContainsFunc(values, func(n int64) bool { return s.Int(s.Wrap(uint64(n))) != n })
}

// ListToArray is the change from `[1, 2]` to `array<t: 1, 2>`.
func ListToArray(name string, t *ir.Type, ops ...string) Change {
	up := ArrayOfList(t)
	c := AttrRespelled(name, up, func(a *ir.Attr) *ir.Attr {
		if values, ok := ArrayInts(a); ok {
			return IntList(t, values...)
		}
		return nil
	}, ops...)
	// Making the list only to learn that there is one would intern each of a network's multipliers.
	c.Spelled = func(f *Form) Era {
		a := f.Attr(name)
		return EraOf(up(a) != nil, a.Is(ir.DenseArrayAttr) && a.Type().IsInteger())
	}
	return c
}

// ArrayOfList turns `[1, 2]` into `array<t: 1, 2>`.
func ArrayOfList(t *ir.Type) Conversion {
	return func(a *ir.Attr) *ir.Attr {
		if values, ok := ListInts(a); ok && Fits(t, values...) {
			return ir.Array(t, values)
		}
		return nil
	}
}

// Narrowed is the change of an integer, or of an array of them, to a narrower type.
func Narrowed(name string, from, to *ir.Type, ops ...string) Change {
	return AttrRespelled(name, Retyping(from, to), Retyping(to, from), ops...)
}

// Retyping gives an integer, or an array of them, another type that holds it.
func Retyping(from, to *ir.Type) Conversion {
	return func(a *ir.Attr) *ir.Attr {
		switch {
		case a.Type() != from:
			return nil
		case a.Is(ir.IntegerAttr) && Fits(to, a.Int()):
			return ir.Int(to, a.Int())
		case a.Is(ir.DenseArrayAttr) && Fits(to, a.Ints()...):
			return ir.Array(to, a.Ints())
		default:
			return nil
		}
	}
}

// StringToEnum is the change from `"CASE"` to an enumeration.
func StringToEnum(name string, enum *ir.Enum, ops ...string) Change {
	return AttrRespelled(name, CaseOfString(enum), StringOfCase(enum), ops...)
}

// CaseOfString turns `"CASE"` into a case of an enumeration.
func CaseOfString(enum *ir.Enum) Conversion {
	return func(a *ir.Attr) *ir.Attr {
		if !a.Is(ir.StringAttr) || !slices.Contains(enum.Cases, a.Str()) {
			return nil
		}
		return enum.Case(a.Str())
	}
}

// StringOfCase is the reverse of CaseOfString.
func StringOfCase(enum *ir.Enum) Conversion {
	return func(a *ir.Attr) *ir.Attr {
		if !enum.Kind.Holds(a) {
			return nil
		}
		return ir.String(a.Body())
	}
}

// ForEachItem applies a conversion to a list that is not empty.
func ForEachItem(convert Conversion) Conversion {
	return func(a *ir.Attr) *ir.Attr {
		if !a.Is(ir.ListAttr) || len(a.Members()) == 0 {
			return nil
		}
		items := make([]*ir.Attr, len(a.Members()))
		for i, member := range a.Members() {
			items[i] = convert(member)
			if items[i] == nil {
				return nil
			}
		}
		return ir.List(items...)
	}
}

// FormerSegmentSizes is what ir.SegmentSizes was called before LLVM 17.
const FormerSegmentSizes = "operand_segment_sizes"

// ArrayOfVector turns a dense constant of i32 into an array.
func ArrayOfVector(a *ir.Attr) *ir.Attr {
	if !a.Is(ir.DenseAttr) || a.Type().Elem() != ir.I32 || a.Elements().Len() > LongestList {
		return nil
	}
	return ir.Array(ir.I32, a.Elements().Ints())
}

// VectorOfArray is the reverse of ArrayOfVector.
func VectorOfArray(a *ir.Attr) *ir.Attr {
	if values, ok := ArrayInts(a); ok {
		return ir.DenseInts(ir.Vector([]int64{int64(len(values))}, ir.I32), values)
	}
	return nil
}
