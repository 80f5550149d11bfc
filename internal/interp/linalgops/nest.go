// Package linalgops gives linalg's structured operations their meaning. Named or generic, each is a
// nest of loops around a body: sums of products go to package dot, and any other body is compiled
// once into instructions that each work on a whole batch of points.
package linalgops

import (
	"slices"

	"tosa-opt/internal/dialect/linalg"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
)

func init() {
	for _, def := range linalg.StructuredDefs() {
		interp.Define(def, run)
		interp.DefineFusion(def, findLayer)
	}
	interp.Define(linalg.Index, interp.Single(func(s *interp.Step) *interp.Tensor {
		return interp.Index(s.Point()[linalg.IndexOp{Op: s.Op}.Loop()])
	}))
}

// setupWork is the cost of laying out a nest and compiling its body, in the elements that interp.Step.Charge counts.
const setupWork = 800

// nest is a structured operation with its sizes known.
type nest struct {
	*interp.Step
	sizes []int
	maps  []*affine.Map
	// views show each operand at every point of the nest. The inits may be written to, and become the results.
	views     []interp.View
	numInputs int
	linear    bool // whether strides describe every map; if not, the views have no layout
}

func run(s *interp.Step) []*interp.Tensor {
	s.Charge(setupWork)
	n := newNest(s)
	for i := n.numInputs; i < len(n.views); i++ {
		n.views[i].Tensor = s.Writable(i)
	}
	if interp.Count(n.sizes) > 0 && !n.runAsCopy() && !n.runAsProducts() && !n.runCompiled() {
		n.runPointByPoint()
	}
	var results []*interp.Tensor
	for _, view := range n.views[n.numInputs:] {
		results = append(results, view.Tensor)
	}
	return results
}

func newNest(s *interp.Step) *nest {
	op := linalg.Structured{Op: s.Op}
	loops := op.Nest()
	n := &nest{Step: s, sizes: make([]int, len(loops.Iterators)), numInputs: op.NumInputs(), linear: true}
	for loop := range n.sizes {
		place, ok := loops.Extent(loop)
		if !ok {
			s.Unsupportedf("no operand gives the size of loop %d", loop)
		}
		n.sizes[loop] = s.In[place.Operand].Shape[place.Axis]
	}
	for i, t := range s.In {
		m := loops.Maps[i].AffineMap()
		if len(m.Results) != t.Rank() || m.NumSymbols > 0 {
			s.Unsupportedf("the interpreter has no definition for this form of it")
		}
		n.maps, n.views = append(n.maps, m), append(n.views, n.view(t, m))
	}
	return n
}

// view returns t as a map shows it to the loops, and requires that they stay inside it.
func (n *nest) view(t *interp.Tensor, m *affine.Map) interp.View {
	view := interp.View{Tensor: t, Layout: interp.Layout{Shape: n.sizes, Strides: make([]int, len(n.sizes))}}
	for axis, stride := range t.View().Strides {
		expr := m.Results[axis]
		if expr.Kind == affine.Dimension && t.Shape[axis] != n.sizes[expr.Position] {
			n.Undefinedf("loop %d has size %d, but runs over an axis of size %d",
				expr.Position, n.sizes[expr.Position], t.Shape[axis])
		}
		if !expr.IsLinear() {
			n.linear = false
			continue
		}
		point := make([]int64, len(n.sizes))
		origin := n.evaluate(expr, point)
		least, greatest := origin, origin
		for loop, size := range n.sizes {
			point[loop] = 1
			factor := n.evaluate(expr, point) - origin
			point[loop] = 0
			view.Strides[loop] += factor * stride
			least, greatest = least+min(factor*(size-1), 0), greatest+max(factor*(size-1), 0)
		}
		view.Offset += origin * stride
		if !slices.Contains(n.sizes, 0) {
			n.RequireIndex(least, t.Shape[axis])
			n.RequireIndex(greatest, t.Shape[axis])
		}
	}
	return view
}

func (n *nest) evaluate(e *affine.Expr, point []int64) int {
	index, ok := e.Eval(point, nil)
	n.Require(ok, "a map divides by a number that is not positive")
	return int(index)
}

// independentLoops returns the loops whose turns write different elements of every init, and the others.
func (n *nest) independentLoops() (independent, others []int) {
	for loop := range n.sizes {
		if slices.ContainsFunc(n.maps[n.numInputs:], func(m *affine.Map) bool {
			return !slices.Contains(m.Results, affine.Dim(loop))
		}) {
			others = append(others, loop)
		} else {
			independent = append(independent, loop)
		}
	}
	return independent, others
}

// runAsCopy runs a body that only yields an input, as those of a fill, a broadcast and a transposition do.
func (n *nest) runAsCopy() bool {
	yield := n.Body().Last()
	if _, others := n.independentLoops(); !n.linear || len(others) > 0 ||
		len(n.views) != n.numInputs+1 || n.Body().First() != yield {
		return false
	}
	input, ok := n.input(yield.Operand(0))
	if ok {
		n.Copy(n.views[n.numInputs], input)
	}
	return ok
}

// input returns the view that a value of the body comes from, if it is the element of an input.
func (n *nest) input(v *ir.Value) (interp.View, bool) {
	if v.Op() != nil || v.Block() != n.Body() || v.Index() >= n.numInputs {
		return interp.View{}, false
	}
	return n.views[v.Index()], true
}

// runPointByPoint is the definition of a structured operation, and runs any body and any maps.
func (n *nest) runPointByPoint() {
	positions, args := make([]int, len(n.views)), make([]*interp.Tensor, len(n.views))
	for number := range interp.Count(n.sizes) {
		point := interp.Indices(n.sizes, number)
		dims := interp.Convert[int64](point)
		for i, view := range n.views {
			positions[i] = 0
			for axis, size := range view.Tensor.Shape {
				positions[i] = positions[i]*size + n.RequireIndex(n.evaluate(n.maps[i].Results[axis], dims), size)
			}
			args[i] = interp.Scalar(view.Tensor.Elem, view.Tensor.At(positions[i]))
		}
		for i, element := range n.RunAt(point, args) {
			n.views[n.numInputs+i].Tensor.Set(positions[n.numInputs+i], element.At(0))
		}
	}
}
