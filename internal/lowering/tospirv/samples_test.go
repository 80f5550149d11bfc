package tospirv

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
	"tosa-opt/internal/passes"
	"tosa-opt/internal/support/diag"
)

// device is the capabilities of a target.
type device string

// The devices differ in their instruction set, in whether narrow types are emulated, and in whether a float has an
// integer of its width.
var devices = []device{
	"Shader", "Shader, Int8, Int16, Int64, Float16, Float64", "Shader, Float16, Float64",
	"Kernel, Addresses", "Kernel, Addresses, Int8, Int16, Int64, Float16, Float64",
}

func (d device) has(capability string) bool {
	return slices.Contains(strings.Split(string(d), ", "), capability)
}

func (d device) triple() string { return "#spirv.vce<v1.0, [" + string(d) + "], []>" }

func (d device) module(functions string) string {
	return "module attributes {spirv.target_env = #spirv.target_env<" + d.triple() +
		", #spirv.resource_limits<>>} {" + functions + "}"
}

// sample is one operation on the arguments of a function.
type sample struct {
	op            string // in its custom form
	args, results []string
}

func samples() (all []sample) {
	add := func(dialect, names, form string, args []string, results ...string) {
		for name := range strings.FieldsSeq(names) {
			all = append(all, sample{dialect + "." + strings.Replace(name, "/", " ", 1) + " " + form, args, results})
		}
	}
	uniform := func(dialect, names string, arity int, t string, results ...string) {
		add(dialect, names, strings.Join([]string{"%a0", "%a1", "%a2"}[:arity], ", ")+" : "+t,
			slices.Repeat([]string{t}, arity), results...)
	}
	cast := func(names, from, to string) { add("arith", names, "%a0 : "+from+" to "+to, []string{from}, to) }
	integers := []string{"i1", "i2", "i4", "i8", "i16", "i32", "i64"}
	floats := []string{"f16", "f32", "f64"}
	for i, t := range integers {
		uniform("arith", "addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui andi ori xori shli shrsi shrui maxsi maxui minsi minui", 2, t, t)
		uniform("arith", "cmpi/eq, cmpi/ne, cmpi/slt, cmpi/sle, cmpi/sgt, cmpi/sge, cmpi/ult, cmpi/ule, cmpi/ugt, cmpi/uge,", 2, t, "i1")
		uniform("arith", "mulsi_extended mului_extended", 2, t, t, t)
		uniform("math", "absi ctlz cttz ctpop", 1, t, t)
		uniform("math", "ipowi", 2, t, t)
		add("arith", "addui_extended subui_extended", "%a0, %a1 : "+t+", i1", []string{t, t}, t, "i1")
		add("arith", "select", "%a0, %a1, %a2 : i1, "+t, []string{"i1", t, t}, t)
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
		uniform("arith", "negf flush_denormals", 1, t, t)
		uniform("arith", "addf subf mulf divf remf maximumf minimumf maxnumf minnumf", 2, t, t)
		for predicate := range strings.FieldsSeq("false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true") {
			uniform("arith", "cmpf/"+predicate+",", 2, t, "i1")
		}
		uniform("math", `absf acos acosh asin asinh atan atanh cbrt ceil cos cosh erf erfc exp exp2 expm1 floor
			log log1p log2 log10 round roundeven rsqrt sin sinh sqrt tan tanh trunc`, 1, t, t)
		uniform("math", "isfinite isinf isnan isnormal", 1, t, "i1")
		uniform("math", "atan2 copysign powf", 2, t, t)
		uniform("math", "fma", 3, t, t)
		uniform("math", "sincos", 1, t, t, t)
		add("math", "clampf", "%a0 to [%a1, %a2] : "+t, []string{t, t, t}, t)
		for _, exponent := range []string{"i1", "i8", "i32", "i64"} {
			add("math", "fpowi", "%a0, %a1 : "+t+", "+exponent, []string{t, exponent}, t)
		}
		cast("bitcast", t, "i"+t[1:])
		for _, wider := range floats[i+1:] {
			cast("extf", t, wider)
			for _, mode := range []string{"", "to_nearest_even", "downward", "upward", "toward_zero"} {
				add("arith", "truncf", "%a0 "+mode+" : "+wider+" to "+t, []string{wider}, t)
			}
		}
	}
	return all
}

