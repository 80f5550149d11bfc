package spirv

import (
	"strings"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/syntax"
)

// The enumerations of a module and of its entry points.
var (
	AddressingModel = syntax.DefineEnum("spirv.addressing_model", "valid SPIR-V AddressingModel",
		"Logical", "Physical32", "Physical64", "PhysicalStorageBuffer64")
	MemoryModel = syntax.DefineEnum("spirv.memory_model", "valid SPIR-V MemoryModel",
		"Simple", "GLSL450", "OpenCL", "Vulkan")
)

// Module holds the functions, variables and entry points of one binary.
var Module = ir.Define(ir.OpDef{
	Name: "spirv.module",
	Attrs: []ir.AttrSlot{
		{Name: "addressing_model", Kind: AddressingModel.Kind},
		{Name: "memory_model", Kind: MemoryModel.Kind},
		{Name: "vce_triple", Optional: true},
		{Name: "sym_name", Kind: ir.AnyString, Optional: true},
	},
	Regions: 1,
	Traits:  ir.Isolated | ir.SingleBlock | ir.NoTerminator | ir.HasSymbols,
	Syntax: &syntax.Irregular{
		Read: parseModule, Write: printModule,
		Spells: []string{"addressing_model", "memory_model", "vce_triple", "sym_name"},
	},
})

// NewTriple returns the attribute that names a version, such as v1.3, with capabilities and extensions.
func NewTriple(version string, capabilities, extensions []string) *ir.Attr {
	body := "<" + version + ", [" + strings.Join(capabilities, ", ") + "], [" + strings.Join(extensions, ", ") + "]>"
	features := strings.Join(capabilities, " ") + " " + strings.Join(extensions, " ")
	return ir.NewDialectAttr(TripleName, body, nil, ir.String(version), ir.String(strings.TrimSpace(features)))
}

// Requirements returns the minor version, the capabilities and the extensions that a Module declares.
// It returns false if the module declares none.
func Requirements(module *ir.Op) (minorVersion int, capabilities, extensions []string, ok bool) {
	triple := module.Named("vce_triple")
	if !triple.Is(ir.DialectAttr) || triple.Name() != TripleName {
		return 0, nil, nil, false
	}
	for feature := range strings.FieldsSeq(triple.Members()[1].Str()) {
		if isExtension(feature) {
			extensions = append(extensions, feature)
		} else {
			capabilities = append(capabilities, feature)
		}
	}
	return minorVersionOf(triple), capabilities, extensions, true
}

func parseModule(r ir.Reader, s *ir.ParseState) {
	if r.At("@") {
		s.Set("sym_name", ir.String(r.SymbolName()))
	}
	s.Set("addressing_model", AddressingModel.Read(r))
	s.Set("memory_model", MemoryModel.Read(r))
	if r.Accept("requires") {
		s.Set("vce_triple", r.Attr())
	}
	if r.Accept("attributes") {
		r.AttrDict(s)
	}
	if body := r.Region(s); body.Entry() == nil {
		r.Builder().NewBlock(body)
	}
}

func printModule(w ir.Writer, op *ir.Op) {
	if name := op.Named("sym_name"); name != nil {
		w.Text(" ")
		w.SymbolName(name.Str())
	}
	w.Text(" " + op.Named("addressing_model").Body() + " " + op.Named("memory_model").Body())
	if triple := op.Named("vce_triple"); triple != nil {
		w.Text(" requires ")
		w.Attr(triple)
	}
	w.KeywordAttrDict(op, "attributes")
	w.Text(" ")
	w.Region(op.Region(0), ir.WholeRegion)
}

// GlobalVariable is memory of a module: a buffer, the push constants, or a value that the device provides.
var GlobalVariable = ir.Define(ir.OpDef{
	Name: "spirv.GlobalVariable",
	Attrs: []ir.AttrSlot{
		{Name: "type", Kind: ir.AnyTypeAttr},
		{Name: "sym_name", Kind: ir.AnyString},
		{Name: "initializer", Kind: ir.FlatSymbol, Optional: true},
		{Name: "location", Kind: ir.I32Value, Optional: true},
		{Name: "binding", Kind: ir.I32Value, Optional: true},
		{Name: "descriptor_set", Kind: ir.I32Value, Optional: true},
		{Name: "built_in", Kind: ir.AnyString, Optional: true},
		{Name: "linkage_attributes", Optional: true},
	},
	Syntax: &syntax.Irregular{
		Read: parseGlobal, Write: printGlobal,
		Spells: []string{"type", "sym_name", "initializer", "binding", "descriptor_set", "built_in"},
	},
	Verify: func(op *ir.Op) error {
		if !pointers.Holds(op.Named("type").Type()) {
			return op.Errorf("result must be of a !spv.ptr type")
		}
		return nil
	},
})

func parseGlobal(r ir.Reader, s *ir.ParseState) {
	s.Set("sym_name", ir.String(r.SymbolName()))
	if r.Accept("initializer") {
		r.Expect("(")
		s.Set("initializer", ir.Symbol(r.SymbolName()))
		r.Expect(")")
	}
	if r.Accept("bind") {
		r.Expect("(")
		s.Set("descriptor_set", ir.Int(ir.I32, r.Int()))
		r.Expect(",")
		s.Set("binding", ir.Int(ir.I32, r.Int()))
		r.Expect(")")
	}
	if r.Accept("built_in") {
		r.Expect("(")
		s.Set("built_in", ir.String(r.Quoted()))
		r.Expect(")")
	}
	r.AttrDict(s)
	if (s.Get("binding") == nil) != (s.Get("descriptor_set") == nil) {
		r.Expectedf(s.Pos, "a descriptor set with a binding") // the operation then stays text
	}
	r.Expect(":")
	s.Set("type", ir.TypeOf(r.Type()))
}

