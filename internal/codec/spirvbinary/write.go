// Package spirvbinary writes a spirv.module as the words that a driver takes.
// It refuses an operation, a type or a decoration whose number it does not know.
package spirvbinary

import (
	"encoding/binary"
	"slices"

	"tosa-opt/internal/dialect/spirv"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/diag"
)

const magic = 0x07230203

const noBinaryForm = "this operation has no binary form here"

// section is a run of instructions. A binary wants each kind in a section of its own.
type section []uint32

func (s *section) add(opcode uint32, operands ...uint32) {
	wordCount := uint32(len(operands) + 1)
	*s = append(*s, wordCount<<16|opcode)
	*s = append(*s, operands...)
}

// literal returns a string as words, with a zero at its end.
func literal(text string) []uint32 {
	words := make([]uint32, len(text)/4+1)
	for i := range len(text) {
		words[i/4] |= uint32(text[i]) << (i % 4 * 8)
	}
	return words
}

type writer struct {
	features, imports, entries, modes, names, annotations, declarations, code section

	lastID    uint32
	symbols   map[string]uint32
	sets      map[string]uint32 // of extended instructions
	types     map[*ir.Type]uint32
	unique    map[string]uint32 // the types that may be declared only once, by their words
	blocks    map[uint32]bool   // the structs that are decorated as Block
	constants map[constant]uint32
	function

	current *ir.Op
	err     error // the first
}

// Find returns the one spirv.module in a module.
func Find(root *ir.Op) (*ir.Op, error) {
	found := modulesIn(root)
	switch len(found) {
	case 0:
		return nil, root.Failf("there is no spirv.module to write").
			Notef(diag.NoPos, "--tosa-to-spirv makes one of a TOSA function")
	case 1:
		return found[0], nil
	default:
		return nil, found[1].Failf("a binary holds one spirv.module, and this is a second")
	}
}

func modulesIn(op *ir.Op) (found []*ir.Op) {
	if op.Def == spirv.Module {
		return []*ir.Op{op}
	}
	if op.Has(ir.HasSymbols|ir.Unregistered) && len(op.Regions()) > 0 && op.Body() != nil {
		for inner := range op.Body().Ops() {
			found = append(found, modulesIn(inner)...)
		}
	}
	return found
}

// Encode returns the binary of a spirv.module.
func Encode(module *ir.Op) ([]byte, error) {
	minorVersion, needed, extensions, ok := spirv.Requirements(module)
	if !ok || module.Body() == nil {
		return nil, module.Errorf("must say what it needs to be written as a binary").
			Notef(diag.NoPos, "add, for example, `requires #spirv.vce<v1.3, [Shader], []>`")
	}
	w := &writer{
		symbols: map[string]uint32{}, sets: map[string]uint32{}, types: map[*ir.Type]uint32{},
		unique: map[string]uint32{}, blocks: map[uint32]bool{}, constants: map[constant]uint32{}, current: module,
	}
	for _, capability := range needed {
		w.features.add(opCapability, w.number(capabilities, capability))
	}
	for _, extension := range extensions {
		w.features.add(opExtension, literal(extension)...)
	}
	var models section
	models.add(opMemoryModel, w.number(addressingModels, module.Named("addressing_model").Body()),
		w.number(memoryModels, module.Named("memory_model").Body()))
	for op := range module.Body().Ops() {
		if name := op.SymbolName(); name != "" {
			w.symbols[name] = w.newID()
			w.names.add(opName, append([]uint32{w.lastID}, literal(name)...)...)
		}
	}
	for op := range module.Body().Ops() {
		w.topLevel(op)
	}
	if w.err != nil {
		return nil, w.err
	}
	header := section{magic, 1<<16 | uint32(minorVersion)<<8, 0, w.lastID + 1, 0}
	words := slices.Concat(header, w.features, w.imports, models, w.entries, w.modes,
		w.names, w.annotations, w.declarations, w.code)
	return binary.Append(nil, binary.LittleEndian, []uint32(words))
}

func (w *writer) topLevel(op *ir.Op) {
	w.begin(op)
	switch op.Def {
	case spirv.Func:
		w.writeFunction(op)
	case spirv.GlobalVariable:
		w.global(op)
	case spirv.EntryPoint:
		name := op.Named("fn")
		words := []uint32{w.number(executionModels, op.Named("execution_model").Body()), w.symbol(name)}
		words = append(words, literal(name.Str())...)
		for _, variable := range op.Named("interface").Members() {
			words = append(words, w.symbol(variable))
		}
		w.entries.add(opEntryPoint, words...)
	case spirv.ExecutionMode:
		words := []uint32{w.symbol(op.Named("fn")), w.number(executionModes, op.Named("execution_mode").Body())}
		w.modes.add(opExecutionMode, appendIntegers(words, op.Named("values"))...)
	default:
		w.failf(noBinaryForm)
	}
}

// begin makes op the operation that errors name, and writes its decorations.
func (w *writer) begin(op *ir.Op) {
	w.current = op
	if op.Def.Dialect != spirv.Module.Dialect || op.Has(ir.Unregistered) {
		w.failf(noBinaryForm)
		return
	}
	w.decorateOp(op)
}

func appendIntegers(words []uint32, list *ir.Attr) []uint32 {
	for _, member := range list.Members() {
		words = append(words, uint32(member.Int()))
	}
	return words
}

func (w *writer) global(op *ir.Op) {
	pointer, id := op.Named("type").Type(), w.symbols[op.SymbolName()]
	storage := spirv.StorageOf(pointer)
	w.declarations.add(opVariable, w.typeID(pointer), id, w.number(storageClasses, storage))
	if contents := spirv.Pointee(pointer); spirv.IsLaidOut(storage) && contents.Name() == structName {
		w.markBlock(w.typeID(contents))
	}
	for _, entry := range op.OwnAttrs() {
		if entry.Name != "type" && entry.Name != "sym_name" {
			w.decorate(id, entry)
		}
	}
}

func (w *writer) newID() uint32 {
	w.lastID++
	return w.lastID
}

func (w *writer) symbol(name *ir.Attr) uint32 {
	id, ok := w.symbols[name.Str()]
	if !ok {
		w.failf("the module has no %s", name)
	}
	return id
}

func (w *writer) number(enum numbering, name string) uint32 {
	n, ok := enum.numbers()[name]
	if !ok {
		w.failf("the %s '%s' has no binary form here", enum.noun, name)
	}
	return n
}

// failf notes an error. Writing goes on, so that callers need check nothing.
func (w *writer) failf(format string, args ...any) {
	if w.err == nil {
		w.err = w.current.Errorf("cannot be written as SPIR-V: "+format, args...)
	}
}
