package shapes

import (
	"errors"
	"slices"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/tosa/infer"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
)

func newInferShapes(options passes.Options) (passes.Run, error) {
	convertBoundaries := options.Bool("convert-function-boundaries")
	foldShapes := options.Bool("fold-shape-expressions")
	return func(op *ir.Op, ctx *passes.Context) error {
		return eachFunction(op, func(function *ir.Op) error {
			in := inference{foldShapes: foldShapes}
			if convertBoundaries && !function.Has(ir.Unregistered) && !function.MustKeepType(function.SymbolName()) {
				in.freeReturn = onlyReturn(function)
			}
			in.regions(function)
			return in.finish(function, ctx)
		})
	}, nil
}

// deepestRefinedLoop is how far into nested loops inference goes, since each goes over those inside it several times.
const deepestRefinedLoop = 8

// inference carries shapes forward through one function.
type inference struct {
	retyping
	foldShapes bool
	known      infer.Known // holds only what shape operations give, and that only with foldShapes
	folded     []foldedShape
	errs       []failure
	loopDepth  int
}

// foldedShape is a shape operation whose uses have gone to a constant.
type foldedShape struct {
	op       *ir.Op
	constant *ir.Value
}

type failure struct {
	result *ir.Value
	err    error
}

// regions infers the shapes inside an operation whose block arguments keep their types.
func (in *inference) regions(op *ir.Op) {
	for _, region := range op.Regions() {
		for _, block := range region.Blocks() {
			in.block(block)
		}
	}
}

func (in *inference) block(block *ir.Block) {
	for op := range block.Ops() {
		switch {
		case op.Has(ir.Unregistered) || !tosa.Is(op):
			in.regions(op)
			continue
		case op.Has(ir.Constant):
			continue
		case op.Def == tosa.CondIf:
			in.enterRegions(op, tosa.IfOp{Op: op}.Inputs().Types())
		case op.Def == tosa.WhileLoop && in.loopDepth < deepestRefinedLoop:
			in.loopDepth++
			in.enterRegions(op, in.loopTypes(tosa.WhileOp{Op: op}))
			in.loopDepth--
		}
		for i := range op.NumResults() {
			in.result(op.Result(i))
		}
	}
}

func (in *inference) result(v *ir.Value) {
	switch t := v.Type(); {
	case t.IsTensor() && !t.IsStatic():
		t, err := infer.Type(v, &in.known)
		in.setType(v, t)
		if err != nil {
			in.errs = append(in.errs, failure{v, err})
		}
	case in.foldShapes && infer.ComputesShape(v.Op()) && in.known.Evaluate(v.Op()):
		if sizes, ok := in.known.Constant(v); ok {
			in.StandAt(v.Op())
			constant := tosa.NewConstShape(&in.Builder, sizes)
			v.ReplaceUses(constant)
			in.folded = append(in.folded, foldedShape{v.Op(), constant})
		}
	}
}

func (in *inference) enterRegions(op *ir.Op, args []*ir.Type) {
	for _, region := range op.Regions() {
		in.enter(region.Entry(), args)
	}
}

// enter infers the shapes in a block, given the types that reach its arguments.
func (in *inference) enter(block *ir.Block, args []*ir.Type) {
	if block == nil || len(block.Args()) != len(args) {
		return
	}
	for i, arg := range block.Args() {
		in.setType(arg, infer.Narrow(arg.Type(), args[i]))
	}
	in.block(block)
}

// loopTypes returns the types that the values of a loop have in every iteration. Starting
// from those of the first, it drops the sizes that the body changes, until it changes none.
func (in *inference) loopTypes(loop tosa.WhileOp) []*ir.Type {
	types := loop.Operands().Types()
	for loop.Body() != nil && loop.Body().Last().NumOperands() == len(types) && !allStatic(loop.Body().Args()) {
		widened := slices.Clone(types)
		in.tentatively(func() {
			in.enter(loop.Body(), types)
			for i, yielded := range loop.Body().Last().Operands().Types() {
				widened[i] = infer.Widen(types[i], yielded)
			}
		})
		if slices.Equal(widened, types) {
			break
		}
		types = widened
	}
	return types
}

func allStatic(values []*ir.Value) bool {
	return !slices.ContainsFunc(values, func(v *ir.Value) bool { return !v.Type().IsStatic() })
}

// tentatively takes back all that a step of inference does.
func (in *inference) tentatively(step func()) {
	changes, folded, errs := len(in.changes), len(in.folded), len(in.errs)
	step()
	for _, shape := range in.folded[folded:] {
		shape.constant.ReplaceUses(shape.op.Result(0))
		shape.constant.Op().Erase()
	}
	in.undo(changes)
	in.folded, in.errs = in.folded[:folded], in.errs[:errs]
}

// finish fails for the first impossible shape that matters; one that nothing uses gets a warning.
func (in *inference) finish(function *ir.Op, ctx *passes.Context) error {
	for _, shape := range in.folded {
		shape.op.Erase()
		for _, operand := range shape.op.Operands().Values() {
			if operand.Constant() != nil && !operand.IsUsed() {
				operand.Op().Erase()
			}
		}
	}
	in.shareFolded(function)
	in.commit()
	for _, f := range in.errs {
		var d *diag.Diagnostic
		if f.result.IsUsed() || !errors.As(f.err, &d) {
			return f.err
		}
		d.Severity = diag.Warning
		ctx.Report(d)
	}
	return nil
}

// shareFolded leaves one constant for each folded shape, at the start of the function, as LLVM 23 does.
func (in *inference) shareFolded(function *ir.Op) {
	if len(in.folded) == 0 || !tosa.IsOf23(function) {
		return
	}
	shared := map[*ir.Attr]*ir.Value{}
	for _, shape := range in.folded {
		constant := shape.constant
		if !constant.IsUsed() || !isOnlyInTOSA(constant.Op(), function) {
			continue
		}
		if earlier := shared[constant.Constant()]; earlier != nil {
			constant.ReplaceUses(earlier)
			constant.Op().Erase()
			continue
		}
		shared[constant.Constant()] = constant
		if entry := function.Body(); entry.First() != constant.Op() {
			entry.Insert(constant.Op(), entry.First())
		}
	}
}

// isOnlyInTOSA reports whether all operations between op and its function are TOSA's. Another may be isolated.
func isOnlyInTOSA(op, function *ir.Op) bool {
	for op != function && tosa.Is(op) {
		op = op.Parent()
	}
	return op == function
}
