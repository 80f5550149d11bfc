package tospirv

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/diag"
	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/interp"
	_ "tosa-opt/internal/interp/dialects"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/scalar"
)

// The targets differ in their instruction set, and in whether narrow types are emulated.
var testTargets = []string{"Shader", "Shader, Int8, Int16, Int64, Float16, Float64", "Kernel", "Kernel, Int8, Int64, Float64"}

// sample is one operation on arguments of one type.
type sample struct {
	op, types string // what comes before and behind its operands
	arity     int
	from      string
	results   []string
}

func samples() (all []sample) {
	uniform := func(names string, arity int, t string, results ...string) {
		for name := range strings.FieldsSeq(names) {
			all = append(all, sample{strings.Replace(name, "/", " ", 1), t, arity, t, results})
		}
	}
	cast := func(names, from, to string) {
		for name := range strings.FieldsSeq(names) {
			all = append(all, sample{"arith." + name, from + " to " + to, 1, from, []string{to}})
		}
	}
	integers, floats := []string{"i1", "i2", "i4", "i8", "i16", "i32", "i64"}, []string{"f16", "f32", "f64"}
	for i, t := range integers {
		uniform(prefixed("arith.", "addi subi muli divsi divui remsi remui andi ori xori shli shrsi shrui maxsi maxui minsi minui"), 2, t, t)
		uniform(prefixed("arith.cmpi/", "eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge,"), 2, t, "i1")
		uniform("arith.mulsi_extended arith.mului_extended", 2, t, t, t)
		uniform("math.absi math.ctlz", 1, t, t)
		all = append(all, sample{"arith.addui_extended", t + ", i1", 2, t, []string{t, "i1"}})
		for _, wider := range integers[i+1:] {
			cast("extsi extui", t, wider)
			cast("trunci", wider, t)
		}
		cast("index_cast index_castui", t, "index")
		cast("index_cast index_castui", "index", t)
		cast("sitofp uitofp", t, "f32")
		cast("fptosi fptoui", "f32", t)
	}
	for i, t := range floats {
		uniform(prefixed("arith.", "addf subf mulf divf remf maximumf minimumf maxnumf minnumf")+prefixed("math.", "atan2 copysign powf"), 2, t, t)
		uniform(prefixed("arith.cmpf/", "false, oeq, ogt, oge, olt, ole, one, ord, ueq, ugt, uge, ult, ule, une, uno, true,"), 2, t, "i1")
		uniform("arith.negf "+prefixed("math.", `absf acos acosh asin asinh atan atanh ceil cos cosh erf exp expm1 floor
			log log1p log2 log10 round roundeven rsqrt sin sinh sqrt tan tanh`), 1, t, t)
		uniform("math.isfinite math.isinf math.isnan", 1, t, "i1")
		uniform("math.fma", 3, t, t)
		cast("bitcast", t, "i"+t[1:])
		for _, wider := range floats[i+1:] {
			cast("extf", t, wider)
			cast("truncf", wider, t)
		}
	}
	return all
}

func prefixed(prefix, names string) string {
	return prefix + strings.Join(strings.Fields(names), " "+prefix) + " "
}

func (s sample) text(capabilities string) string {
	var args, operands, results []string
	for i := range s.arity {
		args, operands = append(args, fmt.Sprintf("%%a%d: %s", i, s.from)), append(operands, fmt.Sprintf("%%a%d", i))
	}
	for i := range s.results {
		results = append(results, fmt.Sprintf("%%r#%d", i))
	}
	return fmt.Sprintf(`module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [%s], []>, #spirv.resource_limits<>>} {
		func.func @f(%s) -> (%[3]s) { %%r:%d = %s %s : %s  return %s : %[3]s } }`, capabilities, strings.Join(args, ", "),
		strings.Join(s.results, ", "), len(s.results), s.op, strings.Join(operands, ", "), s.types, strings.Join(results, ", "))
}

// TestConversionsKeepValues runs each operation before and after conversion, on the edges of its
// types and on random numbers. The interpreter fills the upper bits of an emulated integer with junk.
func TestConversionsKeepValues(t *testing.T) {
	t.Run("as mlir-opt", func(t *testing.T) { compareConversions(t, false) })
	t.Run("exact edges", func(t *testing.T) { compareConversions(t, true) })
}

func compareConversions(t *testing.T, exact bool) {
	rng, compared := rand.New(rand.NewPCG(6, 3)), map[*ir.OpDef]int{}
	for _, capabilities := range testTargets {
		for _, s := range samples() {
			before, after := parse(t, s.text(capabilities)), parse(t, s.text(capabilities))
			if !convert(t, after, exact) {
				continue
			}
			op := before.Body().First().Body().First()
			for _, args := range argumentLists(rng, op) {
				if !exact && isKnownInexact(op, args, capabilities) {
					continue
				}
				want, undefined := run(before, args)
				if undefined != nil {
					continue
				}
				compared[op.Def]++
				if got, err := run(after, args); err != nil || !slices.EqualFunc(want, got, isClose) {
					t.Errorf("%s : %s on [%s] of %s gives %s (%v), not %s", s.op, s.types, capabilities, spell(args), spell(got), err, spell(want))
					break
				}
			}
		}
	}
	for _, table := range []recipes{mathRecipes, integerRecipes, floatRecipes, castRecipes} {
		for def := range table {
			if compared[def] == 0 {
				t.Errorf("%s was never compared", def.Name)
			}
		}
	}
}

