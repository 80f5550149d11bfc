package device

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"tosa-opt/internal/vulkan"
)

const constantsSize = vulkan.MaxConstants * vulkan.WordSize

// Program is a program on a device. Its variables last from run to run.
type Program struct {
	*api
	vulkan.Plan

	device, queue, commandPool handle
	shader, setLayout, layout  handle
	buffers                    []buffer
	pipelines                  map[string]handle
	sets                       map[[vulkan.MaxBindings]int64]handle
	// submissions has the address of the VkSubmitInfo of each batch that has run.
	submissions map[batch]uintptr
}

type buffer struct {
	handle handle
	data   []byte // the device's own memory
}

// Load puts a program that has passed its Check on a device.
func (s *System) Load(d Device, program *vulkan.Program) (*Program, error) {
	for _, feature := range program.Features {
		if !slices.Contains(d.Features, feature) {
			return nil, fmt.Errorf("%s lacks the feature %s: compile the model with --vulkan-target=minimal",
				d.Name, feature)
		}
	}
	p := &Program{
		api: &api{library: s.library, functions: s.functions}, Plan: program.Plan,
		pipelines: map[string]handle{}, sets: map[[vulkan.MaxBindings]int64]handle{},
		submissions: map[batch]uintptr{},
	}
	p.openDevice(d)
	memory := new(memoryProperties)
	p.do("vkGetPhysicalDeviceMemoryProperties", d.physical, address(p.api, memory))
	for _, planned := range program.Buffers {
		b := p.newBuffer(planned.Size, memory)
		if planned.Weights != nil {
			copy(b.data, program.Weights[*planned.Weights:][:planned.Size])
		}
		p.buffers = append(p.buffers, b)
	}
	p.createLayout(program.Kernels)
	if p.err != nil {
		p.Close()
		return nil, p.err
	}
	return p, nil
}

// Close frees all that the program has on the device.
func (p *Program) Close() { p.close() }

func (p *Program) openDevice(d Device) {
	// Every device has robust access. With it, a plan whose offsets were spoiled cannot reach other memory.
	wanted := &features{robustBufferAccess: 1}
	if slices.Contains(p.Features, vulkan.ShaderInt64) {
		wanted[shaderInt64] = 1
	}
	priority := address(p.api, new(float32(1)))
	queue := &queueInfo{header: headerOf(queueType), family: d.family, count: 1, priorities: priority}
	info := &deviceInfo{
		header: headerOf(deviceType), queueCount: 1, queues: address(p.api, queue), features: address(p.api, wanted),
	}
	info.extensionCount, info.extensions = p.cStrings(d.extensions)
	made := new(handle)
	p.try("vkCreateDevice", d.physical, address(p.api, info), 0, address(p.api, made))
	p.device = *made
	p.destroyLater("vkDestroyDevice", p.device, 0)
	p.do("vkGetDeviceQueue", p.device, uintptr(d.family), 0, address(p.api, made))
	p.queue = *made
	p.commandPool = p.create(p.device, "CommandPool",
		address(p.api, &commandPoolInfo{header: headerOf(commandPoolType), family: d.family}))
}

func (p *Program) newBuffer(size int64, memory *memoryProperties) buffer {
	size = (size/vulkan.WordSize + 1) * vulkan.WordSize // a kernel may touch all of the last word
	size = min(size, vulkan.MaxBufferSize)
	info := &bufferInfo{header: headerOf(bufferType), size: uint64(size), usage: storageUsage}
	b := buffer{handle: p.create(p.device, "Buffer", address(p.api, info))}
	needs := new(memoryRequirements)
	p.do("vkGetBufferMemoryRequirements", p.device, b.handle, address(p.api, needs))
	allocated := p.allocate(needs, memory)
	p.try("vkBindBufferMemory", p.device, b.handle, allocated, 0)
	start := new(*byte)
	p.try("vkMapMemory", p.device, allocated, 0, wholeSize, 0, address(p.api, start))
	if p.err == nil {
		b.data = unsafe.Slice(*start, size)
	}
	return b
}

