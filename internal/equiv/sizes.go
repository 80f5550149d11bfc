package equiv

import (
	"math/rand/v2"
	"slices"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

// sizer chooses the sizes that the types of the arguments leave open. Only a run shows whether they suit the original.
type sizer struct {
	function interp.Function
	params   []param
	random   *rand.Rand
	// sizes and ranks are the candidates, the small ones first.
	sizes, ranks []int
	// last is the current guess, and kept are those on which the original had a result.
	last shapes
	kept []shapes
	// inherited is a guess that has worked before the last pass, or nil.
	inherited shapes
	// checks counts the operations that solving has looked at.
	checks int
}

// shapes holds one for each argument.
type shapes = [][]int

func newSizer(f interp.Function, params []param, random *rand.Rand) *sizer {
	s := &sizer{
		function: f, params: params, random: random, sizes: []int{1, 2, 3, 4, 5, 7, 8, 9, 16, 17}, ranks: []int{1},
	}
	for _, t := range f.Signature().Inputs() {
		s.learnFrom(t)
	}
	for op := range f.Nested() {
		for _, t := range op.ResultTypes() {
			s.learnFrom(t)
		}
	}
	s.sizes = append(s.sizes, 32, 33, 64, 65) // few sizes suit a chain of strides: powers of two, or one more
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

func (s *sizer) drawShapes(attempt int) shapes {
	s.last = nil
	switch choice := s.random.IntN(8); {
	case len(s.kept) > 0 && choice < 4:
		s.last = pick(s.random, s.kept)
	case len(s.kept) > 0 && choice < 6:
		s.last = s.varied(pick(s.random, s.kept))
	case len(s.kept) == 0 && attempt%3 == 1 && s.fitsRanks(s.inherited):
		s.last = s.resized(s.inherited, func(_, old int) int { return old })
	case len(s.kept) > 0 && choice == 6, len(s.kept) == 0 && attempt%3 == 2:
		s.last = s.solved()
	}
	if s.last == nil {
		s.last = s.byPattern(attempt)
	}
	return s.last
}

func (s *sizer) fitsRanks(guess shapes) bool {
	return slices.EqualFunc(guess, s.params, func(shape []int, p param) bool {
		return p.unranked || len(shape) == len(p.shape)
	})
}

// keepShapes notes that the last guess suits the original.
func (s *sizer) keepShapes() {
	if !slices.ContainsFunc(s.kept, func(kept shapes) bool { return slices.EqualFunc(kept, s.last, slices.Equal) }) {
		s.kept = append(s.kept, s.last)
	}
}

// byPattern tries in turn: all sizes alike, alike along each axis, that with some of size 1 to be broadcast, and
// each on its own.
func (s *sizer) byPattern(attempt int) shapes {
	candidates := s.sizes[:min(len(s.sizes), 3+attempt)]
	common := max(pick(s.random, candidates), 2-attempt)
	byAxis := map[int]int{}
	rank := pick(s.random, s.ranks)
	guess := make(shapes, len(s.params))
	for i, p := range s.params {
		guess[i] = interp.Convert[int](p.shape)
		if p.unranked {
			guess[i] = make([]int, rank)
		}
	}
	return s.resized(guess, func(axis, _ int) int {
		if byAxis[axis] == 0 {
			byAxis[axis] = pick(s.random, candidates)
		}
		return [...]int{common, byAxis[axis], pick(s.random, []int{1, byAxis[axis]}),
			pick(s.random, candidates)}[attempt%4]
	})
}

// resized returns shapes in which each dynamic size is what a function gives for it, as far as the
// argument stays small.
func (s *sizer) resized(guess shapes, size func(axis, old int) int) shapes {
	const mostElements, ampleElements = 1 << 20, 1 << 10
	result := make(shapes, len(guess))
	for i, p := range s.params {
		room := mostElements
		if len(s.kept) > 0 { // much larger arguments than some that work would only cost time
			room = min(max(ampleElements, 4*interp.Count(s.kept[0][i])), mostElements)
		}
		for axis, n := range guess[i] {
			if p.unranked || p.shape[axis] == ir.Dynamic {
				n = max(min(size(axis, n), room), 1)
				room /= n
			} else {
				n = int(p.shape[axis])
			}
			result[i] = append(result[i], n)
		}
	}
	return result
}

// varied changes some of the dynamic sizes that are equal. Sizes that must be equal then often stay so.
func (s *sizer) varied(guess shapes) shapes {
	sizes := slices.Concat(guess...)
	if len(sizes) == 0 {
		return guess
	}
	from, to, all := pick(s.random, sizes), pick(s.random, s.sizes), s.random.IntN(2) == 0
	return s.resized(guess, func(_, old int) int {
		if old == from && (all || s.random.IntN(2) == 0) {
			return to
		}
		return old
	})
}
