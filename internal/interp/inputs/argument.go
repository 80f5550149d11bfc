package inputs

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
	"tosa-opt/internal/support/diag"
)

// Random is the word that asks for drawn elements.
const Random = "random"

// Reader turns what a user writes for a value into its tensor: the path of a .npy or .npz file,
// a literal such as `2x2xf32=1,2,3,4`, a raw file as in `2x2xf32=@data.bin`, or Random.
type Reader struct {
	Random *rand.Rand
	// MaxBytes is the size of the largest tensor that may be made.
	MaxBytes int64

	// These describe the value that is being read.
	indexing      Indexing
	mayBeUnsigned bool
}

// SpreadArguments returns one text for each argument of a function. A last Random stands for all the rest.
func (r Reader) SpreadArguments(f interp.Function, texts []string) ([]string, error) {
	count := len(f.Signature().Inputs())
	texts, err := r.spreadArchive(f, texts, count, fn.ArgumentName)
	if err != nil {
		return nil, err
	}
	if last := len(texts) - 1; last >= 0 && last <= count && texts[last] == Random {
		texts = slices.Concat(texts[:last], slices.Repeat(texts[last:], count-last))
	}
	if len(texts) != count {
		return nil, f.Failf("%s takes %s, but --input is given %s", f.Path,
			interp.Counted(count, "argument"), interp.Counted(len(texts), "time")).
			Notef(diag.NoPos, "give each a .npy file or a literal such as 2x2xf32=1,2,3,4, or draw all with --input=random")
	}
	return texts, nil
}

// Argument reads argument i of a function. Random indices are valid ones.
func (r Reader) Argument(f interp.Function, i int, text string) (*interp.Tensor, error) {
	r.indexing, r.mayBeUnsigned = IndexingOf(f.Body().Arg(i)), isReadAsUnsigned(f.Body().Arg(i))
	return r.readFor(f, fmt.Sprint("argument #", i), text, f.Signature().Inputs()[i])
}

// Result reads the expected value of result i of a function.
func (r Reader) Result(f interp.Function, i int, text string) (*interp.Tensor, error) {
	end := f.Body().Last()
	r.mayBeUnsigned = end.Def != fn.Return || f.HeldIn != nil || !isMadeAsSigned(end.Operand(i))
	return r.readFor(f, fmt.Sprint("result #", i), text, f.Signature().Results()[i])
}

// readFor says in its error which value of the function is meant.
func (r Reader) readFor(f interp.Function, role, text string, t *ir.Type) (*interp.Tensor, error) {
	value, err := r.readAs(text, t)
	if err != nil {
		return nil, f.Failf("%s of %s cannot be '%.60s': %v", role, f.Path, text, err)
	}
	return value, nil
}

func (r Reader) readAs(text string, t *ir.Type) (*interp.Tensor, error) {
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
	if isArrayFile(text) && !strings.Contains(text, t.Storage().String()+"=@") {
		return r.readArray(text, elem)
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
	if path, ok := strings.CutPrefix(elements, "@"); ok {
		return r.readFile(path, elem, shape)
	}
	return r.fill(elem, shape, elements)
}

// readFile reads elements whose shape has been given.
// Those of a raw file are little-endian, in row-major order, each in whole bytes.
func (r Reader) readFile(path string, elem scalar.Type, shape []int) (*interp.Tensor, error) {
	if hasArrayExtension(path) {
		t, err := r.readArray(path, elem)
		if err == nil && !slices.Equal(t.Shape, shape) {
			err = fmt.Errorf("the file has shape %s", interp.List(t.Shape))
		}
		return t, err
	}
	t, err := r.newTensor(elem, shape)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	size := len(t.Bytes())
	data, err := io.ReadAll(io.LimitReader(file, int64(size)+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) < size:
		return nil, fmt.Errorf("shape %s takes %d bytes, but the file has %d", interp.List(shape), size, len(data))
	case len(data) > size:
		return nil, fmt.Errorf("shape %s takes %d bytes, but the file has more", interp.List(shape), size)
	}
	copy(t.Bytes(), data)
	return t, t.ClearSpareBits()
}

func (r Reader) newTensor(elem scalar.Type, shape []int) (*interp.Tensor, error) {
	if int64(interp.Count(shape)) > r.MaxBytes/int64(elem.Size()) {
		return nil, fmt.Errorf("shape %s needs more than the %d bytes of --max-memory", interp.List(shape), r.MaxBytes)
	}
	return interp.NewTensor(elem, shape...), nil
}

// fill makes a tensor from Random, from one element for all, or from every element.
func (r Reader) fill(elem scalar.Type, shape []int, elements string) (*interp.Tensor, error) {
	t, err := r.newTensor(elem, shape)
	switch {
	case err != nil:
		return nil, err
	case elements == Random && r.indexing.Limit > 0:
		return r.indexing.Fill(t, r.Random), nil
	case elements == Random:
		return Fill(t, Ordinary, r.Random), nil
	}
	count := t.Len()
	words := strings.FieldsFunc(elements, func(c rune) bool {
		return unicode.IsSpace(c) || slices.Contains([]rune(",[]"), c)
	})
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
		return t.FromFloat(x), err == nil && t.Format.InRange(x)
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