func printGlobal(w ir.Writer, op *ir.Op) {
	w.Text(" ")
	w.SymbolName(op.SymbolName())
	if initializer := op.Named("initializer"); initializer != nil {
		w.Text(" initializer(")
		w.Attr(initializer)
		w.Text(")")
	}
	if set, binding := op.Named("descriptor_set"), op.Named("binding"); set != nil && binding != nil {
		w.Text(" bind(")
		w.Int(set.Int())
		w.Text(", ")
		w.Int(binding.Int())
		w.Text(")")
	}
	if builtIn := op.Named("built_in"); builtIn != nil {
		w.Text(" built_in(")
		w.Attr(builtIn)
		w.Text(")")
	}
	w.AttrDict(op)
	w.Text(" : ")
	w.Type(op.Named("type").Type())
}

// AddressOf points to a GlobalVariable.
var AddressOf = ir.Define(ir.OpDef{
	Name:       "spirv.mlir.addressof",
	Attrs:      []ir.AttrSlot{{Name: "variable", Kind: ir.FlatSymbol}},
	Results:    []ir.Slot{{Name: "pointer", Type: pointers}},
	Traits:     ir.Pure,
	Syntax:     syntax.Form("symbol($variable) attr-dict `:` type($pointer)"),
	ResultName: func(v *ir.Value) string { return ir.ValueName(v.Op().Attr(0).Str() + "_addr") },
})

// The attributes of an EntryPoint and an ExecutionMode that hold a case. Their cases are many, and are not checked.
const (
	executionModel = "execution_model"
	executionMode  = "execution_mode"
)

// EntryPoint lets the host launch a function, and lists the built-in variables that it reads.
var EntryPoint = ir.Define(ir.OpDef{
	Name: "spirv.EntryPoint",
	Attrs: []ir.AttrSlot{
		{Name: executionModel, Kind: anyCase},
		{Name: "fn", Kind: ir.FlatSymbol},
		{Name: "interface", Kind: ir.ListOf(ir.FlatSymbol, "symbol ref array attribute")},
	},
	Syntax: &syntax.Irregular{
		Read: func(r ir.Reader, s *ir.ParseState) {
			s.Set(executionModel, caseOf(executionModel, r.Quoted()))
			s.Set("fn", ir.Symbol(r.SymbolName()))
			s.Set("interface", readTail(r, func() *ir.Attr { return ir.Symbol(r.SymbolName()) }))
		},
		Write: func(w ir.Writer, op *ir.Op) {
			w.Text(` "` + op.Attr(0).Body() + `" `)
			w.Attr(op.Attr(1))
			writeTail(w, op.Attr(2), w.Attr)
		},
		Spells: []string{executionModel, "fn", "interface"},
	},
})

// ExecutionMode says how an entry point runs, such as the size of its workgroups.
var ExecutionMode = ir.Define(ir.OpDef{
	Name: "spirv.ExecutionMode",
	Attrs: []ir.AttrSlot{
		{Name: "fn", Kind: ir.FlatSymbol}, {Name: executionMode, Kind: anyCase}, {Name: "values", Kind: int32List},
	},
	Syntax: &syntax.Irregular{
		Read: func(r ir.Reader, s *ir.ParseState) {
			s.Set("fn", ir.Symbol(r.SymbolName()))
			s.Set(executionMode, caseOf(executionMode, r.Quoted()))
			s.Set("values", readTail(r, func() *ir.Attr { return ir.Int(ir.I32, r.Int()) }))
		},
		Write: func(w ir.Writer, op *ir.Op) {
			w.Text(" ")
			w.Attr(op.Attr(0))
			w.Text(` "` + op.Attr(1).Body() + `"`)
			writeTail(w, op.Attr(2), func(value *ir.Attr) { w.Int(value.Int()) })
		},
		Spells: []string{"fn", executionMode, "values"},
	},
})

var anyCase = ir.OfKind(ir.DialectAttr, "a case of a SPIR-V enumeration")

func caseOf(enum, name string) *ir.Attr { return ir.NewDialectAttr("spirv."+enum, "<"+name+">", nil) }

// readTail reads items that each follow a comma.
func readTail(r ir.Reader, item func() *ir.Attr) *ir.Attr {
	var items []*ir.Attr
	for r.Accept(",") {
		items = append(items, item())
	}
	return ir.List(items...)
}

func writeTail(w ir.Writer, list *ir.Attr, item func(*ir.Attr)) {
	for _, member := range list.Members() {
		w.Text(", ")
		item(member)
	}
}

// NewComputeEntry makes a function a compute shader whose workgroups are rows of the given length.
func NewComputeEntry(b *ir.Builder, function string, groupSize int64, builtIns ...*ir.Attr) {
	name := ir.With("fn", ir.Symbol(function))
	b.Create(EntryPoint, ir.OperationState{Attrs: []ir.NamedAttr{
		name, ir.With(executionModel, caseOf(executionModel, "GLCompute")), ir.With("interface", ir.List(builtIns...)),
	}})
	NewExecutionMode(b, function, "LocalSize", groupSize, 1, 1)
}

// NewExecutionMode gives an entry point a mode.
func NewExecutionMode(b *ir.Builder, function, mode string, values ...int64) {
	list := make([]*ir.Attr, len(values))
	for i, value := range values {
		list[i] = ir.Int(ir.I32, value)
	}
	b.Create(ExecutionMode, ir.OperationState{Attrs: []ir.NamedAttr{
		ir.With("fn", ir.Symbol(function)), ir.With(executionMode, caseOf(executionMode, mode)),
		ir.With("values", ir.List(list...)),
	}})
}
