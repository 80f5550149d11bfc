package interp

import (
	"slices"
	"strings"
	"sync"

	"tosa-opt/internal/interp/simd"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
)

// Formula computes one result of an elementwise operation.
type Formula struct {
	Kernel scalar.Kernel
	// Vector, unless nil, stands for Kernel on whole rows.
	Vector simd.Op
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

// Instruction is a formula of an operation, for the types that it has there.
type Instruction struct {
	Formula
	op     *ir.Op
	types  scalar.Types
	vector simd.Kernel
}

// For returns the instruction for some types.
func (f Formula) For(op *ir.Op, types scalar.Types) *Instruction {
	return &Instruction{f, op, types, f.Vector.For(types)}
}

// Work returns the cost of one element, with that of bringing its operands.
func (f *Instruction) Work() float64 { return VectorWork(&f.vector, 1+Work(f.types)) }

// Apply computes a column from up to three others.
func (f *Instruction) Apply(out *Column, in []*Column) {
	values := out.Reset(len(in[0].Values))
	a := in[0].Values[:len(values)]
	b := in[min(1, len(in)-1)].Values[:len(values)]
	c := in[len(in)-1].Values[:len(values)]
	if !f.vector.Apply(values, a, b, c) {
		var failure *Fault
		for i := range values {
			var why scalar.Undefined
			values[i], why = f.Kernel(f.types, a[i], b[i], c[i])
			if why == scalar.Defined {
				continue
			}
			if !f.Poisons || why == scalar.DivisionByZero {
				panic(undefinedFor(f.op, why, in, i))
			}
			if failure == nil {
				failure = newFault(Unpredictable, f.op, why.String())
			}
			out.taint(i, failure)
		}
	}
	for operand, column := range in {
		for i, failure := range column.poison {
			if passedOver := f.Selects && operand == 1+int(a[i]); !passedOver {
				out.taint(i, failure)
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
	result := s.Blank(elem, s.broadcastShape(operands)...)
	types := scalar.Types{In: operands[0].Elem, Out: elem}
	if result.Len() == 1 && f.applyToOne(types, result, operands) {
		return result
	}
	instruction, views := f.For(s.Op, types), make([]View, len(operands))
	for i, t := range operands {
		views[i] = t.Broadcast(result.Shape)
	}
	s.MapColumns(result, views, instruction.Work(), func(_ int, out *Column, in []*Column) {
		instruction.Apply(out, in)
	})
	return result
}

// MapColumns fills a tensor from views of as many elements, a batch at a time and on all cores.
// Compute gets the number of the batch's first element, and costs some work for each.
func (s *Step) MapColumns(
	result *Tensor, views []View, work float64, compute func(start int, out *Column, in []*Column),
) {
	var poisoned sync.Once
	s.SpreadRows(result.Shape, work, func(batches Batches) {
		WithColumns(len(views)+1, func(columns []Column) {
			writer, readers := result.View().Cursor(), make([]*Cursor, len(views))
			out, in := &columns[len(views)], make([]*Column, len(views))
			for i, view := range views {
				readers[i], in[i] = view.Cursor(), &columns[i]
			}
			for start, count := range batches {
				for i, reader := range readers {
					reader.Seek(start, count)
					reader.Load(in[i], 0)
				}
				compute(start, out, in)
				writer.Seek(start, count)
				writer.Store(out.Values, 0)
				if out.poison != nil {
					poisoned.Do(func() { result.poison = make([]*Fault, result.Len()) })
					copy(result.poison[start:], out.poison)
				}
			}
		})
	})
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
	return s.Map(Formula{Kernel: scalar.Cast, Vector: simd.Cast}, elem, t)
}
