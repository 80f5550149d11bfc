package info

import (
	"math/big"
	"strings"

	"tosa-opt/internal/commands/surgery"
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/interp/trace"
	"tosa-opt/internal/ir"
)

// Function is the signature of a function, and the work of one call.
type Function struct {
	Name         string   `json:"name"`
	Public       bool     `json:"public"`
	Arguments    []Port   `json:"arguments"`
	Results      []Port   `json:"results"`
	MultiplyAdds *big.Int `json:"multiply_adds"`
}

// Port is an argument or a result. Its name may be empty.
type Port struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

func (s *Summary) addFunctions(model driver.Model) {
	work := newWork()
	s.Functions = []Function{}
	for op := range model.Module.Nested() {
		name := surgery.SymbolOf(op)
		if inputs, results, ok := signatureOf(op); ok && name != "" {
			f := Function{name, isPublic(op), []Port{}, []Port{}, work.of(op)}
			for i, t := range inputs {
				f.Arguments = append(f.Arguments, Port{trace.ArgumentName(op, i, model.Source), t.String()})
			}
			for i, t := range results {
				f.Results = append(f.Results, Port{resultName(op, i), t.String()})
			}
			s.Functions = append(s.Functions, f)
		}
	}
	s.MultiplyAdds = work.uncalled(model.Module)
	s.Exact = !work.guessed
}

// signatureOf takes the types of a function in an unknown dialect from its body.
func signatureOf(op *ir.Op) (inputs, results []*ir.Type, ok bool) {
	if t := op.Named("function_type"); t.Is(ir.TypeAttr) && t.Type().Kind() == ir.FunctionType {
		return t.Type().Inputs(), t.Type().Results(), true
	}
	if end := returnOf(op); end != nil && op.Has(ir.Unregistered) && strings.HasSuffix(op.Name(), "func") {
		return ir.TypesOf(op.Body().Args()), end.Operands().Types(), true
	}
	return nil, nil, false
}

// returnOf returns the last operation of a function, or nil.
func returnOf(function *ir.Op) *ir.Op {
	if len(function.Regions()) == 0 || function.Body() == nil {
		return nil
	}
	blocks := function.Region(0).Blocks()
	return blocks[len(blocks)-1].Last()
}

func isPublic(function *ir.Op) bool {
	if function.IsOpaque() {
		return !strings.HasPrefix(strings.TrimSpace(function.Def.Text.Pieces[0].Text), "private")
	}
	return function.IsPublic()
}

func resultName(function *ir.Op, i int) string {
	name := fn.ResultName(function, i)
	if end := returnOf(function); name == "" && end != nil && i < end.NumOperands() {
		return trace.ValueName(end.Operand(i), function)
	}
	return name
}
