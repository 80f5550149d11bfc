package info

import (
	"cmp"
	"math/big"
	"strings"

	"tosa-opt/internal/commands/surgery"
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/driver"
	"tosa-opt/internal/interp/trace"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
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
				f.Arguments = append(f.Arguments, Port{argumentName(op, i, model.Source), t.String()})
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

func argumentName(function *ir.Op, i int, source *diag.Source) string {
	name := fn.ArgumentName(function, i)
	if returnOf(function) == nil || i >= len(function.Body().Args()) {
		return name
	}
	arg := function.Body().Arg(i)
	return cmp.Or(name, layerName(arg, function), spelledName(arg, source))
}

func resultName(function *ir.Op, i int) string {
	name := fn.ResultName(function, i)
	if end := returnOf(function); name == "" && end != nil && i < end.NumOperands() {
		return layerName(end.Operand(i), function)
	}
	return name
}

// layerName returns the name in the location of a value, unless that is only the function's.
// A flatbuffer's operator has one for each result.
func layerName(v *ir.Value, function *ir.Op) string {
	loc := v.Loc()
	if op := v.Op(); op != nil && loc.Attr != nil && loc.Attr.Bits() == ir.FusedLoc &&
		len(loc.Attr.Members()) == op.NumResults() {
		loc.Attr = loc.Attr.Members()[v.Index()]
	}
	if names := trace.Places(loc, ir.NameLoc); len(names) > 0 && loc.Attr != function.Loc.Attr {
		return names[0].Str()
	}
	return ""
}

// spelledName returns what the text calls an argument, unless that is only a number, as printers give.
func spelledName(arg *ir.Value, source *diag.Source) string {
	pos := arg.Loc().Pos
	if source.Describe != nil || pos == diag.NoPos {
		return ""
	}
	spelled, _, _ := strings.Cut(source.Text[pos.Offset():], ":")
	name, ok := strings.CutPrefix(strings.TrimSpace(spelled), "%")
	if stem := strings.TrimRight(name, "0123456789"); !ok || stem == "" ||
		stem == "arg" || strings.ContainsAny(name, " ,=)") {
		return ""
	}
	return name
}
