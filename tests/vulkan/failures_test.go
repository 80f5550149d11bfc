package vulkan

import (
	"strings"
	"testing"

	"tosa-opt/internal/commands/ondevice"
	"tosa-opt/internal/lowering/tokernels"
	"tosa-opt/internal/vulkan"
)

const negation = `func.func @main(%x: tensor<3xi32>) -> tensor<3xi32> {
  %0 = tosa.bitwise_not %x : (tensor<3xi32>) -> tensor<3xi32>
  return %0 : tensor<3xi32>
}`

func expectFailure(t *testing.T, file, message string, adjust func(*ondevice.Job)) {
	t.Helper()
	if said, err := run(file, adjust); err == nil || !strings.Contains(said, message) {
		t.Errorf("expected a failure with %q, got %q", message, said)
	}
}

func TestArchiveRunsAndIsJudged(t *testing.T) {
	open(t)
	expecting := func(value string) func(*ondevice.Job) {
		return func(job *ondevice.Job) { job.Inputs, job.Call.Expected = []string{"3xi32=0,1,-5"}, []string{value} }
	}
	for _, file := range []string{negation, archiveOf(t, negation)} {
		if said, err := run(file, expecting("3xi32=-1,-2,4")); err != nil {
			t.Error(said)
		}
		expectFailure(t, file, "does not give what --expected-output says", expecting("3xi32=-1,-2,5"))
		expectFailure(t, file, "there is no device '99'", func(job *ondevice.Job) { job.Device = "99" })
	}
}

func TestSpoiledArchives(t *testing.T) {
	whole, plain := archiveOf(t, negation), func(*ondevice.Job) {}
	expectFailure(t, whole[:len(whole)/2], "not a valid zip", plain)
	expectFailure(t, strings.Replace(whole, `"version":1`, `"version":2`, 1), "checksum error", plain)
	expectFailure(t, strings.ReplaceAll(whole, "weights.bin", "weights.old"), "cannot read weights.bin", plain)
	expectFailure(t, whole, "--check needs the model", func(job *ondevice.Job) { job.Check = true })
	for message, spoil := range map[string]func(*vulkan.Program){
		"has version 2":             func(p *vulkan.Program) { p.Version = 2 },
		"not a SPIR-V binary":       func(p *vulkan.Program) { p.Kernels = p.Kernels[4:] },
		"no entry point 'other'":    func(p *vulkan.Program) { p.Steps[0].Entry = "other" },
		"must have one of":          func(p *vulkan.Program) { p.Steps[0].Entry = "" },
		"three counts of groups":    func(p *vulkan.Program) { p.Steps[0].Groups[0] = vulkan.MaxGroups + 1 },
		"of the plan's buffers":     func(p *vulkan.Program) { p.Steps[0].Buffers[0] = 1 },
		"lies outside buffer 0":     func(p *vulkan.Program) { p.Outputs[0].Offset++ },
		"lie outside the weights":   func(p *vulkan.Program) { p.Buffers[0].Weights = new(int64(0)) },
		"not the type of a tensor":  func(p *vulkan.Program) { p.Inputs[0].Type = "?xi32" },
		"a condition must be an i1": func(p *vulkan.Program) { p.Steps[0] = vulkan.Step{If: &p.Inputs[0]} },
	} {
		program := compile(t, negation)
		spoil(program)
		archive, err := program.Archive()
		if err != nil {
			t.Fatal(err)
		}
		expectFailure(t, archive.String(), message, plain)
	}
}

func TestMissingFeature(t *testing.T) {
	system := open(t)
	lacking := system.Devices[0]
	lacking.Features = nil
	_, err := system.Load(lacking, compile(t, strings.ReplaceAll(negation, "i32", "i64")))
	if err == nil || !strings.Contains(err.Error(), "lacks the feature shaderInt64") {
		t.Errorf("got %v", err)
	}
}

func TestEndlessLoop(t *testing.T) {
	open(t)
	expectFailure(t, `func.func @main(%x: tensor<i1>) -> tensor<i1> {
	  %0 = tosa.while_loop (%a = %x) : (tensor<i1>) -> tensor<i1> {
	    tosa.yield %a : tensor<i1>
	  } do {
	  ^bb0(%a: tensor<i1>):
	    %b = tosa.logical_not %a : (tensor<i1>) -> tensor<i1>
	    %c = tosa.logical_or %a, %b : (tensor<i1>, tensor<i1>) -> tensor<i1>
	    tosa.yield %c : tensor<i1>
	  }
	  return %0 : tensor<i1>
	}`, "have not ended after 5 turns", func(job *ondevice.Job) {
		job.Inputs, job.MaxTurns = []string{"i1=true"}, 5
	})
}

// With no tolerance, the last bit of some sine differs from the interpreter's.
func TestCheckNamesTheStep(t *testing.T) {
	open(t)
	expectFailure(t, `func.func @main(%x: tensor<500x2xf32>) -> (tensor<500x1xf32>, tensor<500x2xf32>) {
	  %0 = tosa.reduce_max %x {axis = 1 : i32} : (tensor<500x2xf32>) -> tensor<500x1xf32>
	  %1 = tosa.sin %x : (tensor<500x2xf32>) -> tensor<500x2xf32>
	  return %0, %1 : tensor<500x1xf32>, tensor<500x2xf32>
	}`, "model:3:9: note: step 1, of kernel generic_1, is the first that differs", func(job *ondevice.Job) {
		job.Check, job.Tolerance = true, 0
	})
}

// Each term takes a turn, and 65 more for its division. So 992 terms are the most that fit in 65,535 turns.
func TestLongDivisionsStayWithinTheDriversTurns(t *testing.T) {
	open(t)
	const model = `func.func @main(%x: tensor<Nxi32>) -> tensor<i32> {
	  %zero = arith.constant dense<0> : tensor<i32>
	  %0 = linalg.reduce ins(%x : tensor<Nxi32>) outs(%zero : tensor<i32>) dimensions = [0] (%e: i32, %sum: i32) {
	    %wide = arith.extui %e : i32 to i64
	    %seven = arith.constant 7 : i64
	    %quotient = arith.divui %wide, %seven : i64
	    %term = arith.trunci %quotient : i64 to i32
	    %next = arith.addi %term, %sum : i32
	    linalg.yield %next : i32
	  }
	  return %0 : tensor<i32>
	}`
	minimal := func(job *ondevice.Job) { job.Target, job.Check = tokernels.MinimalProfile, true }
	if said, err := run(strings.ReplaceAll(model, "N", "992"), minimal); err != nil {
		t.Error(said)
	}
	expectFailure(t, strings.ReplaceAll(model, "N", "993"), "needs 65539 turns", minimal)
}
