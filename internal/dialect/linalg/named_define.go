package linalg

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/ir/affine"
	"tosa-opt/internal/syntax"
)

// The attribute slots of a windowed operation that follow segmentsSlot.
const (
	stridesSlot = iota + 1
	dilationsSlot
)

var (
	typeFn = syntax.DefineEnum("linalg.type_fn", "allowed 32-bit signless integer cases: 0, 1",
		"cast_signed", "cast_unsigned")
	castAttr = ir.AttrSlot{Name: "cast", Kind: typeFn.Kind, Optional: true}
	// cachedMaps is what MLIR leaves in the generic form of an operation whose maps it has worked out.
	// Nothing reads it.
	cachedMaps = ir.AttrSlot{Name: "linalg.memoized_indexing_maps", Kind: mapList, Optional: true, Hidden: true}
	mapsName   = []string{"indexing_maps"}
	formulas   = map[*ir.OpDef]formula{}
)

// named registers an operation whose nest and body follow from its name, and which has one init.
func named(name string, inputs int, nest func(*ir.Op) Nest, f formula, attrs ...ir.AttrSlot) *ir.OpDef {
	def := define(ir.OpDef{
		Name:     "linalg." + name,
		Operands: insAndOuts,
		Attrs:    append([]ir.AttrSlot{segmentsSlot: ir.SegmentSizes}, attrs...),
		Traits:   ir.ImpliedRegions,
		Syntax: &syntax.Irregular{
			Read: func(r ir.Reader, s *ir.ParseState) {
				parseNamed(r, s, inputs, f)
			}, Write: printNamed, Spells: mapsName,
		},
		Verify: func(op *ir.Op) error { return verifyCounts(op, inputs) },
	}, structure{oneInit, nest})
	if !hasOwnMaps(def) {
		def.Inlines = mapList.Holds // the cached maps are not shown
	}
	formulas[def] = f
	return def
}

func verifyCounts(op *ir.Op, inputs int) error {
	if op.NumOperands() != inputs+1 || segmentedInits(op) != 1 {
		return op.Errorf("expected %d inputs and 1 output", inputs)
	}
	return nil
}

// elementwise registers an operation with a loop for each axis of its init.
func elementwise(name string, inputs int, f formula, attrs ...ir.AttrSlot) *ir.OpDef {
	return named(name, inputs, elementwiseNest, f, attrs...)
}

func elementwiseNest(op *ir.Op) Nest {
	rank := len(shapeOf(op.Operand(op.NumOperands() - 1).Type()))
	nest := Nest{slices.Repeat([]*ir.Attr{ir.IdentityMap(rank)}, op.NumOperands()), Iterators(rank)}
	for i := range nest.Maps {
		if len(shapeOf(op.Operand(i).Type())) == 0 {
			nest.Maps[i] = ir.ProjectionMap(rank)
		}
	}
	return nest
}

// contraction registers an operation whose nest is written with a letter for each loop. Operands
// lists the loops that index each operand, the init last; a loop that the init lacks is a reduction.
// A capital is the position in the window of its small letter: in the first operand, h stands
// for h * stride + H * dilation.
func contraction(name, loops, operands string, f formula) *ir.OpDef {
	nest := sync.OnceValue(func() Nest { return parseNest(loops, operands, nil, nil) })
	return named(name, strings.Count(operands, ","), func(*ir.Op) Nest { return nest() }, f, cachedMaps)
}

// remappable registers a contraction whose maps an attribute can replace.
func remappable(name, loops, operands string) *ir.OpDef {
	usual := parseNest(loops, operands, nil, nil)
	maps := ir.AttrSlot{Name: "indexing_maps", Kind: mapList, Default: ir.List(usual.Maps...)}
	return named(name, 2, func(op *ir.Op) Nest {
		return Nest{op.Attr(mapsSlot).Members(), usual.Iterators}
	}, multiplyAdd, maps, castAttr)
}

