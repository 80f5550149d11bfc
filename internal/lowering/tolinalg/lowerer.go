package tolinalg

import (
	"fmt"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
	"tosa-opt/internal/rewrite"
)

// lowerer builds what replaces one operation.
type lowerer struct {
	emit.Emitter
	converter *rewrite.Converter
}

// stored returns v with signless elements in place of unsigned or quantized ones.
func (l lowerer) stored(v *ir.Value) *ir.Value { return l.converter.Converted(v) }

// yielding completes the lowering of an operation with one result. That may
// come out with stored elements, and with a shape that says more or less.
func yielding(lower func(lowerer, *ir.Op) (*ir.Value, error)) rewrite.Lowering {
	return func(c *rewrite.Converter, op *ir.Op) error {
		if err := emit.RequireArithmetic(op); err != nil {
			return err
		}
		result, err := lower(lowerer{emit.On(&c.Builder), c}, op)
		if err != nil {
			return err
		}
		return replace(c, op, result)
	}
}

func replace(c *rewrite.Converter, op *ir.Op, results ...*ir.Value) error {
	for i, result := range results {
		made, declared := result.Type(), op.Result(i).Type()
		if made == declared {
			continue
		}
		if emit.Storage(made.Elem()) != emit.Storage(declared.Elem()) || !ir.CompatibleShapes(made, declared) {
			return mistyped(made, declared)
		}
		results[i] = emit.On(&c.Builder).CastTo(result, declared.WithElem(made.Elem()))
	}
	c.Replace(op, results...)
	return nil
}

func mistyped(made, declared *ir.Type) error {
	return fmt.Errorf("its operands give '%s', but it declares '%s': correct the type", made, declared)
}

// unsupportedTypes is the reason for an operation whose element types TOSA gives no meaning.
func unsupportedTypes(op *ir.Op) error {
	return fmt.Errorf("TOSA does not define it for '%s': tosa.cast the operands to types that it takes, which --tosa-validate lists",
		ir.Function(op.Operands().Types(), op.ResultTypes()))
}
