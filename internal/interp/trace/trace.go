// Package trace records the tensors of a run and how each came about, and finds where two runs part.
package trace

import (
	"hash/maphash"
	"slices"

	"tosa-opt/internal/interp"
	"tosa-opt/internal/ir"
)

// Key identifies a tensor across the runs of a program: its SSA value, and how often that was computed before.
type Key struct {
	Static *ir.Value
	Turn   int
}

// Turns counts the tensors that each value has had.
type Turns map[*ir.Value]int

// Next returns the key of the next tensor of a value.
func (t Turns) Next(v *ir.Value) Key {
	t[v]++
	return Key{v, t[v] - 1}
}

// Value is an argument of the function, or one result of an operation.
type Value struct {
	Key
	*interp.Tensor
	// Order is its place in Trace.Values.
	Order int

	inputs []*Value
	varies bool // whether it depends on an argument
}

// Trace is the record of one call.
type Trace struct {
	// Values are in the order of the run.
	Values []*Value

	function  *ir.Op
	room      int64
	turns     Turns
	byKey     map[Key]*Value
	byMemory  map[memory]*Value
	byContent map[uint64][]*Value // made on first use
}

// memory identifies a tensor by its bytes' address, to recognize it as a block's argument or a region's result.
type memory struct {
	start *byte
	size  int
}

func memoryOf(t *interp.Tensor) memory {
	if data := t.Bytes(); len(data) > 0 {
		return memory{&data[0], len(data)}
	}
	return memory{}
}

// New returns the trace of a call that is about to start. It stops growing at about maxBytes.
func New(function *ir.Op, args []*interp.Tensor, maxBytes int64) *Trace {
	t := &Trace{
		function: function, room: maxBytes, turns: Turns{}, byKey: map[Key]*Value{}, byMemory: map[memory]*Value{},
	}
	for i, arg := range args {
		t.add(function.Body().Arg(i), arg, nil, true)
	}
	return t
}

// Record adds the results of an operation. It is for interp.Hooks.Intercept.
func (t *Trace) Record(s *interp.Step, results []*interp.Tensor) {
	if t.room <= 0 || !IsLayer(s.Op) {
		return
	}
	var inputs []*Value
	for _, v := range Inputs(s.Op) {
		source := t.At(Key{v, t.turns[v] - 1})
		if v.Op() == nil {
			source = t.holder(s.Of(v))
		}
		inputs = append(inputs, source)
	}
	inputs = append(inputs, t.computedInside(s.Op)...)
	for i, result := range results {
		sources := slices.Clone(inputs)
		if len(s.SymbolRefs()) > 0 { // a callee or a variable has passed it on
			sources = append(sources, t.holder(result))
		}
		sources = slices.DeleteFunc(sources, func(v *Value) bool { return v == nil })
		t.add(s.Result(i), result, sources, slices.ContainsFunc(sources, func(v *Value) bool { return v.varies }))
	}
}

func (t *Trace) add(static *ir.Value, tensor *interp.Tensor, inputs []*Value, varies bool) {
	const bytesPerValue = 4096 // more than its record takes, so that a long loop ends the trace early
	if elem, ok := interp.ElemOf(static.Type()); ok && elem.Width == tensor.Elem.Width {
		tensor = tensor.As(elem)
	}
	v := &Value{Key: t.turns.Next(static), Tensor: tensor, Order: len(t.Values), inputs: inputs, varies: varies}
	t.Values = append(t.Values, v)
	t.byKey[v.Key] = v
	if len(tensor.Bytes()) > 0 {
		t.byMemory[memoryOf(tensor)] = v
	}
	t.room -= bytesPerValue + int64(len(tensor.Bytes()))
}

// computedInside returns the values that the regions of an operation have just computed.
func (t *Trace) computedInside(op *ir.Op) []*Value {
	first := len(t.Values)
	for first > 0 && t.Values[first-1].op() != op && op.Contains(t.Values[first-1].op()) {
		first--
	}
	return t.Values[first:]
}

// op returns nil for an argument.
func (v *Value) op() *ir.Op { return v.Static.Op() }

// holder returns the last value that shares the memory of a tensor, or nil.
func (t *Trace) holder(tensor *interp.Tensor) *Value { return t.byMemory[memoryOf(tensor)] }

// At returns the value with a key, or nil.
func (t *Trace) At(key Key) *Value { return t.byKey[key] }

var contentSeed = maphash.MakeSeed()

// Holding returns the values that have the bytes of a tensor, in any shape. It is for a run that has ended.
func (t *Trace) Holding(tensor *interp.Tensor) []*Value {
	if t.byContent == nil {
		t.byContent = map[uint64][]*Value{}
		for _, v := range t.Values {
			hash := maphash.Bytes(contentSeed, v.Bytes())
			t.byContent[hash] = append(t.byContent[hash], v)
		}
	}
	return t.byContent[maphash.Bytes(contentSeed, tensor.Bytes())]
}
