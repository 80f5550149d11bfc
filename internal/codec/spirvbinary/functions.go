package spirvbinary

import (
	"slices"
	"strings"

	"tosa-opt/internal/dialect/fn"
	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
)

// function is the state of writing one.
type function struct {
	values map[*ir.Value]uint32
	labels map[*ir.Block]uint32
	// label is that of the block that is being written. A construct cuts a block of the IR into several.
	label uint32
	// branchLabels has the label of the block that each branch ends, once the branch is written.
	branchLabels map[*ir.Op]uint32
	// phis are completed at the end of the function, when all branches have been written.
	phis  []phi
	words []uint32 // reused for each instruction
}

// phi is a block argument whose pairs of a value and a label start at a word of the code.
type phi struct {
	at, argument int
	edges        []ir.Edge
}

func (w *writer) valueID(v *ir.Value) uint32 {
	id, known := w.values[v]
	if known {
		return id
	}
	switch op := v.Op(); {
	case op != nil && op.Def == spirv.Constant:
		id = w.constant(op)
	case op != nil && op.Def == spirv.AddressOf:
		id = w.symbol(op.Attr(0))
	default:
		id = w.newID()
	}
	w.values[v] = id
	return id
}

func (w *writer) labelOf(block *ir.Block) uint32 {
	if w.labels[block] == 0 {
		w.labels[block] = w.newID()
	}
	return w.labels[block]
}

func (w *writer) writeFunction(op *ir.Op) {
	if op.Body() == nil {
		w.failf("it has no body")
		return
	}
	w.function = function{
		values: map[*ir.Value]uint32{}, labels: map[*ir.Block]uint32{}, branchLabels: map[*ir.Op]uint32{},
	}
	signature := op.Named("function_type").Type()
	w.code.add(opFunction, w.resultID(signature.Results()), w.symbols[op.SymbolName()],
		w.number(functionControls, op.Named("function_control").Body()), w.typeID(signature))
	for _, arg := range op.Body().Args() {
		w.code.add(opFunctionParameter, w.typeID(arg.Type()), w.valueID(arg))
	}
	w.label = w.labelOf(op.Body())
	w.code.add(opLabel, w.label)
	// A binary wants all variables at the start of the function.
	for inner := range op.Nested() {
		if inner.Def == spirv.Variable {
			w.current = inner
			w.variable(inner)
		}
	}
	w.writeBlocks(op.Region(0), nil, nil)
	w.code.add(opFunctionEnd)
	if w.err == nil { // a branch that was refused may not know its operands
		w.completePhis()
	}
}

func (w *writer) completePhis() {
	for _, p := range w.phis {
		for i, edge := range p.edges {
			w.code[p.at+2*i] = w.valueID(edge.Operands()[p.argument].Value())
			w.code[p.at+2*i+1] = w.branchLabels[edge.Branch]
		}
	}
}

func (w *writer) variable(op *ir.Op) {
	words := []uint32{w.typeID(op.Type()), w.valueID(op.Result(0)), w.number(storageClasses, spirv.FunctionStorage)}
	for _, initializer := range op.Operands().Values() {
		if initializer.Constant() == nil {
			w.failf("a variable must start from a constant")
		}
		words = append(words, w.valueID(initializer))
	}
	w.code.add(opVariable, words...)
}

// writeBlocks writes a region. Its entry block continues the current block. The header, if there is one,
// gets the merge instruction in front of its branch.
func (w *writer) writeBlocks(region *ir.Region, header *ir.Block, merge section) {
	incoming := region.IncomingEdges()
	for i, block := range region.Blocks() {
		if i > 0 {
			w.startBlock(block, incoming[block])
		}
		for op := range block.Ops() {
			if block == header && op == block.Last() {
				w.writeMerge(op.Parent(), header, merge)
			}
			w.begin(op)
			if w.err == nil {
				w.instruction(op)
			}
		}
	}
}

func (w *writer) writeMerge(construct *ir.Op, header *ir.Block, merge section) {
	// The back edge must reach the block that has the merge, but a nested construct cuts the header in two.
	if construct.Def == spirv.Loop && w.label != w.labelOf(header) {
		w.current = construct
		w.failf("its header holds a selection or a loop")
	}
	w.code = append(w.code, merge...)
}

// checkEdges refuses two things that the IR allows and a binary does not.
func (w *writer) checkEdges(block *ir.Block, edges []ir.Edge) {
	// This keeps each block after those that dominate it.
	isWritten := func(edge ir.Edge) bool { return w.branchLabels[edge.Branch] != 0 }
	if len(edges) > 0 && !slices.ContainsFunc(edges, isWritten) {
		w.current = edges[0].Branch
		w.failf("its target comes before every branch to it")
	}
	// A phi has one value for each block that branches to it.
	for i := 1; i < len(edges); i++ {
		if edges[i].Branch == edges[i-1].Branch && len(block.Args()) > 0 {
			w.current = edges[i].Branch
			w.failf("both of its targets are one block with arguments")
		}
	}
}

