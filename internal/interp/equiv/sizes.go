package equiv

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

// sizer chooses the sizes that the types of the arguments leave open. Which of them suit the original is not known.
// So it guesses by patterns, and mends the guess that came furthest at the operation which refused it.
type sizer struct {
	function interp.Function
	params   []param
	random   *rand.Rand
	// sizes and ranks are the candidates, the small ones first.
	sizes, ranks []int
	// last is the current guess, and furthest the best of those that have failed.
	last, furthest *guess
	// kept are the shapes on which the original had a result.
	kept [][][]int
}

// guess is a choice of shapes, and how far the original came with it.
type guess struct {
	shapes [][]int
	// done counts the operations of the first block that have run, and obstacle is the one after them.
	done     int
	obstacle *ir.Op
	seen     map[*ir.Value][]int
}

func newSizer(f interp.Function, params []param, random *rand.Rand) *sizer {
	s := &sizer{function: f, params: params, random: random, sizes: []int{1, 2, 3, 4, 5, 7, 8, 9, 16, 17}, ranks: []int{1}}
	for _, t := range f.Signature().Inputs() {
		s.learnFrom(t)
	}
	for op := range f.Nested() {
		for _, t := range op.ResultTypes() {
			s.learnFrom(t)
		}
	}
	s.sizes = append(s.sizes, 32, 33, 64, 65) // a chain of strides divides few sizes
	return s
}

