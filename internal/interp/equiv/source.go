package equiv

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// source draws arguments that both functions accept.
type source struct {
	random   *rand.Rand
	maxBytes int64
	params   []param
	// sizes and ranks are the candidates for what the types leave open.
	sizes, ranks []int
	// drawn holds the shapes of the last arguments, and kept those on which the original had a result.
	drawn [][]int
	kept  [][][]int
	// forShader keeps floats ordinary: SPIR-V promises nothing for infinities, NaN or the sign of zero.
	forShader bool
}

// param is what is known of one argument.
type param struct {
	elem scalar.Type
	// drawnAs is no wider than elem, and holds the values that both functions can take.
	drawnAs  scalar.Type
	shape    []int64
	unranked bool
}

func newSource(original, changed interp.Function, options Options) (*source, error) {
	s := &source{
		random: rand.New(rand.NewPCG(options.Seed, 0)), maxBytes: options.Limits.Memory,
		sizes: []int{1, 2, 3, 4, 5, 7, 8, 9, 16, 17}, ranks: []int{1},
	}
	types, others := original.Signature().Inputs(), changed.Signature().Inputs()
	if len(types) != len(others) {
		return nil, fmt.Errorf("it takes %d arguments, and the original %d", len(others), len(types))
	}
	for i, t := range types {
		p, err := newParam(t, others[i])
		if err != nil {
			return nil, err
		}
		s.params = append(s.params, p)
		s.learnFrom(t)
	}
	for op := range original.Nested() {
		for _, t := range op.ResultTypes() {
			s.learnFrom(t)
		}
	}
	s.sizes = append(s.sizes, 32, 33, 64, 65) // a chain of strides divides few sizes
	for op := range changed.Nested() {
		s.forShader = s.forShader || op.Def.Dialect == "spirv"
	}
	return s, nil
}

func newParam(t, other *ir.Type) (param, error) {
	elem, ok := interp.ElemOf(t)
	if !ok {
		return param{}, fmt.Errorf("the interpreter has no values of type '%s'", t)
	}
	p := param{elem: elem, drawnAs: elem, shape: slices.Clone(t.Shape()), unranked: t.IsShaped() && !t.HasRank()}
	if t.Storage() == ir.Index {
		p.drawnAs = scalar.Type{Width: 15, Unsigned: true} // a size, whose square fits any target's index
	}
	if narrower, ok := interp.ElemOf(other); ok && narrower.Width < p.drawnAs.Width {
		p.drawnAs = narrower
	}
	switch {
	case tosa.IsShapeType(t):
		p.shape = []int64{int64(tosa.ShapeRank(t))}
	case p.unranked && other.HasRank():
		p.shape, p.unranked = other.Shape(), false
	case t.Rank() == other.Rank():
		for axis, size := range other.Shape() {
			if p.shape[axis] == ir.Dynamic {
				p.shape[axis] = size
			}
		}
	}
	return p, nil
}

// learnFrom adds the sizes of a type to the candidates, since a dynamic size must often equal a static one.
func (s *source) learnFrom(t *ir.Type) {
	const largest = 1024
	if t.HasRank() && !slices.Contains(s.ranks, t.Rank()) {
		s.ranks = append(s.ranks, t.Rank())
	}
	for _, size := range t.Shape() {
		if size > 0 && size <= largest && !slices.Contains(s.sizes, int(size)) {
			s.sizes = append(s.sizes, int(size))
		}
	}
}

// keepShapes notes that the last shapes suit the original.
func (s *source) keepShapes() { s.kept = append(s.kept, s.drawn) }

// style returns how to draw one argument. The first attempts take each style in turn;
// later ones mix them, and favour the edges, whose combinations take many inputs to meet.
func (s *source) style(attempt int) inputs.Style {
	switch {
	case attempt < int(inputs.NumStyles):
		return inputs.Style(attempt)
	case attempt%3 == 0:
		return inputs.Boundary
	default:
		return inputs.Style(s.random.IntN(int(inputs.NumStyles)))
	}
}

func (s *source) draw(attempt int) ([]*interp.Tensor, error) {
	if len(s.kept) > 0 && s.random.IntN(2) == 0 {
		s.drawn = pick(s.random, s.kept)
	} else {
		s.drawn = s.drawShapes(attempt)
	}
	args, bytes := make([]*interp.Tensor, len(s.params)), 0.0
	for i, p := range s.params {
		bytes += float64(interp.Count(s.drawn[i])) * float64(p.elem.Size())
		if bytes > float64(s.maxBytes) {
			return nil, fmt.Errorf("its arguments need more than the %d bytes of --max-memory", s.maxBytes)
		}
		style := s.style(attempt)
		if s.forShader && p.elem.IsFloat() {
			style %= inputs.Boundary
		}
		args[i] = inputs.Fill(interp.NewTensor(p.drawnAs, s.drawn[i]...), style, s.random).Converted(p.elem)
	}
	return args, nil
}

// drawShapes chooses the dynamic sizes. Which of them must agree is not known, so it tries in turn: all
// alike, alike along each axis, that with some of size 1 to be broadcast, and each on its own.
func (s *source) drawShapes(attempt int) [][]int {
	const mostElements = 1 << 20
	candidates := s.sizes[:min(len(s.sizes), 3+attempt)] // small ones first
	common, byAxis, rank := max(pick(s.random, candidates), 2-attempt), map[int]int{}, pick(s.random, s.ranks)
	size := func(axis int) int {
		if byAxis[axis] == 0 {
			byAxis[axis] = pick(s.random, candidates)
		}
		return [...]int{common, byAxis[axis], pick(s.random, []int{1, byAxis[axis]}), pick(s.random, candidates)}[attempt%4]
	}
	shapes := make([][]int, len(s.params))
	for i, p := range s.params {
		if p.unranked {
			p.shape = slices.Repeat([]int64{ir.Dynamic}, rank)
		}
		room := mostElements
		for axis, known := range p.shape {
			n := int(known)
			if known == ir.Dynamic {
				n = min(size(axis), room)
				room /= n
			}
			shapes[i] = append(shapes[i], n)
		}
	}
	return shapes
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }
