package tospirv

import (
	"slices"

	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/rewrite"
)

// recipe replaces one operation by instructions, or returns why it cannot. It need
// not ask whether the target has them: if one is missing, all are taken back.
type recipe func(emitter) error

type recipes map[*ir.OpDef]recipe

// emitter stands at an operation whose operands and results all have SPIR-V types.
type emitter struct {
	*rewrite.Converter
	target *typeConverter
	op     *ir.Op
	typ    *ir.Type // the converted type of the first result
	// exactEdges asks for the right value where mlir-opt's expansion is wrong for a few inputs.
	exactEdges bool
	// rounds is set if the results are floats that are held in a wider type, and must be rounded to their own.
	rounds bool
}

func (r recipe) forTarget(target *typeConverter, exactEdges bool) rewrite.Lowering {
	return func(c *rewrite.Converter, op *ir.Op) error {
		e := emitter{Converter: c, target: target, op: op, exactEdges: exactEdges}
		for i := range op.NumOperands() {
			if t := op.Operand(i).Type(); target.convert(t) == nil {
				return target.whyNot(t)
			}
			e.operand(i) // the casts of all operands come in their order, whichever the recipe reads first
		}
		if op.NumResults() > 0 && !op.Has(ir.Constant) {
			e.typ = target.convert(op.Type())
			if e.typ == nil {
				return target.whyNot(op.Type())
			}
		}
		earlier := len(c.Made())
		if err := r(e); err != nil {
			return err
		}
		for _, made := range c.Made()[earlier:] {
			if err := target.Check(made); err != nil {
				return err
			}
		}
		return nil
	}
}

func (e emitter) operand(i int) *ir.Value { return e.Operand(e.op, i) }

func (e emitter) operands() []*ir.Value {
	values := make([]*ir.Value, e.op.NumOperands())
	for i := range values {
		values[i] = e.operand(i)
	}
	return values
}

// yield ends a recipe with the values of the results.
func (e emitter) yield(values ...*ir.Value) error {
	for i := 0; e.rounds && i < len(values); i++ {
		values[i] = e.roundTo(e.op.Type().Scalar().Format, roundingModes[toNearestEven], values[i])
	}
	e.Replace(e.op, values...)
	return nil
}

// choose returns the first instruction that the target has, or else the last, for its refusal to be reported.
func (e emitter) choose(candidates ...*ir.OpDef) *ir.OpDef {
	last := len(candidates) - 1
	for _, def := range candidates[:last] {
		if e.target.Offers(def) {
			return def
		}
	}
	return candidates[last]
}

// apply makes an instruction whose result has the type of its first operand.
func (e emitter) apply(def *ir.OpDef, operands ...*ir.Value) *ir.Value {
	return e.Value(def, operands[0].Type(), operands...)
}

// test makes an instruction that gives a boolean for each element.
func (e emitter) test(def *ir.OpDef, operands ...*ir.Value) *ir.Value {
	return e.Value(def, operands[0].Type().WithElem(ir.I1), operands...)
}

func (e emitter) pick(condition, onTrue, onFalse *ir.Value) *ir.Value {
	return e.Value(spirv.Select, onTrue.Type(), condition, onTrue, onFalse)
}

// bits returns the scalar or vector constant whose elements all have the given bits.
func (e emitter) bits(t *ir.Type, bits uint64) *ir.Value {
	if t.IsShaped() {
		return spirv.NewConstant(&e.Builder, ir.Splat(t, bits), t)
	}
	return spirv.NewConstant(&e.Builder, ir.Number(t, bits), t)
}

func (e emitter) integer(t *ir.Type, n int) *ir.Value { return e.bits(t, uint64(n)) }

func (e emitter) float(t *ir.Type, x float64) *ir.Value { return e.bits(t, t.Scalar().FromFloat(x)) }

// splat repeats a scalar in each element of a vector of the shape of t, if t is one.
func (e emitter) splat(v *ir.Value, t *ir.Type) *ir.Value {
	if !t.IsVector() {
		return v
	}
	members := slices.Repeat([]*ir.Value{v}, int(t.NumElements()))
	return e.Value(spirv.CompositeConstruct, t.WithElem(v.Type()), members...)
}
