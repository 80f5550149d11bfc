package interp

import (
	"slices"
	"strings"
	"sync"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// Column holds one value for each element of a batch.
type Column struct {
	Values []uint64
	poison []*Fault // nil while every element has a value
}

// Reset makes room for count values, none of them poison, and returns them.
func (c *Column) Reset(count int) []uint64 {
	c.Values, c.poison = slices.Grow(c.Values[:0], count)[:count], nil
	return c.Values
}

// RequireValues ends the run if any element is poison.
func (c *Column) RequireValues() {
	for _, fault := range c.poison {
		if fault != nil {
			panic(fault)
		}
	}
}

func (c *Column) taint(i int, fault *Fault) {
	if fault == nil {
		return
	}
	if c.poison == nil {
		c.poison = make([]*Fault, len(c.Values))
	}
	c.poison[i] = fault
}

// Formula computes one result of an elementwise operation.
type Formula struct {
	Kernel scalar.Kernel
	// Poisons makes an undefined result harmless until something uses it, as in arith.
	// It then spreads through other formulas. Division by zero always ends the run.
	Poisons bool
	// Selects marks scalar.Select, which takes no poison from the operand that it passes over.
	Selects bool
}

// DefineElementwise gives an operation on scalars, vectors or tensors one formula for each result.
// Such operations also run on whole columns, in the body of a loop. It is for package initialization.
func DefineElementwise(def *ir.OpDef, formulas func(*ir.Op) []Formula) {
	meanings.Set(def, meaning{elementwise: formulas, semantics: mapFormulas})
}

// DefineFormula is DefineElementwise for an operation that has one result, and always the same formula.
func DefineFormula(def *ir.OpDef, formula Formula) {
	DefineElementwise(def, func(*ir.Op) []Formula { return []Formula{formula} })
}

// FormulasOf returns the formulas that DefineElementwise has given to op, or nil.
func FormulasOf(op *ir.Op) []Formula {
	if formulas := meanings.Get(op.Def).elementwise; formulas != nil {
		return formulas(op)
	}
	return nil
}

func mapFormulas(s *Step) []*Tensor {
	formulas := FormulasOf(s.Op)
	if formulas == nil {
		s.Unsupportedf("the interpreter has no definition for this form of it")
	}
	results := make([]*Tensor, len(formulas))
	for i, formula := range formulas {
		results[i] = s.Map(formula, s.Elem(s.Result(i).Type()), s.In...)
	}
	return results
}

// Apply computes a column from up to three others, for the operation op.
func (f Formula) Apply(op *ir.Op, types scalar.Types, out *Column, in []*Column) {
	values := out.Reset(len(in[0].Values))
	a, b, c := in[0].Values[:len(values)], in[min(1, len(in)-1)].Values[:len(values)], in[len(in)-1].Values[:len(values)]
	var fault *Fault
	for i := range values {
		var why scalar.Undefined
		values[i], why = f.Kernel(types, a[i], b[i], c[i])
		if why == scalar.Defined {
			continue
		}
		if !f.Poisons || why == scalar.DivisionByZero {
			panic(undefinedFor(op, why, in, i))
		}
		if fault == nil {
			fault = newFault(Unpredictable, op, why.String())
		}
		out.taint(i, fault)
	}
	for operand, column := range in {
		for i, fault := range column.poison {
			if passedOver := f.Selects && operand == 1+int(a[i]); !passedOver {
				out.taint(i, fault)
			}
		}
	}
}

func undefinedFor(op *ir.Op, why scalar.Undefined, in []*Column, i int) *Fault {
	var operands []string
	for k, column := range in[:min(len(in), op.NumOperands())] {
		operands = append(operands, op.Operand(k).Type().Scalar().Readable(column.Values[i]))
	}
	return newFault(Unpredictable, op, why.String()+", for "+strings.Join(operands, ", "))
}

// Map applies a formula to up to three tensors, which are broadcast to one shape.
func (s *Step) Map(f Formula, elem scalar.Type, operands ...*Tensor) *Tensor {
	result := s.New(elem, s.broadcastShape(operands)...)
	types := scalar.Types{In: operands[0].Elem, Out: elem}
	if result.Len() == 1 && f.applyToOne(types, result, operands) {
		return result
	}
	var poisoned sync.Once
	s.Spread(result.Len(), 1+Work(types), func(batches Batches) {
		writer, readers, in := result.View().Cursor(), make([]*Cursor, len(operands)), make([]*Column, len(operands))
		for i, t := range operands {
			readers[i], in[i] = t.Broadcast(result.Shape).Cursor(), &Column{}
		}
		var out Column
		for start, count := range batches {
			for i, reader := range readers {
				reader.Seek(start, count)
				reader.Load(in[i], 0)
			}
			f.Apply(s.Op, types, &out, in)
			writer.Seek(start, count)
			writer.Store(out.Values, 0)
			if out.poison != nil {
				poisoned.Do(func() { result.poison = make([]*Fault, result.Len()) })
				copy(result.poison[start:], out.poison)
			}
		}
	})
	return result
}

// applyToOne spares the counters of a loop the making of columns. It gives up on anything undefined.
func (f Formula) applyToOne(types scalar.Types, result *Tensor, operands []*Tensor) bool {
	var in [3]uint64
	for i, t := range operands {
		if t.poison != nil {
			return false
		}
		in[i] = t.At(0)
	}
	bits, why := f.Kernel(types, in[0], in[1], in[2])
	result.Set(0, bits)
	return why == scalar.Defined
}

// broadcastShape aligns shapes at their last axes, as the releases that allowed unequal ranks did.
func (s *Step) broadcastShape(operands []*Tensor) []int {
	longest := slices.MaxFunc(operands, func(a, b *Tensor) int { return a.Rank() - b.Rank() })
	shape := slices.Clone(longest.Shape)
	for _, t := range operands {
		for i, size := range t.Shape {
			if common := &shape[len(shape)-t.Rank()+i]; *common == 1 {
				*common = size
			} else if size != 1 && size != *common {
				s.Undefinedf("shape %s does not broadcast to %s", List(t.Shape), List(shape))
			}
		}
	}
	return shape
}

// Cast converts every element as tosa.cast does.
func (s *Step) Cast(t *Tensor, elem scalar.Type) *Tensor {
	if t.Elem == elem {
		return t
	}
	return s.Map(Formula{Kernel: scalar.Cast}, elem, t)
}
