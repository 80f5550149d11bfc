package equiv

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/interp/inputs"
	"tosa-opt/internal/ir"
)

// source draws arguments that both functions accept.
type source struct {
	*sizer
	original  *program
	landmarks inputs.Landmarks
	// steps are the values of the original that jump as its arguments change.
	// Beyond is the far side of the last jump, until it is drawn.
	steps  []*ir.Value
	beyond []*interp.Tensor
	// elements counts those of the largest argument of each input.
	elements int
}

func newSource(original, changed *program, options Options) (*source, error) {
	random := rand.New(rand.NewPCG(options.Seed, 0))
	params, err := paramsOf(original.Function, changed.Function)
	if err == nil && len(options.Inputs) > 0 {
		err = fix(params, original.Function, options.Inputs,
			inputs.Reader{Random: random, MaxBytes: options.Limits.Memory})
	}
	if err != nil {
		return nil, err
	}
	return &source{
		sizer: newSizer(original.Function, params, random), original: original,
		landmarks: inputs.LandmarksOf(reach(original.Function), reach(changed.Function)),
		steps:     stepsIn(reach(original.Function)),
	}, nil
}

// reach returns a function, or its module if it uses more of that.
func reach(f interp.Function) *ir.Op {
	if usesSymbols(f) {
		return f.Module
	}
	return f.Op
}

// varies reports whether there is more than one input to draw.
func (s *source) varies() bool {
	return slices.ContainsFunc(s.params, func(p param) bool { return p.fixed == nil })
}

// lostInputs says which of the original's inputs the changed function cannot take, or is "".
func (s *source) lostInputs() string {
	for _, p := range s.params {
		if p.lost != "" {
			return p.lost
		}
	}
	return ""
}

// way fills one argument, which is all zeros.
type way func(*source, *interp.Tensor) *interp.Tensor

func plainly(style inputs.Style) way {
	return func(s *source, t *interp.Tensor) *interp.Tensor { return inputs.Fill(t, style, s.random) }
}

func inPatches(style inputs.Style) way {
	return func(s *source, t *interp.Tensor) *interp.Tensor { return inputs.Patches(t, style, s.random) }
}

func scaled(s *source, t *interp.Tensor) *interp.Tensor { return inputs.Scaled(t, s.random) }

func nearLandmarks(s *source, t *interp.Tensor) *interp.Tensor { return s.landmarks.Fill(t, s.random) }

func sparsely(s *source, t *interp.Tensor) *interp.Tensor {
	return inputs.Sprinkle(t, inputs.Ordinary, s.random)
}

func withFewEdges(s *source, t *interp.Tensor) *interp.Tensor {
	return inputs.Sprinkle(inputs.Fill(t, inputs.Ordinary, s.random), inputs.Boundary, s.random)
}

var (
	ordinary, small, positive = plainly(inputs.Ordinary), plainly(inputs.Small), plainly(inputs.Positive)
	wide, edges               = plainly(inputs.Wide), plainly(inputs.Boundary)

	// firstRound fills all arguments alike. A large function gets no further, so what tells most about a
	// network comes first.
	firstRound = []way{
		ordinary, inPatches(inputs.Ordinary), wide, withFewEdges, small, positive, nearLandmarks, sparsely, edges,
		plainly(inputs.Counting), plainly(inputs.Binary), plainly(inputs.Zero),
	}
	// laterRounds favour edges and landmarks, whose combinations take many inputs to meet. Nil mixes the ways.
	laterRounds = []way{edges, nearLandmarks, nil, inPatches(inputs.Ordinary), edges,
		nearLandmarks, nil, scaled, withFewEdges, nil, edges}
	mixedWays = slices.Concat(firstRound, []way{scaled, inPatches(inputs.Wide)})
)

// straddleEvery is how often two inputs lie on both sides of a jump.
// It has no factor in common with the length of laterRounds.
const straddleEvery = 10

func (s *source) draw(attempt int) (args []*interp.Tensor, err error) {
	args, s.beyond = s.beyond, nil
	if args != nil {
		return args, nil
	}
	shapes, bytes, largest := s.drawShapes(attempt), 0.0, 0
	for i, p := range s.params {
		bytes, largest = bytes+float64(interp.Count(shapes[i]))*float64(p.elem.Size()), max(largest,
			interp.Count(shapes[i]))
	}
	if bytes > float64(s.original.limits.Memory) {
		return nil, fmt.Errorf("its arguments need more than the %d bytes of --max-memory", s.original.limits.Memory)
	}
	s.elements += largest
	switch later := attempt - len(firstRound); {
	case later < 0:
		return s.fill(shapes, firstRound[attempt]), nil
	case later%straddleEvery == straddleEvery-1 && s.canStraddle(attempt):
		both := pick(s.random, []way{ordinary, ordinary, scaled, scaled, wide})
		args, s.beyond = s.bisectToThreshold(s.fill(shapes, both), s.fill(shapes, both))
		return args, nil
	default:
		return s.fill(shapes, laterRounds[later%len(laterRounds)]), nil
	}
}

// fill makes the arguments in one way, or each in any if that is nil.
func (s *source) fill(shapes [][]int, common way) []*interp.Tensor {
	args := make([]*interp.Tensor, len(s.params))
	for i, p := range s.params {
		args[i] = p.fixed
		if p.fixed != nil {
			continue
		}
		own, t := common, interp.NewTensor(p.drawnAs, shapes[i]...)
		switch {
		case p.indexing.Limit > 1 && (len(s.kept) == 0 || s.random.IntN(8) > 0):
			own = func(*source, *interp.Tensor) *interp.Tensor { return p.indexing.Fill(t, s.random) }
		case common == nil:
			own = pick(s.random, mixedWays)
		}
		const workPerElement = 4
		s.original.work += workPerElement * float64(t.Len())
		args[i] = own(s, t).Converted(p.elem)
	}
	return args
}

func pick[T any](random *rand.Rand, items []T) T { return items[random.IntN(len(items))] }
