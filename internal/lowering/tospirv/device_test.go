package tospirv

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/codec/spirvbinary"
	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/scalar"
	"tosa-opt/internal/vulkan"
	vulkandevice "tosa-opt/internal/vulkan/device"
)

// An invocation has a slot of two words for each operand of each sample, and one for its result.
const invocations, slotsPerSample, resultSlot, slotSize = 576, 4, 3, 8

// TestConversionsOnDevice has a driver run each conversion on the edges of its types.
func TestConversionsOnDevice(t *testing.T) {
	system, err := vulkandevice.Open()
	if errors.Is(err, vulkandevice.ErrNoDevice) {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	defer system.Close()
	const target = device("Shader, Int64")
	all := slices.DeleteFunc(samples(), func(s sample) bool { return target.refuses(s) || isDirected(s) })
	for batch := range slices.Chunk(all, 48) {
		runBatch(t, system, target, batch)
	}
}

// trial is the operands of one invocation, and what the interpreter makes of them.
type trial struct {
	args []*interp.Tensor
	want *interp.Tensor
}

func runBatch(t *testing.T, system *vulkandevice.System, target device, batch []sample) {
	var functions strings.Builder
	for i, s := range batch {
		functions.WriteString(s.returning(1, fmt.Sprint("f", i)))
	}
	converted := parse(t, target.module(functions.String()))
	if err := runPasses(t, converted,
		"convert-math-to-spirv, convert-tensor-to-spirv, reconcile-unrealized-casts"); err != nil {
		t.Fatal(err)
	}
	size := int64(len(batch) * slotsPerSample * invocations * slotSize)
	program, err := system.Load(system.Devices[0],
		&vulkan.Program{Kernels: callerOf(t, target, converted), Plan: vulkan.Plan{
			Features: []string{vulkan.ShaderInt64}, Buffers: []vulkan.Buffer{{Size: size}},
			Steps: []vulkan.Step{{Entry: "main", Groups: []int64{invocations / 64, 1, 1}, Buffers: []int64{0}}},
		}})
	if err != nil {
		t.Fatal(err)
	}
	defer program.Close()
	memory := program.Bytes(vulkan.Tensor{Type: fmt.Sprint(size, "xi8")})
	slot := func(sample, slot, invocation int) []byte {
		return memory[((sample*slotsPerSample+slot)*invocations+invocation)*slotSize:]
	}
	trials := make([][]trial, len(batch))
	for i, s := range batch {
		trials[i] = trialsOf(t, target, s)
		for invocation := range invocations {
			for operand, arg := range trials[i][invocation%len(trials[i])].args {
				binary.LittleEndian.PutUint64(slot(i, operand, invocation), inRegister(arg))
			}
		}
	}
	if err := program.Run(0, nil); err != nil {
		t.Fatal(err)
	}
	for i, s := range batch {
		for invocation, trial := range trials[i] {
			got := fromRegister(binary.LittleEndian.Uint64(slot(i, resultSlot, invocation)), trial.want.Elem)
			if !isWithinVulkan(s, trial, got) {
				t.Errorf("%s of %s gives %s, not %s", s.op, spell(trial.args), got.Text(0), trial.want.Text(0))
				break
			}
		}
	}
}

func inRegister(v *interp.Tensor) uint64 {
	if v.Elem.IsFloat() {
		return scalar.F32.Encode(v.Number(0))
	}
	return v.At(0)
}

func fromRegister(bits uint64, t scalar.Type) *interp.Tensor {
	if t.IsFloat() {
		bits = t.FromFloat(scalar.F32.Decode(uint64(uint32(bits))))
	}
	return interp.Scalar(t, bits)
}

// approximate are the operations that rest on an instruction whose precision Vulkan bounds only for moderate operands.
var approximate = regexp.MustCompile(`math\.(a?sin|a?cos|a?tan|cbrt|erf|exp|log|f?pow|r?sqrt|fma)|arith\.(divf|remf)`)

// trialsOf leaves out what Vulkan does not promise: subnormal floats, and approximations far from 1.
func trialsOf(t *testing.T, target device, s sample) (trials []trial) {
	c := newComparison(t, target, s.function(), true)
	isApproximate := approximate.MatchString(s.op)
	isUnpromised := func(v *interp.Tensor) bool {
		x := math.Abs(v.Number(0))
		return v.Elem.IsFloat() &&
			(x != 0 && x < scalar.F32.SmallestNormal() || isApproximate && !(x == 0 || x >= 0.01 && x <= 32))
	}
	for _, args := range argumentLists(rand.New(rand.NewPCG(6, 3)), c.op) {
		want, undefined := run(c.before, args)
		if undefined == nil && !c.isOutsideDomain(args) &&
			!slices.ContainsFunc(args, isUnpromised) && !isUnpromised(want[0]) {
			trials = append(trials, trial{args, want[0]})
		}
	}
	if len(trials) == 0 || len(trials) > invocations {
		t.Fatalf("%s has %d trials", s.op, len(trials))
	}
	return trials
}

// isWithinVulkan does not look at the sign of a zero, which a device need not keep.
func isWithinVulkan(s sample, trial trial, got *interp.Tensor) bool {
	if !got.Elem.IsFloat() {
		return got.Identical(trial.want)
	}
	a, b := trial.want.Number(0), got.Number(0)
	const coarsest = 4096 * 0x1p-23 // of the inverse trigonometric functions
	return a == b || math.IsNaN(a) && math.IsNaN(b) ||
		approximate.MatchString(s.op) && math.Abs(a-b) <= (coarsest+got.Elem.Format.Epsilon())*max(1, math.Abs(a))
}

// callerOf returns the binary of a shader that calls each function of a module on its slots.
func callerOf(t *testing.T, target device, converted *ir.Op) []byte {
	const (
		buffer = "!spirv.ptr<!spirv.struct<(!spirv.rtarray<i64, stride=8> [0])>, StorageBuffer>"
		place  = "!spirv.ptr<vector<3xi32>, Input>"
	)
	// The ways between the i64 in a slot and a value of each type. They read $.in and define $.out.
	const low = "$.low = spirv.UConvert $.in : i64 to i32\n"
	const widen = "$.out = spirv.UConvert $.low : i32 to i64\n"
	const same = "$.out = spirv.BitwiseOr $.in, $.in : i64\n"
	reads := map[*ir.Type]string{
		ir.I1:  low + "$.out = spirv.INotEqual $.low, %zero : i32\n",
		ir.I32: "$.out = spirv.UConvert $.in : i64 to i32\n",
		ir.I64: same, ir.F32: low + "$.out = spirv.Bitcast $.low : i32 to f32\n",
	}
	writes := map[*ir.Type]string{
		ir.I1:  "$.low = spirv.Select $.in, %one, %zero : i1, i32\n" + widen,
		ir.I32: "$.out = spirv.UConvert $.in : i32 to i64\n",
		ir.I64: same, ir.F32: "$.low = spirv.Bitcast $.in : f32 to i32\n" + widen,
	}
	var body strings.Builder
	for i, function := range slices.Collect(converted.Body().Ops()) {
		onSlot := func(slot int, code string) string {
			name := fmt.Sprintf("%%s%d_%d", i, slot)
			address := fmt.Sprintf("$.start = spirv.Constant %d : i32\n$.at = spirv.IAdd $.start, %%x : i32\n"+
				"$.slot = spirv.AccessChain %%all[%%zero, $.at] : %s, i32, i32 -> !spirv.ptr<i64, StorageBuffer>\n",
				(i*slotsPerSample+slot)*invocations, buffer)
			body.WriteString(strings.ReplaceAll(address+code, "$", name))
			return name + ".out"
		}
		signature := function.Named("function_type").Type()
		var args []string
		for operand, typ := range signature.Inputs() {
			args = append(args, onSlot(operand, "$.in = spirv.Load \"StorageBuffer\" $.slot : i64\n"+reads[typ]))
		}
		onSlot(resultSlot,
			fmt.Sprintf("$.in = spirv.FunctionCall @f%d(%s) : %s\n%sspirv.Store \"StorageBuffer\" $.slot, $.out : i64\n",
				i, strings.Join(args, ", "), signature, writes[signature.Results()[0]]))
	}
	module := parse(t, `spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [`+string(target)+`], []> {
		spirv.GlobalVariable @all bind(0, 0) : `+buffer+`
		spirv.GlobalVariable @place built_in("GlobalInvocationId") : `+place+`
		spirv.func @main() "None" {
			%all = spirv.mlir.addressof @all : `+buffer+`
			%place = spirv.mlir.addressof @place : `+place+`
			%xyz = spirv.Load "Input" %place : vector<3xi32>
			%x = spirv.CompositeExtract %xyz[0 : i32] : vector<3xi32>
			%zero = spirv.Constant 0 : i32
			%one = spirv.Constant 1 : i32
			`+body.String()+`spirv.Return
		}
		spirv.EntryPoint "GLCompute" @main, @place
		spirv.ExecutionMode @main "LocalSize", 64, 1, 1
	}`).Body().First()
	for function := range converted.Body().Ops() {
		module.Body().Insert(function, nil)
	}
	kernels, err := spirvbinary.Encode(module)
	if err != nil {
		t.Fatal(err)
	}
	return kernels
}
