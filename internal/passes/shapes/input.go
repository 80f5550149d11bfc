package shapes

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
)

// inputShape is the shape that is asked for one argument.
type inputShape struct {
	arg   int
	sizes []int64
}

func newInputShape(options passes.Options) (passes.Run, error) {
	override := options.Bool("override")
	shapes, err := parseInputShapes(options.List("args"), override)
	if err != nil {
		return nil, err
	}
	only := strings.TrimPrefix(options.String("func"), "@")
	return func(op *ir.Op, _ *passes.Context) error {
		var names []string
		err := eachFunction(op, func(function *ir.Op) error {
			if function.Def != fn.Func {
				return nil
			}
			names = append(names, function.SymbolName())
			if only != "" && function.SymbolName() != only {
				return nil
			}
			return setInputShapes(function, shapes, override)
		})
		if only != "" && op.Def != fn.Func && !slices.Contains(names, only) {
			return op.Failf("there is no function @%s%s", only, diag.DidYouMean("@", only, names))
		}
		return err
	}, nil
}

func parseInputShapes(items []string, allowDynamic bool) ([]inputShape, error) {
	var shapes []inputShape
	for _, item := range items {
		name, sizes, hasSizes := strings.Cut(item, ":")
		number, isArg := strings.CutPrefix(name, "arg")
		arg, err := strconv.ParseUint(number, 10, 31)
		if !hasSizes || !isArg || err != nil {
			return nil, fmt.Errorf("expected an argument and its shape, such as arg0:2x16, but got '%s'", item)
		}
		shape := inputShape{arg: int(arg)}
		if slices.ContainsFunc(shapes, func(other inputShape) bool { return other.arg == shape.arg }) {
			return nil, fmt.Errorf("arg%d is given a shape twice", arg)
		}
		for text := range strings.SplitSeq(sizes, "x") {
			if text == "?" && allowDynamic {
				shape.sizes = append(shape.sizes, ir.Dynamic)
				continue
			}
			size, err := strconv.ParseUint(text, 10, 63)
			if err != nil || size == 0 {
				return nil, fmt.Errorf("each size must be a positive number, but '%s' has '%s'", item, text)
			}
			shape.sizes = append(shape.sizes, int64(size))
		}
		shapes = append(shapes, shape)
	}
	return shapes, nil
}

// setInputShapes retypes the arguments of a function, and the results that are arguments too.
func setInputShapes(function *ir.Op, shapes []inputShape, override bool) error {
	inputs := slices.Clone(fn.Type(function).Inputs())
	for _, shape := range shapes {
		if shape.arg >= len(inputs) {
			return function.Failf("provided arg index %d is larger than number of inputs %d", shape.arg, len(inputs))
		}
		t := inputs[shape.arg]
		if !t.IsTensor() {
			return function.Failf("expected tensor type, got %s", t)
		}
		if !override && t.HasRank() && !ir.CompatibleSizes(t.Shape(), shape.sizes) {
			return function.Failf("arg%d has incompatible shape with requested input shape (%s), got '%s'",
				shape.arg, ir.JoinSizes(shape.sizes, ", "), t).
				Notef(diag.NoPos, "the option 'override' replaces a static size")
		}
		inputs[shape.arg] = t.WithShape(shape.sizes)
	}
	if !slices.Equal(inputs, fn.Type(function).Inputs()) && function.MustKeepType(function.SymbolName()) {
		return function.Failf("cannot change the type of @%s, since an unknown operation uses it",
			function.SymbolName())
	}
	fn.SetType(function, ir.Function(inputs, fn.Type(function).Results()))
	if function.Body() == nil {
		return nil
	}
	r := resizing{former: map[*ir.Value]*ir.Type{}}
	if !function.MustKeepType(function.SymbolName()) {
		r.freeReturn = onlyReturn(function)
	}
	for i, arg := range function.Body().Args() {
		r.setArgument(arg, inputs[i])
	}
	if err := r.region(function.Region(0)); err != nil {
		return err
	}
	r.commit()
	return nil
}
