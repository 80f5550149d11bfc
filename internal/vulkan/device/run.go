package device

import (
	"fmt"

	"tosa-opt/internal/vulkan"
)

// batch is some dispatches that follow each other in a plan.
type batch struct {
	first *vulkan.Step
	count int
}

// Bytes returns the memory of a tensor of the plan. It is valid until the program is closed.
func (p *Program) Bytes(t vulkan.Tensor) []byte {
	typ := t.TensorType()
	return p.buffers[t.Buffer].data[t.Offset:][:typ.NumElements()*vulkan.ElementSize(typ)]
}

// Run runs the plan once, on the inputs in its memory, which it may overwrite. It fails if its loops take more than
// maxTurns turns. If watch is set, it is called after each dispatch, and says whether to go on.
func (p *Program) Run(maxTurns int64, watch func(*vulkan.Step) bool) error {
	r := run{Program: p, watch: watch, maxTurns: maxTurns}
	r.steps(p.Steps)
	if r.turns > maxTurns {
		return fmt.Errorf("the loops have not ended after %d turns: raise --max-turns to go on", maxTurns)
	}
	return p.err
}

type run struct {
	*Program
	watch           func(*vulkan.Step) bool
	turns, maxTurns int64
	stopped         bool
}

func (r *run) goesOn() bool { return r.err == nil && !r.stopped && r.turns <= r.maxTurns }

func (r *run) isSet(condition *vulkan.Tensor) bool { return r.Bytes(*condition)[0]&1 != 0 }

func (r *run) steps(steps []vulkan.Step) {
	for len(steps) > 0 && r.goesOn() {
		step, count := &steps[0], 1
		switch {
		case step.If != nil && r.isSet(step.If):
			r.steps(step.Then)
		case step.If != nil:
			r.steps(step.Else)
		case step.While != nil:
			r.loop(step)
		case r.watch != nil:
			r.submit(steps[:1])
			r.stopped = r.err == nil && !r.watch(step)
		default:
			for count < len(steps) && steps[count].Entry != "" {
				count++
			}
			r.submit(steps[:count])
		}
		steps = steps[count:]
	}
}

func (r *run) loop(step *vulkan.Step) {
	r.steps(step.Before)
	for r.goesOn() && r.isSet(step.While) {
		r.turns++
		r.steps(step.Body)
		r.steps(step.Before)
	}
}

// submit runs some dispatches, and waits for them. It records their commands only the first time.
func (p *Program) submit(dispatches []vulkan.Step) {
	key := batch{&dispatches[0], len(dispatches)}
	if p.submissions[key] == 0 {
		commands := p.record(dispatches)
		info := &submitInfo{header: headerOf(submitType), count: 1, commands: address(p.api, &commands)}
		p.submissions[key] = address(p.api, info)
	}
	p.try("vkQueueSubmit", p.queue, 1, p.submissions[key], 0)
	p.try("vkQueueWaitIdle", p.queue)
}

func (p *Program) record(dispatches []vulkan.Step) handle {
	made := new(handle)
	info := &commandAllocationInfo{header: headerOf(commandAllocationType), pool: p.commandPool, count: 1}
	p.try("vkAllocateCommandBuffers", p.device, address(p.api, info), address(p.api, made))
	commands := *made
	p.try("vkBeginCommandBuffer", commands, address(p.api, &beginInfo{header: headerOf(beginType)}))
	barrier := address(p.api, &memoryBarrier{headerOf(barrierType), shaderWrite, shaderRead | shaderWrite | hostRead})
	for _, step := range dispatches {
		constants := make([]uint32, vulkan.MaxConstants)
		for i, word := range step.Constants {
			constants[i] = uint32(word)
		}
		p.do("vkCmdBindPipeline", commands, computeBindPoint, p.pipeline(step.Entry))
		set := address(p.api, new(p.descriptorSet(step.Buffers)))
		p.do("vkCmdBindDescriptorSets", commands, computeBindPoint, p.layout, 0, 1, set, 0, 0)
		p.do("vkCmdPushConstants", commands, p.layout, computeShader, 0, constantsSize, sliceAddress(p.api, constants))
		p.do("vkCmdDispatch", commands, uintptr(step.Groups[0]), uintptr(step.Groups[1]), uintptr(step.Groups[2]))
		p.do("vkCmdPipelineBarrier", commands, computeStage, computeStage|hostStage, 0, 1, barrier, 0, 0, 0, 0)
	}
	p.try("vkEndCommandBuffer", commands)
	return commands
}
