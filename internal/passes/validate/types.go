package validate

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// The element types of TOSA: as the specification calls them, and as MLIR does.
var (
	specNames = []string{
		"i1", "i4", "i8", "i16", "i32", "i48", "i64", "f16", "f32", "bf16",
		"fp8e4m3", "fp8e5m2", "fp6e2m3", "fp6e3m2", "fp4e2m1", "fp8e8m0", "mxint8",
	}
	mlirNames = []string{
		"i1", "i4", "i8", "i16", "i32", "i48", "i64", "f16", "f32", "bf16",
		"f8E4M3FN", "f8E5M2", "f6E2M3FN", "f6E3M2FN", "f4E2M1FN", "f8E8M0FNU", "!tosa.mxint8",
	}
)

// signature is the element types of an operation. Each is an index into specNames, or -1.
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
		s.add(slices.Index(mlirNames, strings.TrimPrefix(t.Elem().String(), "u")))
	}
}

func (s signature) String() string {
	names := make([]string, s.count)
	for i := range names {
		names[i] = "?"
		if s.types[i] >= 0 {
			names[i] = specNames[s.types[i]]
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

// support is a tosa.Support with its rows spelled out.
type support struct {
	always     tosa.Features
	signatures []signature
	needs      []tosa.Features // for each signature
}

var supports = sync.OnceValue(func() map[*ir.OpDef]support {
	table := map[*ir.OpDef]support{}
	for def := range tosa.Operators(0) {
		types := tosa.OperatorOf(def).Types
		s := support{always: types.Always}
		for _, r := range types.Rows {
			for choice := range strings.FieldsSeq(r.Choices) {
				s.signatures, s.needs = append(s.signatures,
					fill(types.Pattern, strings.Split(choice, ","))), append(s.needs, r.Needs)
			}
		}
		table[def] = s
	}
	return table
})

func fill(pattern string, choice []string) (s signature) {
	for _, letter := range pattern {
		s.add(slices.Index(specNames, choice[letter-'A']))
	}
	return s
}

// typeNeeds returns what op needs for its element types, and whether any target supports them.
func typeNeeds(op *ir.Op) (needs tosa.Features, supported bool) {
	s := supports()[op.Def]
	if s.signatures == nil {
		return s.always, true
	}
	if i := slices.Index(s.signatures, signatureOf(op)); i >= 0 {
		return s.always | s.needs[i], true
	}
	return s.always, false
}

func unsupportedTypes(op *ir.Op) error {
	got := signatureOf(op)
	closest := slices.MaxFunc(supports()[op.Def].signatures, func(a, b signature) int {
		return got.agreement(a) - got.agreement(b)
	})
	return op.Errorf("illegal: operation operand/result data types did not align with any profile or extension, got (%s), did you mean (%s)? "+
		"Otherwise, please refer to the 'supported data types' for '%s' in the specification.", got, closest, op.Name())
}

// checkElementTypes refuses types that are not TOSA's at all.
func checkElementTypes(op *ir.Op, allowUnsigned bool) error {
	for _, t := range typesOf(op) {
		elem := t.Elem()
		if !slices.Contains(mlirNames, elem.String()) && !tosa.IsShapeType(elem) &&
			(!allowUnsigned || !slices.Contains([]string{"ui8", "ui16", "ui32"}, elem.String())) {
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
