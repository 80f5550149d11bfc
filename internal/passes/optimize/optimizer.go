package optimize

import (
	"math"
	"slices"

	"tosa-opt/internal/dialect/quant"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/tosa/simplify"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/passes/generic"
	"tosa-opt/internal/passes/precompute"
	"tosa-opt/internal/passes/regions"
	"tosa-opt/internal/passes/validate"
	"tosa-opt/internal/rewrite"
	"tosa-opt/internal/support/diag"
)

// mostRounds bounds the time. Real models settle in three or four.
const mostRounds = 12

// optimizer is the state of the pass in one function.
type optimizer struct {
	// Rewriter belongs to the running rule.
	*rewrite.Rewriter

	function *ir.Op
	weights  weights
	folder   *precompute.Folder
	// unfoldable holds the operations that the interpreter has declined, so that it is asked once.
	unfoldable map[*ir.Op]bool
	// computesF32 is set if the function had TOSA on f32 to begin with.
	computesF32 bool
	// movesIntegers is set unless the module has a target without the integer profile.
	movesIntegers bool
	report        report
}

func optimize(function *ir.Op, ctx *passes.Context, reports bool) {
	if broken := validate.CheckConditions(function); broken != nil {
		ctx.Report(diag.Advicef(broken.Pos, "--tosa-optimize leaves this function as it is: %s", broken.Message))
		return
	}
	target, hasTarget := tosa.TargetOf(function)
	o := &optimizer{
		function:      function,
		weights:       newWeights(function),
		folder:        precompute.NewFolder(function, math.MaxInt64), // weights enforces the size limit
		unfoldable:    map[*ir.Op]bool{},
		computesF32:   hasTOSAOnF32(function),
		movesIntegers: !hasTarget || tosa.FeaturesNamed(target.Profiles...)&tosa.ProInt != 0,
	}
	before := census(function)
	restore := o.rememberValidity()
	o.shareResources()
	o.settle()
	restore()
	if reports {
		o.report.write(&ctx.Stdout, function, before)
	}
}

// settle applies all rewrites until a round removes nothing.
func (o *optimizer) settle() {
	// mergeCasts takes the place of LLVM's rewrite of casts, which may leave one that the target lacks.
	newer := slices.DeleteFunc(simplify.PatternsOf23(), func(p rewrite.Pattern) bool { return p.Root == tosa.Cast })
	driver := rewrite.NewGreedy(slices.Concat(rewrite.CanonicalPatterns(), o.patterns(), newer))
	driver.TopDown, driver.Regions = true, rewrite.PruneRegions
	for range mostRounds {
		before := passes.CountOps(o.function)
		generic.EliminateCommon(o.function)
		o.weights.recount(o.function)
		driver.Apply(o.function)
		generic.EliminateCommon(o.function)
		o.weights.recount(o.function)
		moved := o.run(layoutLabel, new(rewrite.Rewriter), o.travel)
		if !moved && passes.CountOps(o.function) == before {
			return
		}
	}
}

func (o *optimizer) patterns() (patterns []rewrite.Pattern) {
	for _, r := range rules() {
		apply := func(rw *rewrite.Rewriter, op *ir.Op) bool {
			return o.run(r.label, rw, func() bool { return r.apply(o, op) })
		}
		for _, root := range r.roots {
			patterns = append(patterns, rewrite.Pattern{Root: root, Apply: apply})
		}
	}
	return patterns
}

// run applies a rule, and counts what it makes and erases under its label in the report.
func (o *optimizer) run(label string, rw *rewrite.Rewriter, apply func() bool) bool {
	notify := rw.OnInsert
	defer func() { rw.OnInsert = notify }()
	rw.OnInsert = func(op *ir.Op) {
		o.report.book(op, -1)
		if notify != nil {
			notify(op)
		}
	}
	o.Rewriter, o.report.label = rw, label
	return apply()
}

// replace redirects the uses of the result of op, and erases op with all that only it needed. It returns true.
func (o *optimizer) replace(op *ir.Op, with *ir.Value) bool {
	o.ReplaceUses(op.Result(0), with)
	o.eraseIfDead(op)
	return true
}

// forward replaces op by a value, if that has its type.
func (o *optimizer) forward(op *ir.Op, v *ir.Value) bool {
	return v.Type() == op.Type() && o.replace(op, v)
}

// setOperand changes an operand, and erases what only the old one needed.
func (o *optimizer) setOperand(op *ir.Op, i int, v *ir.Value) {
	old := op.Operand(i)
	o.SetOperand(op, i, v)
	o.eraseIfDead(old.Op())
}

func (o *optimizer) eraseIfDead(op *ir.Op) {
	for pending := []*ir.Op{op}; len(pending) > 0; {
		last := len(pending) - 1
		op, pending = pending[last], pending[:last]
		if op == nil || op.Block() == nil || !op.IsDead() {
			continue
		}
		for _, v := range op.Operands().Values() {
			pending = append(pending, v.Op())
		}
		o.report.book(op, 1)
		for inner := range op.Nested() {
			o.report.book(inner, 1)
		}
		o.Erase(op)
	}
}

// rememberValidity returns the function that mends what canonicalization breaks in a valid function: it hoists
// constants out of loops and branches, and merges concats beyond the length that a level allows.
func (o *optimizer) rememberValidity() (restore func()) {
	isolated := slices.DeleteFunc(regions.ControlFlow(o.function), func(op *ir.Op) bool {
		return len(op.Captured()) > 0
	})
	wereShort := len(regions.LongConcats(o.function)) == 0
	return func() {
		for _, op := range isolated {
			if op.Block() != nil {
				regions.Isolate(op)
			}
		}
		if wereShort {
			regions.SplitLongConcats(o.function)
		}
	}
}

// producer returns the operation of a kind that defines v, if it keeps the conditions of the specification.
// Older releases allow types that do not follow from the operands, and no rule can rely on those.
func producer(v *ir.Value, def *ir.OpDef) (*ir.Op, bool) {
	op, ok := v.DefinedBy(def)
	return op, ok && isSound(op)
}

// soleProducer is producer for a value with one use.
func soleProducer(v *ir.Value, def *ir.OpDef) (*ir.Op, bool) {
	if !v.HasOneUse() {
		return nil, false
	}
	return producer(v, def)
}

func isSound(op *ir.Op) bool { return tosa.Check(op, tosa.FromTypes{}, tosa.OfSpecification) == nil }

// isPlain reports whether t is a ranked tensor whose type says nothing that depends on its axes.
func isPlain(t *ir.Type) bool {
	return t.IsTensor() && t.HasRank() && len(t.Params()) == 0 && (t.Elem().IsNumber() || quant.IsPerTensor(t))
}

// mostNames bounds the names of one operation, so that a long chain does not take quadratic time.
const mostNames = 16

// inheritName gives an operation the layer name of one whose work it takes over. That name comes first, since
// it is the name of the value that the operation now gives.
func inheritName(heir, gone *ir.Op) {
	switch {
	case gone.Loc.Attr == nil:
	case heir.Loc.Attr == nil:
		heir.Loc.Attr = gone.Loc.Attr
	default:
		fused := ir.NewFusedLoc(nil, gone.Loc.Attr, heir.Loc.Attr)
		if places := fused.Members(); fused.Bits() == ir.FusedLoc && len(places) > mostNames {
			fused = ir.NewFusedLoc(nil, slices.Concat(places[:1], places[len(places)-mostNames+1:])...)
		}
		heir.Loc.Attr = fused
	}
}
