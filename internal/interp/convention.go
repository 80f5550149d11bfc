package interp

import (
	"slices"

	"tosa-opt/internal/ir"
)

// Convention says how a function on buffers is called as one on tensors. The zero value leaves it its own signature.
type Convention struct {
	// Omitted counts the last arguments, which are only room for results.
	Omitted int
	// HeldIn, unless nil, gives for each result the argument that holds it, or Returned.
	HeldIn []int
}

// Returned marks a result that the function returns.
const Returned = -1

// Declared returns the type of the function as it is written.
func (f Function) Declared() *ir.Type { return f.Named("function_type").Type() }

// Signature returns the type of the function as Invoke calls it: by its convention, and with a tensor for each buffer.
func (f Function) Signature() *ir.Type {
	declared := f.Declared()
	inputs, results := declared.Inputs(), declared.Results()
	if !slices.ContainsFunc(inputs, isBufferType) && !slices.ContainsFunc(results, isBufferType) {
		return declared
	}
	results = pickResults(f.Convention, inputs, results)
	return ir.Function(asTensors(inputs[:len(inputs)-f.Omitted]), asTensors(results))
}

func pickResults[T *ir.Type | *Tensor](c Convention, args, returned []T) (results []T) {
	if c.HeldIn == nil {
		return returned
	}
	for _, arg := range c.HeldIn {
		if arg == Returned {
			results, returned = append(results, returned[0]), returned[1:]
		} else {
			results = append(results, args[arg])
		}
	}
	return results
}

func asTensors(types []*ir.Type) []*ir.Type {
	types = slices.Clone(types)
	for i, t := range types {
		switch {
		case !isBufferType(t):
		case t.HasRank():
			types[i] = ir.Tensor(t.Shape(), t.Elem())
		default:
			types[i] = ir.Unranked(ir.TensorType, t.Elem())
		}
	}
	return types
}

// TakesBuffer reports whether an argument is one.
func (f Function) TakesBuffer(arg int) bool { return isBufferType(f.Declared().Inputs()[arg]) }

// Invocation is what a call has left.
type Invocation struct {
	Results []*Tensor
	// Changed has the elements of each buffer among the arguments that the call has written, and nil for the others.
	// It is only filled in for those that Request.Watched names.
	Changed []*Tensor
}

// Request is a call of a function by its Signature.
type Request struct {
	Args []*Tensor
	// Shapes, if there are any, are those that the results are going to have. They size the omitted arguments.
	Shapes [][]int
	// Watched lists the arguments whose elements count after the call.
	Watched []int
}

// Invoke is Call for a function that may take and give buffers. It puts each argument in one, and reads each result.
func (m *Machine) Invoke(f Function, request Request) (done Invocation, err error) {
	done.Results, err = m.start(f.Op, func() []*Tensor {
		s := m.Step(f.Op)
		args := s.passIn(f, request)
		results := slices.Clone(pickResults(f.Convention, args, s.Call(f.Op, args)))
		for i, t := range results {
			results[i] = s.passOut(t)
		}
		done.Changed = make([]*Tensor, len(args))
		for _, i := range request.Watched {
			if args[i].MemRef.IsOpen {
				done.Changed[i] = s.passOut(args[i])
			}
		}
		for name, global := range m.globals {
			if global.MemRef.IsOpen {
				m.written[name] = s.Read(global.MemRef)
			}
		}
		return results
	})
	return done, err
}

func (s *Step) passIn(f Function, request Request) []*Tensor {
	args := slices.Clone(request.Args)
	for i, t := range f.Declared().Inputs() {
		switch {
		case i >= len(request.Args):
			layout := s.LayoutFor(t, s.shapeOfOmitted(f, i, request))
			args = append(args, s.Allocate(s.BufferElem(t), layout, OnHeap).Value())
		case isBufferType(t):
			args[i] = s.Holding(args[i].As(s.BufferElem(t)), s.LayoutFor(t, args[i].Shape), OnHeap).Value()
		}
	}
	return args
}

func (s *Step) shapeOfOmitted(f Function, arg int, request Request) []int {
	t, result := f.Declared().Inputs()[arg], slices.Index(f.HeldIn, arg)
	if t.IsStatic() {
		return Convert[int](t.Shape())
	}
	if result >= len(request.Shapes) {
		s.Unsupportedf("nothing gives the sizes of argument #%d, which is to hold a result", arg)
	}
	return request.Shapes[result]
}

// passOut returns the elements of a result, each of which must have a value.
func (s *Step) passOut(t *Tensor) *Tensor {
	if isBuffer(t) {
		if freer := t.MemRef.FreedBy; freer != nil {
			s.For(freer).Undefinedf("it ends the life of a buffer that is a result")
		}
		t = s.Read(t.MemRef)
	}
	if i := slices.IndexFunc(t.poison, func(failure *Fault) bool { return failure != nil }); i >= 0 {
		_ = t.poison[i].Notef(s.Loc.Pos, "that reaches element %s of a result", t.Position(i))
		panic(t.poison[i])
	}
	return t
}
