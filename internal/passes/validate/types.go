package validate

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// signature is the element types of an operation. Each is an index into tosa.ElementTypes, or -1.
type signature struct {
	types [7]int8 // as many as a convolution has
	count int
}

func (s *signature) add(index int) {
	s.types[s.count] = int8(index)
	s.count++
}

// addElem adds the element type of t, taking unsigned integers for signless ones.
func (s *signature) addElem(t *ir.Type) {
	if !tosa.IsShapeType(t) {
		s.add(tosa.ElementIndex(t.Elem()))
	}
}

func (s signature) String() string {
	names := make([]string, s.count)
	for i := range names {
		names[i] = "?"
		if s.types[i] >= 0 {
			names[i] = tosa.ElementTypes()[s.types[i]].Name
		}
	}
	return strings.Join(names, ",")
}

func (s signature) agreement(other signature) (count int) {
	for i := range s.count {
		if s.types[i] == other.types[i] {
			count++
		}
	}
	return count
}

// signatureOf lists the types that an operator leaves open: those of its operands, its accumulator and its results.
func signatureOf(op *ir.Op) (s signature) {
	if op.Def == tosa.Variable {
		s.addElem(tosa.VariableOp{Op: op}.TensorType())
	}
	open := tosa.OperatorOf(op.Def).Types.Operands
	for i := range op.NumOperands() {
		if open == nil || slices.Contains(open, i) {
			s.addElem(op.Operand(i).Type())
		}
	}
	if slot := op.Def.AttrSlot("acc_type"); slot >= 0 {
		s.addElem(op.Attr(slot).Type())
	}
	for i := range op.NumResults() {
		s.addElem(op.Result(i).Type())
	}
	return s
}

// choice is one signature of an operator, with what it needs.
type choice struct {
	signature
	needs tosa.Features
}

// choices spells out the rows of each operator, once they are asked for.
var choices = sync.OnceValue(func() map[*ir.OpDef]func() []choice {
	table := map[*ir.OpDef]func() []choice{}
	for def := range tosa.Operators(0) {
		table[def] = sync.OnceValue(func() (all []choice) {
			types := tosa.OperatorOf(def).Types
			for _, row := range types.Rows {
				for names := range row.Each {
					all = append(all, newChoice(types.Pattern, names, types.Always|row.Needs))
				}
			}
			return all
		})
	}
	return table
})

func choicesOf(op *ir.Op) []choice {
	if spell := choices()[op.Def]; spell != nil {
		return spell()
	}
	return nil
}

func newChoice(pattern string, names []string, needs tosa.Features) choice {
	c := choice{needs: needs &^ tosa.Deduced}
	for _, letter := range pattern {
		name := names[unicode.ToUpper(letter)-'A']
		i := slices.IndexFunc(tosa.ElementTypes(), func(e tosa.ElementType) bool { return e.Name == name })
		if i < 0 { // the tensor is absent
			continue
		}
		if needs&tosa.Deduced != 0 {
			c.needs |= tosa.ElementTypes()[i].Needs
		}
		if unicode.IsLower(letter) && tosa.ElementTypes()[i].IsBlockScaled() {
			i = tosa.ElementIndex(ir.F32)
		}
		c.add(i)
	}
	return c
}

// typeNeeds returns what op needs for its element types, and whether it can have them at all.
// Where the specification lists them twice, it prefers what t has.
// A module of LLVM 22 gets the rows that came later only if it targets the draft.
func (t target) typeNeeds(op *ir.Op) (needs tosa.Features, supported bool) {
	all := choicesOf(op)
	if types := tosa.OperatorOf(op.Def).Types; types != nil {
		needs = types.Always
	}
	if all == nil {
		return needs, true
	}
	got := signatureOf(op)
	for _, c := range all {
		if c.signature != got || c.needs&tosa.Unknown22 != 0 && !t.allows(tosa.Draft) && !tosa.IsOf23(op) {
			continue
		}
		own := t.splitMXFP(c)
		if t.hasAll(own) {
			return own, true
		}
		if !supported {
			needs, supported = own, true
		}
	}
	return needs, supported
}

func (t target) hasAll(needs tosa.Features) bool {
	profiles := needs & tosa.AllProfiles
	return t.allows(needs&^profiles) && (profiles == 0 || profiles&t.Features != 0)
}

// splitMXFP returns what a choice needs. A target that has the parts of the extension mxfp, and not the whole,
// needs those for the types of the choice.
func (t target) splitMXFP(c choice) tosa.Features {
	needs := c.needs &^ tosa.Unknown22
	if needs&tosa.ExtMXFP == 0 || t.allows(tosa.ExtMXFP) || t.Features&tosa.MXExtensions == 0 {
		return needs
	}
	for _, i := range c.types[:c.count] {
		needs |= tosa.ElementTypes()[i].InBlocks
	}
	return needs &^ tosa.ExtMXFP
}

func unsupportedTypes(op *ir.Op) error {
	got, known := signatureOf(op), choicesOf(op)
	if !tosa.IsOf23(op) && tosa.OperatorOf(op.Def).Since < 23 {
		known = slices.DeleteFunc(slices.Clone(known), func(c choice) bool { return c.needs&tosa.Unknown22 != 0 })
	}
	closest := slices.MaxFunc(known, func(a, b choice) int {
		return got.agreement(a.signature) - got.agreement(b.signature)
	})
	return op.Errorf("illegal: operation operand/result data types did not align with any profile or extension, got (%s), did you mean (%s)? "+
		"Otherwise, please refer to the 'supported data types' for '%s' in the specification.",
		got, closest.signature, op.Name())
}

// checkElementTypes refuses types that are not TOSA's at all.
func checkElementTypes(op *ir.Op, allowUnsigned bool) error {
	for _, t := range typesOf(op) {
		elem := t.Elem()
		isLegal := tosa.ElementIndex(elem) >= 0 || tosa.IsShapeType(elem)
		if elem.IsUnsigned() {
			isLegal = allowUnsigned && slices.Contains([]int{8, 16, 32}, elem.Width())
		}
		if !isLegal {
			return op.Errorf("is not profile-aligned: element type '%s' is not legal", elem)
		}
	}
	return nil
}

// typesOf yields the types of the operands and then the results, each after its role.
func typesOf(op *ir.Op) iter.Seq2[string, *ir.Type] {
	return func(yield func(string, *ir.Type) bool) {
		for i := range op.NumOperands() {
			if !yield("operand", op.Operand(i).Type()) {
				return
			}
		}
		for i := range op.NumResults() {
			if !yield("result", op.Result(i).Type()) {
				return
			}
		}
	}
}