// windowed registers a contraction that has strides and dilations.
func windowed(name, loops, operands string, f formula) *ir.OpDef {
	steps := stepKinds[countCapitals(loops)]
	nest := func(op *ir.Op) Nest { return WindowedNest(op.Def, op.Attr(stridesSlot), op.Attr(dilationsSlot)) }
	def := named(name, strings.Count(operands, ","), nest, f,
		ir.AttrSlot{Name: "strides", Kind: steps, Optional: true},
		ir.AttrSlot{Name: "dilations", Kind: steps, Optional: true}, cachedMaps)
	notations[def] = [...]string{loops, operands}
	return def
}

var (
	notations     = map[*ir.OpDef][2]string{}
	windowedNests sync.Map // by windowedKey, of which a model has few
)

type windowedKey struct {
	def                *ir.OpDef
	strides, dilations *ir.Attr
}

// WindowedNest returns the nest of a named convolution or pool. Strides and dilations may be nil.
func WindowedNest(def *ir.OpDef, strides, dilations *ir.Attr) Nest {
	key := windowedKey{def, strides, dilations}
	nest, known := windowedNests.Load(key)
	if !known {
		nest, _ = windowedNests.LoadOrStore(key, parseNest(notations[def][0], notations[def][1], strides, dilations))
	}
	return nest.(Nest)
}

// stepKinds holds the constraint on strides and dilations, by the number of axes of the window.
var stepKinds = [...]*ir.AttrConstraint{1: stepKind(1), 2: stepKind(2), 3: stepKind(3)}

func stepKind(axes int64) *ir.AttrConstraint {
	summary := "64-bit signless int elements attribute of shape [" + strconv.FormatInt(axes, 10) + "]"
	return &ir.AttrConstraint{Summary: summary, Holds: func(a *ir.Attr) bool {
		return a.Is(ir.DenseAttr) && a.Type().Elem() == ir.I64 && a.Type().Rank() == 1 && a.Type().Dim(0) == axes
	}}
}

func countCapitals(letters string) (count int) {
	for _, letter := range letters {
		if unicode.IsUpper(letter) {
			count++
		}
	}
	return count
}

// parseNest reads the notation of contraction. Strides and dilations that are nil are 1.
func parseNest(loops, operands string, strides, dilations *ir.Attr) Nest {
	step := func(steps *ir.Attr, axis int) int64 {
		if steps == nil {
			return 1
		}
		return steps.Elements().Int(axis)
	}
	nest, indices := Nest{Iterators: Iterators(len(loops))}, strings.Split(operands, ",")
	for operand, letters := range indices {
		var results []*affine.Expr
		for _, letter := range letters {
			index := affine.Dim(strings.IndexRune(loops, letter))
			if window := strings.IndexRune(loops, unicode.ToUpper(letter)); operand == 0 && window >= 0 {
				axis := countCapitals(loops[:window])
				index = index.Times(step(strides, axis)).Add(affine.Dim(window).Times(step(dilations, axis)))
			}
			results = append(results, index)
		}
		nest.Maps = append(nest.Maps, ir.Map(len(loops), 0, results...))
	}
	for loop, letter := range loops {
		if !strings.ContainsRune(indices[len(indices)-1], letter) {
			nest.Iterators[loop] = Reduction
		}
	}
	return nest
}

// NewNamed makes a named operation on tensors, whose element types must be signless integers or floats.
func NewNamed(b *ir.Builder, def *ir.OpDef, inputs []*ir.Value, init *ir.Value, attrs ...ir.NamedAttr) *ir.Value {
	body := func(args []*ir.Value) []*ir.Value { return []*ir.Value{formulas[def](calculator{Builder: b}, args)} }
	return build(b, def, inputs, []*ir.Value{init}, body,
		append([]ir.NamedAttr{ir.Segments(len(inputs), 1)}, attrs...)...).Result(0)
}

// NewFill returns init with every element set to value.
func NewFill(b *ir.Builder, value, init *ir.Value) *ir.Value {
	return NewNamed(b, Fill, []*ir.Value{value}, init)
}
