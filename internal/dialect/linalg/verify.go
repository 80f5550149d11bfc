package linalg

import (
	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
)

func verifyYield(op *ir.Op) error {
	if op.Parent() == nil || !IsStructured(op.Parent()) {
		return op.Errorf("expected parent op with LinalgOp interface")
	}
	inits := Structured{op.Parent()}.Inits()
	if op.NumOperands() != len(inits) {
		return op.Errorf("expected number of yield values (%d) to match the number of inits / outs operands of the enclosing LinalgOp (%d)", op.NumOperands(), len(inits))
	}
	for i := range inits {
		if have, want := op.Operand(i).Type(), elementOf(inits[i].Value().Type()); have != want {
			return op.Errorf("type of yield operand %d ('%s') doesn't match the element type of the enclosing linalg.generic op ('%s')", i+1, have, want)
		}
	}
	return nil
}

func verifyIndex(op *ir.Op) error {
	if op.Parent() == nil || !IsStructured(op.Parent()) {
		return op.Errorf("expected parent op with LinalgOp interface")
	}
	if loop, loops := (IndexOp{op}).Loop(), len(Structured{op.Parent()}.Nest().Iterators); loop < 0 || loop >= loops {
		return op.Errorf("expected dim (%d) to be lower than the number of loops (%d) of the enclosing LinalgOp",
			loop, loops)
	}
	return nil
}

func verifyStructured(op *ir.Op) error {
	s := Structured{op}
	nest := s.Nest()
	if err := verifyResults(op, s.NumInputs()); err != nil {
		return err
	}
	if err := verifyMaps(op, nest); err != nil {
		return err
	}
	if err := verifyBounds(op, nest); err != nil {
		return err
	}
	return verifyBody(op)
}

// verifyResults checks that op has a result for each tensor after its inputs.
func verifyResults(op *ir.Op, inputs int) error {
	tensors := 0
	for i := inputs; i < op.NumOperands(); i++ {
		t := op.Operand(i).Type()
		if !t.IsTensor() {
			continue
		}
		if tensors < op.NumResults() && t != op.Result(tensors).Type() {
			return op.Errorf("expected type of operand #%d ('%s') to match type of corresponding result ('%s')",
				i, t, op.Result(tensors).Type())
		}
		tensors++
	}
	if tensors != op.NumResults() {
		return op.Errorf("expected the number of tensor results (%d) to be equal to the number of output tensors (%d)",
			op.NumResults(), tensors)
	}
	onTensors, onBuffers := tensors > 0, tensors == 0 && inputs < op.NumOperands()
	for i := range op.NumOperands() {
		if t := op.Operand(i).Type(); onBuffers && t.IsTensor() || onTensors && t.Kind() == ir.MemRefType {
			return op.Errorf("expected to have pure tensor or buffer semantics")
		}
	}
	return nil
}

func verifyMaps(op *ir.Op, nest Nest) error {
	if len(nest.Maps) != op.NumOperands() {
		return op.Errorf("expected the number of indexing_map (%d) to be equal to the number of input/output operands (%d)", len(nest.Maps), op.NumOperands())
	}
	for i, attr := range nest.Maps {
		switch m, t := attr.AffineMap(), op.Operand(i).Type(); {
		case m.NumSymbols > 0:
			return op.Errorf("unexpected symbols in indexing_map #%d", i)
		case t.IsShaped() && !t.HasRank():
			return op.Errorf("operand #%d must be ranked, but got '%s'", i, t)
		case len(m.Results) != len(shapeOf(t)):
			return op.Errorf("expected operand #%d rank (%d) to match the result rank of indexing_map (%d)",
				i, len(shapeOf(t)), len(m.Results))
		case m.NumDims != len(nest.Iterators):
			return op.Errorf("expected indexing_map #%d to have %d dim(s) to match the number of loops",
				i, len(nest.Iterators))
		}
	}
	return nil
}

// verifyBounds checks that each loop has an extent, and that static ones stay inside the operands.
func verifyBounds(op *ir.Op, nest Nest) error {
	first, last, static := make([]int64, 0, 12), make([]int64, 0, 12), true
	for loop := range nest.Iterators {
		place, ok := nest.Extent(loop)
		if !ok {
			return op.Errorf("invalid indexing maps are non-invertible: (%s)", ir.List(nest.Maps...))
		}
		size := op.Operand(place.Operand).Type().Dim(place.Axis)
		first = append(first, 0)
		last = append(last, size-1)
		static = static && size != ir.Dynamic
	}
	for i := 0; i < len(nest.Maps) && static; i++ {
		for axis, index := range nest.Maps[i].AffineMap().Results {
			size := op.Operand(i).Type().Dim(axis)
			start, _ := index.Eval(first, nil)
			end, _ := index.Eval(last, nil)
			switch needed := max(start, end) + 1; {
			case size == ir.Dynamic || size == 0:
			case min(start, end) < 0:
				return op.Errorf("unexpected result less than 0 at expression #%d in %s", axis, nest.Maps[i])
			case index.Kind == affine.Dimension && needed != size:
				return op.Errorf("inferred input/output operand #%d has shape's dimension #%d to be %d, but found %d",
					i, axis, needed, size)
			case needed > size:
				return op.Errorf("inferred input/output operand #%d has shape's dimension #%d to be greater than or equal to %d, but found %d", i, axis, needed, size)
			}
		}
	}
	return nil
}

func verifyBody(op *ir.Op) error {
	body := op.Body()
	switch {
	case body == nil:
		return op.Errorf("expects to have 1 region with 1 block")
	case body.Last().Name() != "linalg.yield":
		return op.Errorf("expects regions to end with 'linalg.yield', found '%s'", body.Last().Name())
	case len(body.Args()) != op.NumOperands():
		return op.Errorf("expected as many non-induction variable region arguments as the number of input/output operands")
	}
	for i, arg := range body.Args() {
		if want := elementOf(op.Operand(i).Type()); arg.Type() != want {
			return op.Errorf("expected type of bb argument #%d ('%s') to match element or self type of the corresponding operand ('%s')", i, arg.Type(), want)
		}
	}
	return nil
}
