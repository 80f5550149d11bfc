package ondevice

import (
	"fmt"
	"math"
	"slices"

	"tosa-opt/internal/equiv"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
	"tosa-opt/internal/vulkan"
)

// check holds the results of the device to those that the interpreter gets from the model itself.
func (j *Job) check(f interp.Function, c compiled, args, results []*interp.Tensor) error {
	expected, err := interp.NewMachine(f.Module, j.Limits).Call(f.Op, args)
	if err != nil {
		return err
	}
	// The interpreter's results take the place of the computed ones, since the rounding bounds are centred on them.
	if equiv.Expect(f, args, expected, results, j.Options) == "" {
		_, err = fmt.Fprintf(j.Stderr, "%s gives the interpreter's results\n", j.device.Name)
		return err
	}
	failure := f.Failf("%s does not give the interpreter's results", j.device.Name)
	for i, result := range results {
		if d := interp.Compare(result, expected[i], interp.Tolerance{}); d != nil {
			failure = failure.Notef(diag.NoPos, "in result #%d, %s", i, d)
		}
	}
	return j.blameStep(failure, c, ir.Symbols(c.lowered).Lookup(f.SymbolName()), args)
}

// history is what one value of the lowered function holds, each time that it is computed.
type history struct {
	op      *ir.Op
	tensors []*interp.Tensor
}

// record interprets the lowered function, and keeps the values that steps name.
func (j *Job) record(c compiled, function *ir.Op, args []*interp.Tensor) (map[string]*history, error) {
	histories, names := map[string]*history{}, vulkan.ValueNames(function)
	for _, step := range vulkan.Dispatches(c.program.Steps) {
		for _, result := range step.Results {
			histories[result.Name] = &history{}
		}
	}
	machine := interp.NewMachine(c.lowered, j.Limits)
	machine.OnResults = func(op *ir.Op, results []*interp.Tensor) {
		for i, t := range results {
			if h := histories[names[op.Result(i)]]; h != nil {
				h.op = op
				h.tensors = append(h.tensors, interp.FromBytes(t.Elem, t.Shape, slices.Clone(t.Bytes())))
			}
		}
	}
	_, err := machine.Call(function, args)
	return histories, err
}

// blameStep runs the plan again a dispatch at a time, and adds the first that differs to a failure.
func (j *Job) blameStep(failure *diag.Diagnostic, c compiled, function *ir.Op, args []*interp.Tensor) error {
	histories, err := j.record(c, function, args)
	if err != nil {
		return failure.Notef(diag.NoPos, "the interpreter fails on the lowered model: %v", err)
	}
	loaded, err := j.system.Load(j.device, c.program)
	if err != nil {
		return err
	}
	defer loaded.Close()
	writeInputs(loaded, args)
	dispatches, found := vulkan.Dispatches(loaded.Steps), false
	err = loaded.Run(j.MaxTurns, func(step *vulkan.Step) bool {
		for _, result := range step.Results {
			h := histories[result.Name]
			if found || len(h.tensors) == 0 {
				continue
			}
			expected := h.tensors[0]
			d := interp.Compare(readTensor(loaded, result), expected, j.toleranceFor(expected))
			if d != nil {
				found = true
				failure = failure.Notef(h.op.Loc.Pos, "step %d, of kernel %s, is the first that differs: %s",
					slices.Index(dispatches, step), step.Entry, d)
			}
			h.tensors = h.tensors[1:]
		}
		return !found
	})
	switch {
	case err != nil:
		return err
	case !found:
		return failure.Notef(diag.NoPos, "no step is far from the interpreter's run of what --tosa-lower makes")
	default:
		return failure
	}
}

// toleranceFor returns the tolerance for the result of a step. By default it is a few ulp of the largest element.
func (j *Job) toleranceFor(t *interp.Tensor) interp.Tolerance {
	const roundings = 16
	if !t.Elem.IsFloat() {
		return interp.Tolerance{}
	}
	if j.Tolerance >= 0 {
		return interp.Tolerance{Relative: j.Tolerance}
	}
	largest := 0.0
	for i := range t.Len() {
		if x := math.Abs(t.Number(i)); x > largest && !math.IsInf(x, 0) {
			largest = x
		}
	}
	return interp.Tolerance{Absolute: roundings * t.Elem.Format.Epsilon() * largest}
}
