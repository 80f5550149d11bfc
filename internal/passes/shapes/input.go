package shapes

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/interp/trace"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
)

// inputShape is the shape that is asked for one argument.
type inputShape struct {
	name  string
	arg   int // or byName
	sizes []int64
}

// byName is the number of an argument that is still to be looked up.
const byName = -1

func newInputShape(options passes.Options) (passes.Run, error) {
	override := options.Bool("override")
	shapes, err := parseInputShapes(options.List("args"), override)
	if err != nil {
		return nil, err
	}
	only := strings.TrimPrefix(options.String("func"), "@")
	return func(op *ir.Op, ctx *passes.Context) error {
		var functions, arguments []string
		err := eachFunction(op, func(function *ir.Op) error {
			if function.Def != fn.Func {
				return nil
			}
			functions = append(functions, function.SymbolName())
			if only != "" && function.SymbolName() != only {
				return nil
			}
			names := argumentNames(function, ctx.Source)
			arguments = append(arguments, names...)
			own, err := shapesFor(function, names, shapes)
			if err != nil {
				return err
			}
			return setInputShapes(function, own, override)
		})
		if only != "" && !slices.Contains(functions, only) {
			if op.Def == fn.Func {
				return nil
			}
			return op.Failf("there is no function @%s%s", only, diag.DidYouMean("@", only, functions))
		}
		return cmp.Or(requireNames(op, shapes, arguments), err)
	}, nil
}

// argumentNames returns the name of each argument as `info` prints it, or "".
func argumentNames(function *ir.Op, source *diag.Source) []string {
	names := make([]string, len(fn.Type(function).Inputs()))
	for i := range names {
		names[i] = trace.ArgumentName(function, i, source)
	}
	return names
}

// shapesFor returns the shapes that are meant for a function, each with the number of its argument.
func shapesFor(function *ir.Op, names []string, shapes []inputShape) (own []inputShape, err error) {
	for _, shape := range shapes {
		if shape.arg == byName {
			shape.arg = slices.Index(names, shape.name)
			if shape.arg < 0 {
				continue
			}
			if slices.Contains(names[shape.arg+1:], shape.name) {
				return nil, function.Failf("several arguments are named '%s': give their numbers, as in arg%d",
					shape.name, shape.arg)
			}
		}
		if slices.ContainsFunc(own, func(other inputShape) bool { return other.arg == shape.arg }) {
			return nil, function.Failf("arg%d is given a shape twice", shape.arg)
		}
		own = append(own, shape)
	}
	return own, nil
}

// requireNames fails for a name that no argument has.
func requireNames(op *ir.Op, shapes []inputShape, names []string) error {
	for _, shape := range shapes {
		if shape.arg == byName && !slices.Contains(names, shape.name) {
			known := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
			return op.Failf("no argument is named '%s': write %s", shape.name,
				strings.Join(append(known, "or a number, as in arg0"), ", "))
		}
	}
	return nil
}

func parseInputShapes(items []string, allowDynamic bool) ([]inputShape, error) {
	var shapes []inputShape
	for _, item := range items {
		colon := strings.LastIndex(item, ":") // TensorFlow's names have one too
		if colon < 0 || strings.Trim(item[:colon], "0123456789") == "" {
			return nil, fmt.Errorf("expected an argument and its shape, such as arg0:2x16, but got '%s'", item)
		}
		shape, sizes := inputShape{arg: byName, name: item[:colon]}, item[colon+1:]
		number, isArg := strings.CutPrefix(shape.name, "arg")
		if arg, err := strconv.ParseUint(number, 10, 31); isArg && err == nil {
			shape.arg = int(arg)
		}
		if slices.ContainsFunc(shapes, func(other inputShape) bool { return other.name == shape.name }) {
			return nil, fmt.Errorf("%s is given a shape twice", shape.name)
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
	if function.Body() == nil {
		fn.SetType(function, ir.Function(inputs, fn.Type(function).Results()))
		return nil
	}
	// The batch changes first and alone, since constants follow it by other rules than they follow other sizes.
	if rebatched, batch := withNewBatch(fn.Type(function).Inputs(), inputs); batch.oldBatch > 0 {
		if err := resizeFunction(function, rebatched, batch); err != nil {
			return err
		}
	}
	return resizeFunction(function, inputs, batching{})
}

// withNewBatch returns the old types with the first size of the new ones, if all of those that change do so alike.
func withNewBatch(old, now []*ir.Type) (rebatched []*ir.Type, batch batching) {
	rebatched = slices.Clone(old)
	for i, t := range old {
		if t.Rank() != now[i].Rank() || !slices.Contains(changedAxes(t, now[i]), 0) {
			continue
		}
		if batch.oldBatch > 0 && (batch.oldBatch != t.Dim(0) || batch.newBatch != now[i].Dim(0)) {
			return nil, batching{}
		}
		batch.oldBatch, batch.newBatch = t.Dim(0), now[i].Dim(0)
		shape := slices.Clone(t.Shape())
		for axis, size := range now[i].Shape() {
			if axis == 0 || shape[axis] == ir.Dynamic {
				shape[axis] = size
			}
		}
		rebatched[i] = t.WithShape(shape)
	}
	return rebatched, batch
}
