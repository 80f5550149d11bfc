package tolinalg

import (
	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/math"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/lowering/emit"
)

// point is one step of an elementwise operator.
type point struct {
	emit.Emitter
	op *ir.Op
	// args holds an element of each data operand, and then the parameters, unless all of those are constants.
	args     []*ir.Value
	in, out  *ir.Type // of the data operands and of the result, as stored
	unsigned bool     // how to read the data operands
}

// formula computes an element of the result, or returns nil if it cannot for these types.
type formula func(p point) *ir.Value

// elementwise holds the formulas of one operator, by the kind of its data operands.
type elementwise struct{ float, integer formula }

var formulas = emit.Register(emit.ToLinalg, map[*ir.OpDef]elementwise{
	tosa.Abs:                  {float: apply(math.AbsF), integer: absolute},
	tosa.Add:                  {float: apply(arith.AddF), integer: apply(arith.AddI)},
	tosa.ArithmeticRightShift: {integer: shiftRight},
	tosa.BitwiseAnd:           {integer: apply(arith.AndI)},
	tosa.BitwiseNot:           {integer: invert},
	tosa.BitwiseOr:            {integer: apply(arith.OrI)},
	tosa.BitwiseXor:           {integer: apply(arith.XOrI)},
	tosa.Cast:                 {float: castFloat, integer: castInteger},
	tosa.Ceil:                 {float: apply(math.Ceil)},
	tosa.Clamp:                {float: clampFloat, integer: clampInteger},
	tosa.Clz:                  {integer: apply(math.Ctlz)},
	tosa.Cos:                  {float: apply(math.Cos)},
	tosa.Equal:                {float: compareFloats(arith.OEQ), integer: compareIntegers(arith.EQ, arith.EQ)},
	tosa.Erf:                  {float: apply(math.Erf)},
	tosa.Exp:                  {float: apply(math.Exp)},
	tosa.Floor:                {float: apply(math.Floor)},
	tosa.Greater:              {float: compareFloats(arith.OGT), integer: compareIntegers(arith.SGT, arith.UGT)},
	tosa.GreaterEqual:         {float: compareFloats(arith.OGE), integer: compareIntegers(arith.SGE, arith.UGE)},
	tosa.IntDiv:               {integer: applyBySign(arith.DivSI, arith.DivUI)},
	tosa.Log:                  {float: apply(math.Log)},
	tosa.LogicalAnd:           {integer: apply(arith.AndI)},
	tosa.LogicalLeftShift:     {integer: apply(arith.ShLI)},
	tosa.LogicalNot:           {integer: invert},
	tosa.LogicalOr:            {integer: apply(arith.OrI)},
	tosa.LogicalRightShift:    {integer: apply(arith.ShRUI)},
	tosa.LogicalXor:           {integer: apply(arith.XOrI)},
	tosa.Maximum:              {float: extreme(arith.MaximumF), integer: applyBySign(arith.MaxSI, arith.MaxUI)},
	tosa.Minimum:              {float: extreme(arith.MinimumF), integer: applyBySign(arith.MinSI, arith.MinUI)},
	tosa.Mul:                  {float: multiplyFloats, integer: multiplyIntegers},
	tosa.Negate:               {float: negateFloat, integer: negateInteger},
	tosa.Pow:                  {float: apply(math.PowF)},
	tosa.Reciprocal:           {float: reciprocal},
	tosa.Rsqrt:                {float: apply(math.Rsqrt)},
	tosa.Select:               {float: apply(arith.Select), integer: apply(arith.Select)},
	tosa.Sigmoid:              {float: sigmoid},
	tosa.Sin:                  {float: apply(math.Sin)},
	tosa.Sub:                  {float: apply(arith.SubF), integer: apply(arith.SubI)},
	tosa.Tanh:                 {float: apply(math.Tanh)},
})

func (row elementwise) lower(l lowerer, op *ir.Op) (*ir.Value, error) {
	data := tosa.DataOperands(op)
	last := data[len(data)-1].Value().Type() // the first operand of a select is its condition
	p := point{
		Emitter: l.Emitter, op: op, in: emit.Storage(last.Elem()),
		out: emit.Storage(op.Type().Elem()), unsigned: emit.IsUnsigned(last),
	}
	compute := row.integer
	if p.in.IsFloat() {
		compute = row.float
	}
	if compute == nil || !p.in.IsNumber() || !p.out.IsNumber() {
		return nil, unsupportedTypes(op)
	}

	inputs := make([]*ir.Value, 0, 4)
	for i := range data {
		inputs = append(inputs, l.stored(data[i].Value()))
	}
	out := broadcast(l.Emitter, inputs, p.out)
	if out.Type().Rank() != op.Type().Rank() {
		return nil, mistyped(out.Type(), op.Type())
	}
	maps := make([]*ir.Attr, 0, 4)
	for _, input := range inputs {
		maps = append(maps, broadcastMap(input.Type(), op.Type(), op.Type().Rank()-input.Type().Rank()))
	}
	if parameters := op.Operands()[len(data):]; !allConstant(parameters) {
		for i := range parameters {
			parameter := l.stored(parameters[i].Value())
			inputs, maps = append(inputs, parameter), append(maps, broadcastMap(parameter.Type(), op.Type(), 0))
		}
	}

	var err error
	result := l.Pointwise(inputs, maps, out, func(args []*ir.Value) *ir.Value {
		p.args = args[:len(inputs)]
		element := compute(p)
		if element == nil || element.Type() != p.out {
			element, err = args[0], unsupportedTypes(op)
		}
		return element
	})
	return result, err
}

func allConstant(parameters ir.Uses) bool {
	for i := range parameters {
		if _, ok := tosa.ScalarValue(parameters[i].Value()); !ok {
			return false
		}
	}
	return true
}

func apply(def *ir.OpDef) formula {
	return func(p point) *ir.Value { return p.Op(def, p.args...) }
}

func applyBySign(signed, unsigned *ir.OpDef) formula {
	return func(p point) *ir.Value { return p.Op(emit.BySign(p.unsigned, signed, unsigned), p.args...) }
}

func compareFloats(predicate arith.FloatPredicate) formula {
	return func(p point) *ir.Value { return p.CmpF(predicate, p.args[0], p.args[1]) }
}

func compareIntegers(signed, unsigned arith.IntPredicate) formula {
	return func(p point) *ir.Value {
		return p.CmpI(emit.BySign(p.unsigned, signed, unsigned), p.args[0], p.args[1])
	}
}
