package inputs

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/npy"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// Random is the word that asks for drawn elements.
const Random = "random"

// Reader turns what a user writes for an argument into its value.
type Reader struct {
	Random *rand.Rand
	// MaxBytes is the size of the largest tensor that may be made.
	MaxBytes int64
	// Warn is told when a value is not read as the numbers that were given.
	Warn func(message string)
}

// Read takes the path of a .npy file, a literal such as `2x2xf32=1,2,3,4`, or Random.
func (r Reader) Read(text string, t *ir.Type) (*interp.Tensor, error) {
	elem, ok := interp.ElemOf(t)
	if !ok {
		return nil, fmt.Errorf("the interpreter has no values of type '%s'", t)
	}
	value, err := r.read(text, t, elem)
	if err == nil && (!value.Fits(t) || t.IsNumber() && value.Rank() > 0) {
		err = fmt.Errorf("shape %s does not fit type '%s'", interp.List(value.Shape), t)
	}
	return value, err
}

func (r Reader) read(text string, t *ir.Type, elem scalar.Type) (*interp.Tensor, error) {
	if strings.HasSuffix(strings.ToLower(text), ".npy") {
		return npy.Read(strings.TrimPrefix(text, "@"), elem, r.MaxBytes, r.Warn)
	}
	if text == Random {
		shape := interp.Convert[int](t.Shape())
		for axis, size := range t.Shape() {
			if size == ir.Dynamic {
				shape[axis] = 1
			}
		}
		return r.fill(elem, shape, Random)
	}
	typeText, elements, ok := strings.Cut(text, "=")
	if !ok {
		return nil, fmt.Errorf("expected a .npy file, a literal such as 2x2xf32=1,2,3,4, or '%s'", Random)
	}
	sizes, ok := strings.CutSuffix(strings.TrimSpace(typeText), t.Storage().String())
	if !ok || sizes != "" && !strings.HasSuffix(sizes, "x") {
		return nil, fmt.Errorf("'%s' does not end in the element type '%s'", typeText, t.Storage())
	}
	var shape []int
	for size := range strings.FieldsFuncSeq(sizes, func(c rune) bool { return c == 'x' }) {
		n, err := strconv.ParseUint(size, 10, 62)
		if err != nil {
			return nil, fmt.Errorf("'%s' is not a size", size)
		}
		shape = append(shape, int(n))
	}
	return r.fill(elem, shape, elements)
}

// fill makes a tensor from Random, from one element for all, or from every element.
func (r Reader) fill(elem scalar.Type, shape []int, elements string) (*interp.Tensor, error) {
	count := interp.Count(shape)
	if int64(count) > r.MaxBytes/int64(elem.Size()) {
		return nil, fmt.Errorf("shape %s needs more than the %d bytes of --max-memory", interp.List(shape), r.MaxBytes)
	}
	t := interp.NewTensor(elem, shape...)
	if elements == Random {
		return Fill(t, Ordinary, r.Random), nil
	}
	words := strings.FieldsFunc(elements, func(c rune) bool { return unicode.IsSpace(c) || slices.Contains([]rune(",[]"), c) })
	if len(words) != count && len(words) != 1 {
		return nil, fmt.Errorf("shape %s has %d elements, but %d are given", interp.List(shape), count, len(words))
	}
	for i, word := range words {
		bits, ok := element(word, elem)
		if !ok {
			return nil, fmt.Errorf("'%s' is not a value of the element type", word)
		}
		if len(words) == 1 {
			return t.Fill(bits), nil
		}
		t.Set(i, bits)
	}
	return t, nil
}

// element reads a number. A signless integer may be written as signed or as unsigned, as in MLIR.
func element(word string, t scalar.Type) (uint64, bool) {
	switch {
	case t.IsFloat():
		x, err := strconv.ParseFloat(word, 64)
		return t.FromFloat(x), err == nil
	case t.Width == 1:
		truth, err := strconv.ParseBool(word)
		return scalar.FromBool(truth), err == nil
	case strings.HasPrefix(word, "-") && !t.Unsigned:
		n, err := strconv.ParseInt(word, 10, t.Width)
		return t.FromInt(n), err == nil
	default:
		n, err := strconv.ParseUint(word, 10, t.Width)
		return n, err == nil
	}
}