// learnFrom adds the sizes of a type to the candidates, since a dynamic size must often equal a static one.
func (s *sizer) learnFrom(t *ir.Type) {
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

func (s *sizer) isDynamic() bool {
	return slices.ContainsFunc(s.params, func(p param) bool { return p.unranked || slices.Contains(p.shape, ir.Dynamic) })
}

// patternAttempts is how many guesses go by patterns alone, while none has worked.
const patternAttempts = 16

func (s *sizer) drawShapes(attempt int) [][]int {
	var shapes [][]int
	switch choice := s.random.IntN(4); {
	case len(s.kept) > 0 && choice < 2:
		shapes = pick(s.random, s.kept)
	case len(s.kept) > 0 && choice == 2:
		shapes = s.varied(pick(s.random, s.kept))
	case len(s.kept) == 0 && choice > 0 && attempt >= patternAttempts && s.furthest != nil:
		shapes = s.mended(s.furthest)
	default:
		shapes = s.byPattern(attempt)
	}
	s.last = &guess{shapes: shapes, obstacle: s.function.Body().First(), seen: map[*ir.Value][]int{}}
	return shapes
}

// watchSizes returns the hooks for the original's run on the last guess.
func (s *sizer) watchSizes() interp.Hooks {
	if len(s.kept) > 0 || !s.isDynamic() {
		return interp.Hooks{}
	}
	g := s.last
	for i, arg := range s.function.Body().Args() {
		g.seen[arg] = g.shapes[i]
	}
	return interp.Hooks{OnResults: func(op *ir.Op, results []*interp.Tensor) {
		if op == g.obstacle && op.Next() != nil {
			g.done, g.obstacle = g.done+1, op.Next()
			for i, t := range results {
				g.seen[op.Result(i)] = t.Shape
			}
		}
	}}
}

// settleSizes is told whether the original had a result on the last guess.
func (s *sizer) settleSizes(defined bool) {
	isNew := !slices.ContainsFunc(s.kept, func(shapes [][]int) bool { return slices.EqualFunc(shapes, s.last.shapes, slices.Equal) })
	if defined && isNew {
		s.kept = append(s.kept, s.last.shapes)
	} else if !defined && len(s.last.seen) > 0 && (s.furthest == nil || s.last.done >= s.furthest.done) {
		s.furthest = s.last
	}
}

// byPattern tries in turn: all sizes alike, alike along each axis, that with some of size 1 to be broadcast, and each on its own.
func (s *sizer) byPattern(attempt int) [][]int {
	candidates := s.sizes[:min(len(s.sizes), 3+attempt)]
	common, byAxis, rank := max(pick(s.random, candidates), 2-attempt), map[int]int{}, pick(s.random, s.ranks)
	shapes := make([][]int, len(s.params))
	for i, p := range s.params {
		if shapes[i] = interp.Convert[int](p.shape); p.unranked {
			shapes[i] = make([]int, rank)
		}
	}
	return s.resized(shapes, func(_, axis, _ int) int {
		if byAxis[axis] == 0 {
			byAxis[axis] = pick(s.random, candidates)
		}
		return [...]int{common, byAxis[axis], pick(s.random, []int{1, byAxis[axis]}), pick(s.random, candidates)}[attempt%4]
	})
}

// resized returns shapes in which each dynamic size is what a function gives for it, as far as the argument stays small.
func (s *sizer) resized(shapes [][]int, size func(param, axis, old int) int) [][]int {
	const mostElements, ampleElements = 1 << 20, 1 << 10
	result := make([][]int, len(shapes))
	for i, p := range s.params {
		room := mostElements
		if len(s.kept) > 0 { // much larger arguments than some that work would only cost time
			room = min(max(ampleElements, 4*interp.Count(s.kept[0][i])), mostElements)
		}
		for axis, n := range shapes[i] {
			if p.unranked || p.shape[axis] == ir.Dynamic {
				n = max(min(size(i, axis, n), room), 1)
				room /= n
			}
			result[i] = append(result[i], n)
		}
	}
	return result
}

// varied changes some of the dynamic sizes that are equal. Sizes that must be equal then often stay so.
func (s *sizer) varied(shapes [][]int) [][]int {
	sizes := slices.Concat(shapes...)
	if len(sizes) == 0 {
		return shapes
	}
	from, to, all := pick(s.random, sizes), pick(s.random, s.sizes), s.random.IntN(2) == 0
	return s.resized(shapes, func(_, _, old int) int {
		if old == from && (all || s.random.IntN(2) == 0) {
			return to
		}
		return old
	})
}

// mended gives some sizes of the arguments behind an obstacle the values that stand around it: in its operands and in its types.
func (s *sizer) mended(g *guess) [][]int {
	var hints [][]int
	for _, v := range slices.Concat(g.obstacle.Operands().Values(), g.obstacle.Results()) {
		hints = append(hints, g.seen[v], interp.Convert[int](v.Type().Shape()))
	}
	hints = slices.DeleteFunc(hints, func(shape []int) bool { return len(shape) == 0 })
	suspects := argumentsBehind(g.obstacle)
	if len(hints) == 0 || len(suspects) == 0 {
		return s.varied(g.shapes)
	}
	suspect, hint, odds := pick(s.random, suspects), pick(s.random, hints), 1+s.random.IntN(3)
	aligned, withEquals := s.random.IntN(2) == 0, s.random.IntN(3) == 0
	replaced := map[int]int{}
	shapes := s.resized(g.shapes, func(param, axis, old int) int {
		if param != suspect || s.random.IntN(odds) > 0 {
			return old
		}
		size := pick(s.random, hint)
		if place := axis + len(hint) - len(g.shapes[param]); aligned && place >= 0 {
			size = hint[place]
		}
		if size <= 0 || s.random.IntN(4) == 0 { // a stride, a kernel or a concatenation may lie between
			size = 1 + s.random.IntN(pick(s.random, []int{8, 8, 20, 2 * pick(s.random, s.sizes)}))
		}
		replaced[old] = size
		return size
	})
	return s.resized(shapes, func(param, _, old int) int {
		if withEquals && param != suspect && slices.Contains(suspects, param) {
			return cmp.Or(replaced[old], old)
		}
		return old
	})
}

// argumentsBehind returns the indices of the arguments on which an operation of the first block depends.
func argumentsBehind(op *ir.Op) (indices []int) {
	pending, seen := op.Operands().Values(), map[*ir.Value]bool{}
	for i := 0; i < len(pending); i++ {
		switch v := pending[i]; {
		case seen[v]:
		case v.Op() == nil:
			indices = append(indices, v.Index())
		default:
			pending = append(pending, v.Op().Operands().Values()...)
		}
		seen[pending[i]] = true
	}
	return indices
}
