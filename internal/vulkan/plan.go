// Package vulkan holds a compiled model: its kernels, its weights, and the plan that launches them.
// A plan has two forms: a host function in the IR, and plan.json in a zip. docs/vulkan.md describes both.
package vulkan

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tosa-opt/internal/ir"
)

// What every Vulkan device allows.
const (
	MaxBufferSize = 1 << 27
	MaxBindings   = 4
	MaxConstants  = 32
	MaxGroups     = 65535
)

// WordSize is the bytes in a word. Every tensor starts at one, and kernels read and write whole ones.
const WordSize = 4

const planVersion = 1

// Program is all that a device needs.
type Program struct {
	Plan
	Kernels, Weights []byte
}

// Plan says what memory a program has, and what to launch.
type Plan struct {
	Version int `json:"version"`
	// Features are the optional ones that the kernels need, by their names in Vulkan.
	Features []string `json:"features,omitzero"`
	Buffers  []Buffer `json:"buffers"`
	Inputs   []Tensor `json:"inputs"`
	Outputs  []Tensor `json:"outputs"`
	Steps    []Step   `json:"steps"`
}

// Buffer is memory of the device.
type Buffer struct {
	Size int64 `json:"size"`
	// Weights, if set, is where its first contents start in the weights.
	Weights *int64 `json:"weights,omitempty"`
}

// Tensor is where a value lies.
type Tensor struct {
	Name string `json:"name"`
	// Type is spelled as 1x4xf32.
	Type   string `json:"type"`
	Buffer int64  `json:"buffer"`
	Offset int64  `json:"offset"`
}

// Step is a dispatch, a branch or a loop: exactly one of Entry, If and While is set.
type Step struct {
	Entry     string  `json:"entry,omitzero"`
	Groups    []int64 `json:"groups,omitzero"`
	Buffers   []int64 `json:"buffers,omitzero"`
	Constants []int64 `json:"constants,omitzero"`
	// Results are the values of the lowered function that the dispatch completes, named by ValueNames.
	Results []Tensor `json:"results,omitempty"`

	If   *Tensor `json:"if,omitempty"`
	Then []Step  `json:"then,omitzero"`
	Else []Step  `json:"else,omitzero"`

	// A loop runs Before, ends unless While is true, runs Body, and starts again.
	While  *Tensor `json:"while,omitempty"`
	Before []Step  `json:"before,omitzero"`
	Body   []Step  `json:"body,omitzero"`
}

// ValueNames names the tensors that the operations of a function compute, by their order in the text.
func ValueNames(function *ir.Op) map[*ir.Value]string {
	names := map[*ir.Value]string{}
	for op := range function.Nested() {
		for i := range op.NumResults() {
			if op.Result(i).Type().IsTensor() {
				names[op.Result(i)] = strconv.Itoa(len(names))
			}
		}
	}
	return names
}

// ElementSize returns the bytes that an element of t takes in a buffer: 1, 2, 4 or 8.
func ElementSize(t *ir.Type) int64 {
	size := int64(1)
	for size*8 < int64(t.Storage().Width()) {
		size *= 2
	}
	return size
}

// SpellType returns the Type of a Tensor that holds a value of type t.
func SpellType(t *ir.Type) string {
	if t.Rank() == 0 {
		return t.Storage().String()
	}
	return ir.JoinSizes(t.Shape(), "x") + "x" + t.Storage().String()
}

// TensorType is the reverse of SpellType. It returns nil if the text is no such type.
func (t Tensor) TensorType() *ir.Type {
	words := strings.Split(t.Type, "x")
	elem := elementNamed(words[len(words)-1])
	shape := make([]int64, len(words)-1)
	for axis := range shape {
		size, err := strconv.ParseUint(words[axis], 10, 31)
		if err != nil {
			return nil
		}
		shape[axis] = int64(size)
	}
	if elem == nil {
		return nil
	}
	return ir.Tensor(shape, elem)
}

func elementNamed(name string) *ir.Type {
	for _, float := range []*ir.Type{ir.F16, ir.BF16, ir.F32} {
		if float.String() == name {
			return float
		}
	}
	prefix, digits, _ := strings.Cut(name, "i")
	signedness := slices.Index([]string{ir.Signless: "", ir.Signed: "s", ir.Unsigned: "u"}, prefix)
	width, err := strconv.Atoi(digits)
	if err != nil || signedness < 0 || width < 1 || width > 64 {
		return nil
	}
	return ir.Integer(width, ir.Signedness(signedness))
}

