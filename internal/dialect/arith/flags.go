package arith

import (
	"slices"
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// flagsSlot is where an arithmetic operation or a TruncI has its flags, if it takes any.
const flagsSlot = 0

// The names of the attributes that custom forms spell after their operands.
const (
	fastMathName = "fastmath"
	overflowName = "overflowFlags"
	exactName    = "isExact"
	roundingName = "roundingmode"
	nonNegName   = "nonNeg"
)

var (
	fastMath = defineFlags("fastmath", "Floating point fast math flags", ",", "fast",
		"reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn")
	overflow      = defineFlags("overflow", "Integer overflow arith flags", ", ", "", "nsw", "nuw")
	roundingModes = newCases(ir.I32, "to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away")
)

// flagSet is an attribute that holds any number of flags, written `#arith.keyword<a, b>`.
type flagSet struct {
	keyword, separator string
	flags              []string // flag i is bit i
	all                string   // the word for all flags together, if there is one
	kind               *ir.AttrConstraint
	none               *ir.Attr
}

func defineFlags(keyword, summary, separator, all string, flags ...string) *flagSet {
	name := "arith." + keyword
	set := &flagSet{
		keyword: keyword, separator: separator, flags: flags, all: all, none: ir.NewDialectAttr(name, "<none>", nil),
	}
	set.kind = &ir.AttrConstraint{
		Summary: summary, Name: name, Holds: func(a *ir.Attr) bool { return a == set.none || a.Name() == name },
	}
	syntax.DefineAttr(name, set.build)
	return set
}

func (f *flagSet) everyBit() uint { return 1<<len(f.flags) - 1 }

type flagsNode struct {
	Words []syntax.Word `parser:"'<' (@@ (',' @@)*)? '>'"`
}

func (f *flagSet) build(node *flagsNode, src syntax.Source) *ir.Attr {
	var bits uint
	for _, flag := range node.Words {
		word := flag.Text
		if word != "none" && f.bitsOfWord(word) == 0 {
			words := strings.TrimSuffix(strings.Join(f.flags, ", ")+", "+f.all, ", ")
			src.Expectedf(flag.Pos, "%s flag to be one of: none, %s", f.keyword, words)
		}
		bits |= f.bitsOfWord(word)
	}
	return f.attr(bits)
}

func (f *flagSet) bitsOfWord(word string) uint {
	if i := slices.Index(f.flags, word); i >= 0 {
		return 1 << i
	}
	if word == f.all {
		return f.everyBit()
	}
	return 0
}

// bits is the reverse of attr. An absent attribute has none.
func (f *flagSet) bits(a *ir.Attr) (bits uint) {
	if a == nil || a == f.none {
		return 0
	}
	for word := range strings.SplitSeq(a.Body(), f.separator) {
		bits |= f.bitsOfWord(word)
	}
	return bits
}

func (f *flagSet) attr(bits uint) *ir.Attr {
	if bits == 0 {
		return f.none
	}
	words := slices.DeleteFunc(slices.Clone(f.flags), func(flag string) bool { return bits&f.bitsOfWord(flag) == 0 })
	if bits == f.everyBit() && f.all != "" {
		words = []string{f.all}
	}
	return ir.NewDialectAttr(f.none.Name(), "<"+strings.Join(words, f.separator)+">", nil)
}

func (f *flagSet) holds(a *ir.Attr, flag string) bool { return f.bits(a)&f.bitsOfWord(flag) != 0 }

// HasFlag reports whether op has a fast-math or overflow flag, such as "nnan" or "nsw".
func HasFlag(op *ir.Op, flag string) bool {
	if slot := op.Def.AttrSlot(overflowName); slot >= 0 {
		return overflow.holds(op.Attr(slot), flag)
	}
	slot := op.Def.AttrSlot(fastMathName)
	return slot >= 0 && fastMath.holds(op.Attr(slot), flag)
}

// IsNonNegative reports whether an unsigned cast promises that the top bit of its operand is clear.
func IsNonNegative(op *ir.Op) bool {
	slot := op.Def.AttrSlot(nonNegName)
	return slot >= 0 && op.HasAttr(slot)
}

// RoundingMode returns how an operation rounds, as its custom form says it, or "" for the default: to
// nearest, ties to even.
func RoundingMode(op *ir.Op) string {
	if slot := op.Def.AttrSlot(roundingName); slot >= 0 && op.HasAttr(slot) {
		return roundingModes.names[op.Attr(slot).Int()]
	}
	return ""
}

// flagsOf returns the flags of op, for another operation to take over.
func flagsOf(op *ir.Op) ir.NamedAttr {
	return ir.With(op.Def.Attrs[flagsSlot].Name, op.Attr(flagsSlot))
}