var elementType = regexp.MustCompile(`\b([if]\d+|index)\b`)

func onVectors(function string) string { return elementType.ReplaceAllString(function, "vector<3x$1>") }

func (s sample) function() string { return s.returning(len(s.results), "f") }

// returning is a function that gives the first results.
func (s sample) returning(count int, name string) string {
	var args, results []string
	for i, t := range s.args {
		args = append(args, fmt.Sprintf("%%a%d: %s", i, t))
	}
	for i := range count {
		results = append(results, fmt.Sprintf("%%r#%d", i))
	}
	return fmt.Sprintf("func.func @%s(%s) -> (%[3]s) { %%r:%d = %s  return %s : %[3]s }\n",
		name, strings.Join(args, ", "), strings.Join(s.results[:count], ", "),
		len(s.results), s.op, strings.Join(results, ", "))
}

// refusals are the samples that need a capability. The manual lists them.
var refusals = []struct {
	sample *regexp.Regexp
	unless string
}{
	{regexp.MustCompile(`\bi64|bitcast.*f64`), "Int64"},
	{regexp.MustCompile(`\bf64`), "Float64"},
	{regexp.MustCompile(`bitcast.*f16`), "Float16"},
	{regexp.MustCompile(`(bitcast|\.divui|remui|cmpi u).*i16`), "Int16"},
	{regexp.MustCompile(`(\.divui|remui|cmpi u).*i8`), "Int8"},
	{regexp.MustCompile(`(\.divui|remui|cmpi u).*i[24]`), "a capability that does not exist"},
	{regexp.MustCompile(`math\.(a?sin|a?cos|a?tan|cbrt|erf|exp|log|powf).*f64`), "Kernel"},
}

func (d device) refuses(s sample) bool {
	for _, refusal := range refusals {
		if !d.has(refusal.unless) && refusal.sample.MatchString(s.op) {
			return true
		}
	}
	return false
}

func parse(t *testing.T, text string) *ir.Op {
	t.Helper()
	module, err := parser.Parse((&diag.Source{Text: text}).Whole(), parser.Options{})
	if err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return module
}

func convert(t *testing.T, module *ir.Op, exactEdges bool) error {
	t.Helper()
	return runPasses(t, module,
		fmt.Sprintf("convert-math-to-spirv{exact-edges=%t}, convert-arith-to-spirv{exact-edges=%[1]t}", exactEdges))
}

// runPasses returns why an operation is left.
func runPasses(t *testing.T, module *ir.Op, list string) error {
	t.Helper()
	pipeline := passes.NewPipeline(Passes)
	if err := pipeline.AddPipeline("builtin.module(" + list + ")"); err != nil {
		t.Fatal(err)
	}
	var ctx passes.Context
	if err := (&passes.Manager{SkipVerifier: true}).Run(pipeline, module, &ctx); err != nil {
		return err
	}
	if err := ir.Verify(module, nil); err != nil {
		t.Fatal(err)
	}
	if ctx.Diagnostics != nil {
		return ctx.Diagnostics[0]
	}
	return nil
}

// TestEveryOperationConverts holds the samples to the dialects, and the conversions to the list of refusals.
func TestEveryOperationConverts(t *testing.T) {
	all := samples()
	for _, def := range slices.Concat(slices.Collect(ir.DefinitionsIn("arith")),
		slices.Collect(ir.DefinitionsIn("math"))) {
		isSampled := slices.ContainsFunc(all, func(s sample) bool { return strings.HasPrefix(s.op, def.Name+" ") })
		needsOtherFloats := def.Name == "arith.convertf" || strings.HasPrefix(def.Name, "arith.scaling_")
		if !isSampled && def.Traits&ir.Constant == 0 && !needsOtherFloats {
			t.Errorf("%s has no sample", def.Name)
		}
	}
	for _, d := range devices {
		for _, s := range all {
			if err := convert(t, parse(t, d.module(s.function())), false); (err != nil) != d.refuses(s) {
				t.Errorf("%s on [%s]: the conversion gives %v", s.op, d, err)
			}
		}
	}
}
