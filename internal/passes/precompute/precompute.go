// Package precompute holds the pass that has the interpreter compute what depends on constants alone.
package precompute

import (
	"bytes"
	"fmt"
	"slices"

	"tosa-opt/internal/dialect/tensor"
	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/dialect/tosa/infer"
	"tosa-opt/internal/interp"
	_ "tosa-opt/internal/interp/tosaops" // the meanings of the operators
	"tosa-opt/internal/ir"
	"tosa-opt/internal/passes"
)

const growthOption = "max-growth"

// Passes are the passes of this package.
var Passes = passes.Catalog{{
	Name:           "tosa-fold-constants",
	InterpretsTOSA: true,
	Summary:        "Replace each TOSA operation whose operands are all constants by its results",
	Anchor:         passes.OnFunction,
	Options: []passes.Option{{
		Name: growthOption, Kind: passes.IntOption, Default: "1048576",
		Help: "The most bytes by which the results of one operation may exceed the constants that they replace",
	}},
	New: newPass,
}}

func newPass(options passes.Options) (passes.Run, error) {
	growth := int64(options.Int(growthOption))
	if growth < 0 {
		return nil, fmt.Errorf("%s must not be negative, but is %d", growthOption, growth)
	}
	return func(function *ir.Op, _ *passes.Context) error {
		f := NewFolder(function, growth)
		for op := range function.NestedPostOrder() {
			if tosa.Is(op) && op.IsPure() && !op.Has(ir.Constant|ir.Terminator) {
				f.fold(op)
			}
		}
		return nil
	}, nil
}

// Folder folds the operations of one function, in their order. It leaves one that has no
// defined result, or that the interpreter cannot run: whoever runs or lowers it says why.
type Folder struct {
	ir.Builder
	maxGrowth int64
	machine   *interp.Machine
}

// NewFolder returns one whose results exceed the constants that they replace by at most some bytes.
func NewFolder(function *ir.Op, maxGrowth int64) *Folder {
	return &Folder{
		maxGrowth: min(maxGrowth, interp.DefaultLimits.Memory),
		machine:   interp.NewMachine(function.Parent(), interp.DefaultLimits),
	}
}

func (f *Folder) fold(op *ir.Op) {
	values := f.Compute(op)
	if values == nil {
		return
	}
	f.StandAt(op)
	for i, value := range values {
		f.replace(op.Result(i), value)
	}
	operands := op.Operands().Values()
	op.Erase()
	for _, operand := range operands {
		if operand.Constant() != nil && !operand.IsUsed() && operand.Op().Block() != nil {
			operand.Op().Erase()
		}
	}
}

// replace gives a constant to the users of a result. Those outside TOSA get it as the type that they had.
func (f *Folder) replace(result *ir.Value, value *ir.Attr) {
	if !result.IsUsed() {
		return
	}
	t := result.Type()
	if t.IsTensor() {
		t = t.WithShape(value.Type().Shape())
	}
	constant := tosa.NewConstant(&f.Builder, value, t)
	for _, use := range slices.Collect(result.Uses()) {
		if user := use.Owner(); t != result.Type() && tosa.Is(user) &&
			len(user.Regions()) == 0 && !user.Has(ir.Terminator) {
			use.Set(constant)
		}
	}
	if result.IsUsed() {
		result.ReplaceUses(tensor.CastTo(&f.Builder, result.Type(), constant))
	}
}

// Compute returns a constant for each result, or nil. It makes none of MXInt8, whose constants are strings to LLVM 22.
func (f *Folder) Compute(op *ir.Op) []*ir.Attr {
	if infer.ComputesShape(op) {
		var known infer.Known
		known.Evaluate(op)
		if numbers, constant := known.Constant(op.Result(0)); constant && len(numbers) > 0 {
			return []*ir.Attr{tosa.ShapeAttr(numbers)}
		}
		return nil
	}
	operands := make([]*ir.Attr, op.NumOperands())
	for i := range operands {
		operands[i] = tosa.StoredValues(op.Operand(i).Constant())
		if operands[i].Elements() == nil {
			return nil
		}
	}
	if op.NumResults() == 0 || !op.Type().IsTensor() || op.Type().Elem() == tosa.MXInt8 ||
		tosa.IsBlockScaled(op.Type().Elem()) ||
		tosa.Check(op, tosa.FromTypes{}, tosa.OfItsRelease) != nil {
		return nil
	}
	if splat := f.computeSplat(op, operands); splat != nil {
		return []*ir.Attr{splat}
	}
	return f.computeWhole(op, operands)
}