// allocate takes memory that the host can map. It prefers the device's own, and takes the host's when that runs out.
func (p *Program) allocate(needs *memoryRequirements, memory *memoryProperties) handle {
	const shared = hostVisible | hostCoherent
	allocated := new(handle)
	for _, flags := range []uint32{shared | deviceLocal, shared} {
		for i, kind := range memory.types[:memory.count] {
			if p.err != nil || needs.typeBits>>i&1 == 0 || kind.flags&flags != flags {
				continue
			}
			info := &allocationInfo{header: headerOf(allocationType), size: needs.size, memoryType: uint32(i)}
			p.try("vkAllocateMemory", p.device, address(p.api, info), 0, address(p.api, allocated))
			if !errors.Is(p.err, errDeviceMemory) {
				p.destroyLater("vkFreeMemory", p.device, *allocated, 0)
				return *allocated
			}
			p.err = nil
		}
	}
	if p.err == nil {
		p.err = errDeviceMemory
	}
	return 0
}

// createLayout makes the shader module, and the pipeline layout that all kernels share.
func (p *Program) createLayout(kernels []byte) {
	// The driver needs aligned words, and the bytes may not be aligned.
	code := make([]uint32, len(kernels)/vulkan.WordSize)
	for i := range code {
		code[i] = binary.LittleEndian.Uint32(kernels[i*vulkan.WordSize:])
	}
	shader := &shaderInfo{header: headerOf(shaderType), size: uintptr(len(kernels)), code: sliceAddress(p.api, code)}
	p.shader = p.create(p.device, "ShaderModule", address(p.api, shader))
	bindings := make([]layoutBinding, vulkan.MaxBindings)
	for i := range bindings {
		bindings[i] = layoutBinding{binding: uint32(i), kind: storageDescriptor, count: 1, stages: computeShader}
	}
	p.setLayout = p.create(p.device, "DescriptorSetLayout",
		address(p.api, &setLayoutInfo{
			header: headerOf(setLayoutType), count: vulkan.MaxBindings, bindings: sliceAddress(p.api, bindings),
		}))
	p.layout = p.create(p.device, "PipelineLayout", address(p.api, &pipelineLayoutInfo{
		header: headerOf(pipelineLayoutType), setCount: 1, sets: address(p.api, new(p.setLayout)),
		rangeCount: 1, ranges: address(p.api, &constantRange{stages: computeShader, size: constantsSize}),
	}))
}

func (p *Program) pipeline(entry string) handle {
	if p.pipelines[entry] == 0 {
		stage := stageInfo{header: headerOf(stageType), stage: computeShader, module: p.shader, name: p.cString(entry)}
		info := &computePipelineInfo{header: headerOf(computePipelineType), layout: p.layout, stage: stage}
		made := new(handle)
		p.try("vkCreateComputePipelines", p.device, 0, 1, address(p.api, info), 0, address(p.api, made))
		p.destroyLater("vkDestroyPipeline", p.device, *made, 0)
		p.pipelines[entry] = *made
	}
	return p.pipelines[entry]
}

// descriptorSet binds some buffers. The last also fills the bindings that remain.
func (p *Program) descriptorSet(buffers []int64) handle {
	var bound [vulkan.MaxBindings]int64
	for binding := range bound {
		bound[binding] = buffers[min(binding, len(buffers)-1)]
	}
	if p.sets[bound] != 0 {
		return p.sets[bound]
	}
	pool := p.create(p.device, "DescriptorPool", address(p.api, &descriptorPoolInfo{
		header: headerOf(descriptorPoolType), sets: 1, sizeCount: 1,
		sizes: address(p.api, &poolSize{storageDescriptor, vulkan.MaxBindings}),
	}))
	set := new(handle)
	info := &setAllocationInfo{
		header: headerOf(setAllocationType), pool: pool, count: 1, layouts: address(p.api, new(p.setLayout)),
	}
	p.try("vkAllocateDescriptorSets", p.device, address(p.api, info), address(p.api, set))
	for binding, i := range bound {
		whole := &bufferRange{buffer: p.buffers[i].handle, size: wholeSize}
		write := &descriptorWrite{
			header: headerOf(descriptorWriteType), set: *set, binding: uint32(binding), count: 1,
			kind: storageDescriptor, buffers: address(p.api, whole),
		}
		p.do("vkUpdateDescriptorSets", p.device, 1, address(p.api, write), 0, 0)
	}
	p.sets[bound] = *set
	return *set
}
