package kernel

import (
	"slices"
	"strconv"
	"sync"

	"tosa-opt/internal/dialect/arith"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/vulkan"
)

// The variables that all kernels of a module share, besides a buffer for each binding.
const (
	invocationName = "invocation"
	groupName      = "group"
	parametersName = "parameters"
)

func bufferName(binding int) string { return "buffer" + strconv.Itoa(binding) }

// pointerTypes are those of the variables, and of a word in a buffer and in the parameters.
type pointerTypes struct{ place, buffer, parameters, word, parameter *ir.Type }

var pointers = sync.OnceValue(func() pointerTypes {
	const storage, pushed = "StorageBuffer", "PushConstant"
	return pointerTypes{
		place:  spirv.Pointer(ir.Vector([]int64{3}, ir.I32), "Input"),
		buffer: spirv.Pointer(spirv.Block(spirv.RuntimeArray(ir.I32, vulkan.WordSize), storage), storage),
		parameters: spirv.Pointer(spirv.Block(spirv.Array(ir.I32, vulkan.MaxConstants, vulkan.WordSize), pushed),
			pushed),
		word:      spirv.Pointer(ir.I32, storage),
		parameter: spirv.Pointer(ir.I32, pushed),
	}
})

// DeclareVariables makes those that kernels use, in a spirv.module.
func DeclareVariables(b *ir.Builder) {
	declare := func(name string, t *ir.Type, attrs ...ir.NamedAttr) {
		attrs = append(attrs, ir.With("sym_name", ir.String(name)), ir.With("type", ir.TypeOf(t)))
		b.Create(spirv.GlobalVariable, ir.OperationState{Attrs: attrs})
	}
	declare(invocationName, pointers().place, ir.With("built_in", ir.String("GlobalInvocationId")))
	declare(groupName, pointers().place, ir.With("built_in", ir.String("WorkgroupId")))
	declare(parametersName, pointers().parameters)
	for binding := range vulkan.MaxBindings {
		declare(bufferName(binding), pointers().buffer,
			ir.With("descriptor_set", ir.Int(ir.I32, 0)), ir.With("binding", ir.Int(ir.I32, int64(binding))))
	}
}

// writer puts each node at the end of the block of its scope, when it is first needed.
type writer struct {
	*ir.Builder
	*Graph
	bindings  []int
	variables map[string]*ir.Value
	entry     *ir.Block
}

// Write makes the function and the entry point of a kernel. It may be called once. The arithmetic is left in
// arith and math, for their conversions. The bindings say which buffer holds each Memory.
func (g *Graph) Write(b *ir.Builder, name string, groupSize int64, bindings []int) {
	function := spirv.NewFunc(b, ir.Function(nil, nil), []ir.NamedAttr{ir.With("sym_name", ir.String(name))})
	spirv.NewComputeEntry(b, name, groupSize, ir.Symbol(invocationName), ir.Symbol(groupName))
	defer b.MoveTo(b.Point())
	w := &writer{b, g, bindings, map[string]*ir.Value{}, b.NewBlock(function.Region(0))}
	g.root.block = w.entry
	if g.condition == nil {
		w.writeStores()
	} else {
		w.writeGuardedStores()
	}
	w.at(w.entry).Statement(spirv.Return)
}

func (w *writer) at(block *ir.Block) *ir.Builder {
	w.MoveTo(ir.AtEnd(block))
	return w.Builder
}

func (w *writer) writeStores() {
	for _, s := range w.stores {
		address, word := w.valueOf(s.address), w.valueOf(s.word)
		pointer := w.wordPointer(w.root.block, s.memory, address)
		w.Statement(spirv.Store, pointer, word)
	}
}

func (w *writer) writeGuardedStores() {
	condition, region := w.valueOf(w.condition), w.NewRegion()
	header, body, merge := w.NewBlock(region), w.NewBlock(region), w.NewBlock(region)
	w.branchIf(header, condition, body, merge)
	w.root.block = body
	w.writeStores()
	w.branch(body, merge)
	w.at(merge).Statement(spirv.Merge)
	w.at(w.entry).Create(spirv.Selection, ir.OperationState{Regions: []*ir.Region{region}})
}

func (w *writer) branch(from, to *ir.Block, values ...*ir.Value) {
	w.at(from).Create(spirv.Branch, ir.OperationState{Operands: values, Successors: []*ir.Block{to}})
}

func (w *writer) branchIf(from *ir.Block, condition *ir.Value, then, otherwise *ir.Block) {
	w.at(from).Create(spirv.BranchConditional, ir.OperationState{
		Operands: []*ir.Value{condition}, Successors: []*ir.Block{then, otherwise},
		Attrs: []ir.NamedAttr{ir.Segments(1, 0, 0)},
	})
}

func (w *writer) variable(name string, t *ir.Type) *ir.Value {
	if w.variables[name] == nil {
		w.variables[name] = w.at(w.entry).ValueWith(spirv.AddressOf, t, nil, ir.With("variable", ir.Symbol(name)))
	}
	return w.variables[name]
}