// keepsSplats reports whether op gives a splat for a splat, whatever its shapes say.
func keepsSplats(op *ir.Op) bool {
	isTensor := func(t *ir.Type) bool { return t.IsTensor() }
	return tosa.NumericsOf(op).Flow == tosa.Moves && !slices.ContainsFunc(op.Operands()[1:].Types(), isTensor)
}

// computeSplat computes one element where that stands for all, however many those are.
func (f *Folder) computeSplat(op *ir.Op, operands []*ir.Attr) *ir.Attr {
	t, _ := infer.Type(op.Result(0), tosa.FromTypes{})
	if !t.IsStatic() || len(operands) == 0 || !operands[0].Elements().IsSplat() {
		return nil
	}
	if keepsSplats(op) && operands[0].Type().Storage() == t.Storage() {
		return ir.Splat(stored(t), operands[0].Elements().Bits(0))
	}
	if !tosa.Has(op, tosa.Elementwise|tosa.Broadcasting) && op.Def != tosa.Cast &&
		op.Def != tosa.Table && op.Def != tosa.Rescale {
		return nil
	}
	single := slices.Clone(operands)
	for i, data := range operands[:len(tosa.DataOperands(op))] {
		if !data.Elements().IsSplat() {
			return nil
		}
		single[i] = ir.Splat(data.Type().WithShape(slices.Repeat([]int64{1}, data.Type().Rank())),
			data.Elements().Bits(0))
	}
	f.machine.Limits = interp.DefaultLimits
	results, err := f.machine.Apply(op, single)
	if err != nil {
		return nil
	}
	return ir.Splat(stored(t), results[0].At(0))
}

const (
	// scratchBytes is the memory that an operation may use beyond a few copies of what it reads and may write.
	scratchBytes = 64 << 20
	// regionSteps keeps a loop that never ends from holding up the pass.
	regionSteps = 100_000
)

func (f *Folder) computeWhole(op *ir.Op, operands []*ir.Attr) []*ir.Attr {
	var held int64
	room := f.maxGrowth
	for i, value := range operands {
		if v := op.Operand(i); slices.Index(op.Operands().Values(), v) == i {
			held += storedBytes(value)
			if diesWith(v, op) {
				room += storedBytes(value)
			}
		}
	}
	f.machine.Limits = interp.DefaultLimits
	f.machine.Limits.Memory = 8*(held+f.maxGrowth) + scratchBytes
	if len(op.Regions()) > 0 {
		f.machine.Limits.Steps = regionSteps
	}
	results, err := f.machine.Apply(op, operands)
	if err != nil || len(results) != op.NumResults() {
		return nil
	}
	values := make([]*ir.Attr, len(results))
	for i, result := range results {
		t := op.Result(i).Type()
		room -= computedBytes(result)
		if room < 0 || !result.Fits(t) || result.Len() == 0 || result.Elem.Width != t.Scalar().Width {
			return nil
		}
		values[i] = ir.Dense(stored(t.WithShape(interp.Convert[int64](result.Shape))), result.Bytes())
	}
	return values
}

func stored(t *ir.Type) *ir.Type { return t.WithElem(t.Storage()) }

func storedBytes(value *ir.Attr) int64 {
	size := int64(value.Type().Scalar().Size())
	if value.Elements().IsSplat() {
		return size
	}
	return size * value.Type().NumElements()
}

// computedBytes is storedBytes for a result, which is a splat if it equals itself moved by one element.
func computedBytes(result *interp.Tensor) int64 {
	data, size := result.Bytes(), result.Elem.Size()
	if len(data) > 0 && bytes.Equal(data[size:], data[:len(data)-size]) {
		return int64(size)
	}
	return int64(len(data))
}

func diesWith(v *ir.Value, op *ir.Op) bool {
	for use := range v.Uses() {
		if use.Owner() != op {
			return false
		}
	}
	return true
}