// Check returns what is wrong with a program. A driver would crash on most of it.
func (p *Program) Check() error {
	if p.Version != planVersion {
		return fmt.Errorf("its plan has version %d, and only version %d is known", p.Version, planVersion)
	}
	entries, err := entryPoints(p.Kernels)
	if err != nil {
		return err
	}
	for i, buffer := range p.Buffers {
		if buffer.Size < 0 || buffer.Size > MaxBufferSize {
			return fmt.Errorf("buffer %d has %d bytes, which is not from 0 to %d", i, buffer.Size, MaxBufferSize)
		}
		if start := buffer.Weights; start != nil && (*start < 0 || *start > int64(len(p.Weights))-buffer.Size) {
			return fmt.Errorf("the contents of buffer %d lie outside the weights", i)
		}
	}
	return errors.Join(p.checkTensors(slices.Concat(p.Inputs, p.Outputs)...), p.checkSteps(p.Steps, entries))
}

func (p *Plan) hasBuffer(i int64) bool { return i >= 0 && i < int64(len(p.Buffers)) }

func (p *Plan) checkTensors(tensors ...Tensor) error {
	for _, t := range tensors {
		typ := t.TensorType()
		switch {
		case typ == nil:
			return fmt.Errorf("'%s' is not the type of a tensor", t.Type)
		case !p.hasBuffer(t.Buffer) || t.Offset < 0 || t.Offset > p.Buffers[t.Buffer].Size ||
			typ.NumElements() > (p.Buffers[t.Buffer].Size-t.Offset)/ElementSize(typ):
			return fmt.Errorf("the %s at offset %d lies outside buffer %d", t.Type, t.Offset, t.Buffer)
		}
	}
	return nil
}

func (p *Plan) checkSteps(steps []Step, entries map[string]bool) error {
	for _, step := range steps {
		dispatches := step.Entry != "" || len(step.Groups)+len(step.Buffers)+len(step.Constants)+len(step.Results) > 0
		branches := step.If != nil || len(step.Then)+len(step.Else) > 0
		loops := step.While != nil || len(step.Before)+len(step.Body) > 0
		var err error
		switch {
		case step.Entry != "" && !branches && !loops:
			err = p.checkDispatch(step, entries)
		case step.If != nil && !dispatches && !loops:
			err = errors.Join(p.checkCondition(*step.If), p.checkSteps(slices.Concat(step.Then, step.Else), entries))
		case step.While != nil && !dispatches && !branches:
			err = errors.Join(p.checkCondition(*step.While),
				p.checkSteps(slices.Concat(step.Before, step.Body), entries))
		default:
			err = errors.New("a step must have one of 'entry', 'if' and 'while', and no key of another kind")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *Plan) checkCondition(t Tensor) error {
	if t.Type != ir.I1.String() {
		return fmt.Errorf("a condition must be an i1, not '%s'", t.Type)
	}
	return p.checkTensors(t)
}

func (p *Plan) checkDispatch(step Step, entries map[string]bool) error {
	within := func(numbers []int64, most int64) bool {
		return !slices.ContainsFunc(numbers, func(n int64) bool { return n < 0 || n > most })
	}
	switch {
	case !entries[step.Entry]:
		return fmt.Errorf("the kernels have no entry point '%s'", step.Entry)
	case len(step.Groups) != 3 || !within(step.Groups, MaxGroups):
		return fmt.Errorf("a step of '%s' needs three counts of groups, up to %d", step.Entry, MaxGroups)
	case len(step.Buffers) == 0 || len(step.Buffers) > MaxBindings || !within(step.Buffers, int64(len(p.Buffers))-1):
		return fmt.Errorf("a step of '%s' must bind 1 to %d of the plan's buffers", step.Entry, MaxBindings)
	case len(step.Constants) > MaxConstants || !within(step.Constants, 1<<32-1):
		return fmt.Errorf("a step of '%s' may push up to %d words", step.Entry, MaxConstants)
	default:
		return p.checkTensors(step.Results...)
	}
}

// PutElement writes element i of a tensor. A signed integer that does not fill its bytes extends its sign.
func PutElement(tensor []byte, i int, elem *ir.Type, bits uint64) {
	if !elem.IsFloat() && !elem.IsUnsigned() && elem.Width() > 1 {
		bits = uint64(elem.Scalar().Signed(bits))
	}
	var word [8]byte
	binary.LittleEndian.PutUint64(word[:], bits)
	size := int(ElementSize(elem))
	copy(tensor[i*size:], word[:size])
}

// Dispatches returns those among some steps and inside them, in the order of the plan.
func Dispatches(steps []Step) (found []*Step) {
	for i, step := range steps {
		if step.Entry != "" {
			found = append(found, &steps[i])
		}
		for _, inner := range [][]Step{step.Then, step.Else, step.Before, step.Body} {
			found = append(found, Dispatches(inner)...)
		}
	}
	return found
}