func (w *writer) startBlock(block *ir.Block, edges []ir.Edge) {
	w.checkEdges(block, edges)
	w.label = w.labelOf(block)
	w.code.add(opLabel, w.label)
	for i, arg := range block.Args() {
		pairs := make([]uint32, 2*len(edges))
		w.code.add(opPhi, append([]uint32{w.typeID(arg.Type()), w.valueID(arg)}, pairs...)...)
		w.phis = append(w.phis, phi{len(w.code) - len(pairs), i, edges})
	}
}

// construct writes a selection or a loop. The operations after it continue its last block.
func (w *writer) construct(op *ir.Op) {
	blocks := op.Region(0).Blocks()
	if len(blocks) == 0 {
		return
	}
	last := blocks[len(blocks)-1]
	exit := last.Last()
	if exit == nil || exit.Def != spirv.Merge || exit.NumOperands() != op.NumResults() ||
		len(blocks) < 2 || op.Def == spirv.Loop && len(blocks) < 4 {
		w.failf("it lacks a header, a block that continues, or a last block that merges its results")
		return
	}
	var merge section
	hint := op.Attr(0).Body()
	if op.Def == spirv.Loop {
		merge.add(opLoopMerge, w.labelOf(last), w.labelOf(blocks[len(blocks)-2]), w.number(loopControls, hint))
		w.writeBlocks(op.Region(0), blocks[1], merge)
	} else {
		merge.add(opSelectionMerge, w.labelOf(last), w.number(selectionControls, hint))
		w.writeBlocks(op.Region(0), blocks[0], merge)
	}
	for i, result := range op.Results() {
		w.values[result] = w.valueID(exit.Operand(i))
	}
}

func (w *writer) instruction(op *ir.Op) {
	switch op.Def {
	case spirv.Constant, spirv.AddressOf, spirv.Variable, spirv.Merge: // these are written elsewhere
	case spirv.Selection, spirv.Loop:
		w.construct(op)
	case spirv.Branch:
		w.branchLabels[op] = w.label
		w.code.add(opBranch, w.labelOf(op.Successors()[0]))
	case spirv.BranchConditional:
		w.branchLabels[op] = w.label
		targets := op.Successors()
		w.code.add(opBranchConditional, w.valueID(op.Operand(0)), w.labelOf(targets[0]), w.labelOf(targets[1]))
	case spirv.FunctionCall:
		id := uint32(0)
		if op.NumResults() > 0 {
			id = w.valueID(op.Result(0))
		} else {
			id = w.newID()
		}
		words := []uint32{w.resultID(op.ResultTypes()), id, w.symbol(ir.Symbol(fn.Callee(op)))}
		w.code.add(opFunctionCall, w.appendOperands(words, op)...)
	default:
		w.regular(op)
	}
}

func (w *writer) appendOperands(words []uint32, op *ir.Op) []uint32 {
	for i := range op.NumOperands() {
		words = append(words, w.valueID(op.Operand(i)))
	}
	return words
}

// regular writes an instruction that one of the tables has.
func (w *writer) regular(op *ir.Op) {
	name := strings.TrimPrefix(op.Name(), "spirv.")
	words, opcode := w.words[:0], uint32(opExtInst)
	if op.NumResults() > 0 {
		id := w.valueID(op.Result(0))
		words = append(words, w.typeID(op.Type()), id)
	}
	set, member, _ := strings.Cut(name, ".")
	switch set {
	case "GL":
		words = append(words, w.instructionSet("GLSL.std.450"), w.number(glslInstructions, member))
	case "CL":
		words = append(words, w.instructionSet("OpenCL.std"), w.number(openCLInstructions, member))
	default:
		opcode = w.number(instructions, name)
	}
	words = w.appendOperands(words, op)
	switch op.Def {
	case spirv.CompositeExtract:
		words = appendIntegers(words, op.Attr(0))
	case spirv.Load, spirv.Store:
		words = w.appendMemoryAccess(words, op)
	}
	w.code.add(opcode, words...)
	w.words = words
}

func (w *writer) appendMemoryAccess(words []uint32, op *ir.Op) []uint32 {
	access := op.Named(spirv.MemoryAccessName)
	if access == nil {
		return words
	}
	mask := uint32(0)
	for flag := range strings.SplitSeq(access.Body(), "|") {
		mask |= w.number(memoryAccesses, flag)
	}
	words = append(words, mask)
	if alignment := op.Named("alignment"); alignment != nil {
		words = append(words, uint32(alignment.Int()))
	}
	return words
}

func (w *writer) instructionSet(name string) uint32 {
	if w.sets[name] == 0 {
		w.sets[name] = w.newID()
		w.imports.add(opExtInstImport, append([]uint32{w.lastID}, literal(name)...)...)
	}
	return w.sets[name]
}
