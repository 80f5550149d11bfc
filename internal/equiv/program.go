package equiv

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

// program is one of the two functions of a test.
type program struct {
	interp.Function
	// given are the types of the original's arguments, which every call takes.
	given  []*ir.Type
	limits interp.Limits
	// These are hooks of every call.
	elided      func(*ir.Type, string) *interp.Tensor
	onTolerated func(*ir.Op, string)
	// isSPIRV is set if a target's types may stand in for the original's, with upper bits that mean nothing.
	isSPIRV bool
	// signedZeros says for each result whether the signs of its zeros count. It is nil if none do.
	signedZeros []bool
	// watched are the arguments whose elements count after a call.
	watched []int
	// resultShapes size the arguments that are only room for results.
	resultShapes [][]int
	work         float64
}

func newProgram(f, original interp.Function, options Options) *program {
	p := &program{
		Function: f, given: original.Signature().Inputs(), limits: options.Limits, onTolerated: options.OnTolerated,
	}
	for op := range f.Nested() {
		p.isSPIRV = p.isSPIRV || op.Def.Dialect == "spirv"
	}
	return p
}

// arguments returns those of the original as this program takes them.
func (p *program) arguments(args []*interp.Tensor) ([]*interp.Tensor, *interp.Fault) {
	args = slices.Clone(args)
	for i, to := range p.Signature().Inputs() {
		if elem, ok := interp.ElemOf(to); ok && !p.isSPIRV && elem.IsFloat() == args[i].Elem.IsFloat() {
			args[i] = args[i].Converted(elem)
		}
		var ok bool
		args[i], ok = interp.Recast(args[i], p.given[i], to)
		if !ok {
			return nil, &interp.Fault{
				Kind: interp.Unsupported, Diagnostic: p.Failf("argument #%d has become '%s'", i, to),
			}
		}
	}
	return args, nil
}

// call runs the function on arguments for the original, and returns all that can be seen of that from outside.
func (p *program) call(args []*interp.Tensor, hooks interp.Hooks) (observation, *interp.Fault) {
	args, failure := p.arguments(args)
	if failure != nil {
		return nil, failure
	}
	const mostOfAKind = 1024
	var seen observation
	counts := map[kind]int{}
	see := func(k kind, t *interp.Tensor, static *ir.Type) {
		if k == result || counts[k] < mostOfAKind {
			seen = append(seen, value{Tensor: t, static: static, kind: k, name: fmt.Sprint("#", counts[k])})
			counts[k]++
		}
	}
	machine := interp.NewMachine(p.Module, p.limits)
	machine.Hooks = hooks
	machine.Elided, machine.OnTolerated = p.elided, p.onTolerated
	machine.OnAssertion = func(op *ir.Op, tested *interp.Tensor, _ *interp.Difference) {
		see(asserted, tested, op.Operand(0).Type())
	}
	machine.OnPrint = func(op *ir.Op, t *interp.Tensor, _ string) {
		if t != nil {
			see(printed, copyOf(t), op.Operand(0).Type())
		}
	}
	done, err := machine.Invoke(p.Function, interp.Request{Args: args, Shapes: p.resultShapes, Watched: p.watched})
	p.work += machine.Work()
	for i, t := range done.Results {
		see(result, t, p.Signature().Results()[i])
		seen[len(seen)-1].hasSignedZeros = p.signedZeros != nil && p.signedZeros[i]
	}
	for _, i := range p.watched {
		if err == nil {
			seen = append(seen, value{
				Tensor: cmp.Or(done.Changed[i], args[i]), static: p.Signature().Inputs()[i],
				kind: argument, name: fmt.Sprint("#", i), isAsGiven: done.Changed[i] == nil,
			})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(machine.Written())) {
		seen = append(seen, value{Tensor: machine.Written()[name], kind: variable, name: ir.Symbol(name).String()})
	}
	slices.SortStableFunc(seen, func(a, b value) int { return int(a.kind) - int(b.kind) })
	failure, _ = errors.AsType[*interp.Fault](err)
	return seen, failure
}

// copyOf returns a tensor that the machine will not write over.
func copyOf(t *interp.Tensor) *interp.Tensor {
	return interp.FromBytes(t.Elem, t.Shape, slices.Clone(t.Bytes()))
}