func parse(t *testing.T, text string) *ir.Op {
	t.Helper()
	module, err := parser.Parse((&diag.Source{Text: text}).Whole(), parser.Options{})
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return module
}

// convert reports whether the target has what the module needs.
func convert(t *testing.T, module *ir.Op, exact bool) bool {
	t.Helper()
	pipeline := passes.NewPipeline(Passes)
	if err := pipeline.AddPipeline(fmt.Sprintf("builtin.module(convert-math-to-spirv{exact-edges=%t}, convert-arith-to-spirv{exact-edges=%[1]t})", exact)); err != nil {
		t.Fatal(err)
	}
	var ctx passes.Context
	failure := (&passes.Manager{SkipVerifier: true}).Run(pipeline, module, &ctx)
	if err := ir.Verify(module, nil); failure == nil && err != nil {
		t.Fatal(err)
	}
	return failure == nil && ctx.Diagnostics == nil
}

func run(module *ir.Op, args []*interp.Tensor) ([]*interp.Tensor, error) {
	function := module.Body().First()
	results, err := interp.NewMachine(module, interp.DefaultLimits).Call(function, args)
	for i, t := range fn.Type(function).Results()[:len(results)] {
		if t == ir.Index { // it has 32 bits on the target
			results[i] = interp.Scalar(ir.I32.Scalar(), results[i].At(0))
		}
	}
	return results, err
}

// argumentLists pairs every edge with every other, and adds random numbers.
func argumentLists(rng *rand.Rand, op *ir.Op) (lists [][]*interp.Tensor) {
	t := op.Operand(0).Type()
	pool := append(edges(t), rng.Uint64(), rng.Uint64())
	if t == ir.Index {
		pool = []uint64{0, 1, 2, 3, 255, 256, math.MaxInt32}
	}
	seconds := pool
	if op.NumOperands() == 1 {
		seconds = pool[:1]
	}
	for _, first := range pool {
		for _, second := range seconds {
			var args []*interp.Tensor
			for _, bits := range []uint64{first, second, pool[rng.IntN(len(pool))]}[:op.NumOperands()] {
				args = append(args, interp.Scalar(t.Scalar(), bits))
			}
			lists = append(lists, args)
		}
	}
	return lists
}

func edges(t *ir.Type) (bits []uint64) {
	s := t.Scalar()
	if !t.IsFloat() {
		least, half := uint64(s.MinSigned()), uint64(1)<<(s.Width/2)
		return []uint64{0, 1, 2, 3, ^uint64(0), ^uint64(2), least, least + 1, least - 1, half, half - 1, uint64(s.Width - 1)}
	}
	for _, x := range []float64{0, 0.5, 1, 2.5, 3, 200, s.Float(s.Format.Largest()), math.Inf(1)} {
		bits = append(bits, s.FromFloat(x), s.FromFloat(-x))
	}
	return append(bits, 1, s.Format.NaN(), s.FromFloat(0.5)-1)
}

// isKnownInexact holds the inputs that docs/differences.md lists as wrong in mlir-opt's expansions, and so in ours without exact-edges.
func isKnownInexact(op *ir.Op, args []*interp.Tensor, capabilities string) bool {
	switch first := args[0]; op.Name() {
	case "arith.remsi":
		isNative := first.Elem.Width >= wordBits || strings.Contains(capabilities, fmt.Sprint("Int", first.Elem.Width, ","))
		return isNative && int64(first.Int(0)) == first.Elem.MinSigned()
	case "math.powf":
		base, exponent := first.Number(0), args[1].Number(0)
		return strings.Contains(capabilities, "Shader") && math.Signbit(base) &&
			(base == 0 || math.IsInf(base, 0) || exponent > math.MaxInt32 || math.IsNaN(exponent))
	default:
		return false
	}
}

// isClose lets floats differ by a few units in the last place of 1, or of themselves if they are larger.
func isClose(want, got *interp.Tensor) bool {
	if !want.Elem.IsFloat() || want.Identical(got) {
		return want.Identical(got)
	}
	a, b := want.Number(0), got.Number(0)
	if want.Elem.Order(want.At(0), got.At(0)) == scalar.Unordered {
		return math.IsNaN(a) && math.IsNaN(b)
	}
	return !math.IsInf(a, 0) && math.Abs(a-b) <= 2*want.Elem.Format.Epsilon()*max(math.Abs(a), 1)
}

func spell(values []*interp.Tensor) string {
	words := make([]string, len(values))
	for i, v := range values {
		words[i] = v.Text(0)
	}
	return "(" + strings.Join(words, ", ") + ")"
}