// wordPointer leaves the builder at the end of the block.
func (w *writer) wordPointer(block *ir.Block, memory int, address *ir.Value) *ir.Value {
	buffer := w.variable(bufferName(w.bindings[memory]), pointers().buffer)
	first := w.valueOf(w.word(0))
	return w.at(block).Value(spirv.AccessChain, pointers().word, buffer, first, address)
}

func (w *writer) valuesOf(nodes []*Node) []*ir.Value {
	values := make([]*ir.Value, len(nodes))
	for i, n := range nodes {
		values[i] = w.valueOf(n)
	}
	return values
}

func (w *writer) valueOf(n *Node) *ir.Value {
	if n.value == nil {
		n.value = w.write(n, w.valuesOf(n.operands()))
		w.usesInt64 = w.usesInt64 || n.typ == ir.I64
		w.usesFloats = w.usesFloats || n.typ == ir.F32
	}
	return n.value
}

func (w *writer) write(n *Node, args []*ir.Value) *ir.Value {
	switch n.kind {
	case constant:
		return spirv.NewConstant(w.at(w.entry), ir.Number(n.typ, n.number), n.typ)
	case parameter:
		all := w.variable(parametersName, pointers().parameters)
		first, place := w.valueOf(w.word(0)), w.valueOf(w.word(int64(n.number)))
		pointer := w.at(w.entry).Value(spirv.AccessChain, pointers().parameter, all, first, place)
		return w.Builder.Value(spirv.Load, ir.I32, pointer)
	case coordinate:
		name := groupName
		if n.number == 0 {
			name = invocationName
		}
		pointer := w.variable(name, pointers().place)
		place := w.at(w.entry).Value(spirv.Load, spirv.Pointee(pointer.Type()), pointer)
		return spirv.NewExtract(w.Builder, place, int64(n.number))
	case load:
		pointer := w.wordPointer(n.scope.block, int(n.number), args[0])
		return w.Builder.Value(spirv.Load, ir.I32, pointer)
	case loopResult:
		if n.producer.op == nil {
			w.writeLoop(n.producer)
		}
		return n.producer.op.Result(int(n.number))
	case highWord:
		return args[0].Op().Result(1)
	default:
		return writeOperation(w.at(n.scope.block), n, args)
	}
}

func writeOperation(b *ir.Builder, n *Node, args []*ir.Value) *ir.Value {
	switch n.def {
	case arith.CmpI:
		return arith.NewCmpI(b, arith.IntPredicate(n.number), args[0], args[1])
	case arith.CmpF:
		return arith.NewCmpF(b, arith.FloatPredicate(n.number), args[0], args[1])
	case arith.MulUIExtended:
		return b.Create(n.def, ir.OperationState{Operands: args, Types: ir.TypesOf(args)}).Result(0)
	default:
		return b.Value(instructionFor(n), n.typ, args...)
	}
}

// instructionFor picks SPIR-V directly for addresses and sums. They are most of a kernel, and converting them is slow.
func instructionFor(n *Node) *ir.OpDef {
	if instruction := plainInstructions()[n.def]; instruction != nil && n.typ != ir.I1 {
		return instruction
	}
	return n.def
}

var plainInstructions = sync.OnceValue(func() map[*ir.OpDef]*ir.OpDef {
	return map[*ir.OpDef]*ir.OpDef{
		arith.AddI: spirv.IAdd, arith.SubI: spirv.ISub, arith.MulI: spirv.IMul, arith.AddF: spirv.FAdd,
		arith.MulF: spirv.FMul, arith.ShLI: spirv.ShiftLeftLogical, arith.ShRSI: spirv.ShiftRightArithmetic,
	}
})

// writeLoop writes the body before the loop operation, since the body may add invariant values in front of the loop.
func (w *writer) writeLoop(l *loop) {
	inits := slices.Insert(w.valuesOf(l.inits), 0, w.valueOf(w.word(0)))
	count, one := w.valueOf(l.count), w.valueOf(w.word(1))
	region, types := w.NewRegion(), ir.TypesOf(inits)
	entry, header := w.NewBlock(region), w.NewBlock(region, types...)
	body, next, merge := w.NewBlock(region), w.NewBlock(region), w.NewBlock(region)
	for i, n := range l.carried {
		n.value = header.Arg(i)
	}
	l.block = body
	yields := w.valuesOf(l.yields)
	w.branch(entry, header, inits...)
	goesOn := arith.NewCmpI(w.at(header), arith.SLT, header.Arg(0), count)
	w.branchIf(header, goesOn, body, merge)
	w.branch(body, next)
	counter := arith.New(w.at(next), arith.AddI, header.Arg(0), one)
	w.branch(next, header, slices.Insert(yields, 0, counter)...)
	w.at(merge).Statement(spirv.Merge, header.Args()[1:]...)
	// A driver that unrolled the loops of a convolution would take many times as long to compile it.
	l.op = w.at(l.parent.block).Create(spirv.Loop, ir.OperationState{
		Types: types[1:], Regions: []*ir.Region{region}, Attrs: []ir.NamedAttr{spirv.DontUnroll()},
	})
}
