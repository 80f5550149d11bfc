package flatbuffer

import (
	"slices"
	"strings"
	"sync"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// operator is an operator of the format. Its inputs and outputs are the operands and results of the
// operation with its name.
type operator struct {
	name string // in the dialect, without the prefix
	// tag says which kind of table holds its fields.
	tag    uint8
	fields []field
}

const dialectPrefix = "tosa."

// The operators that reading or writing treats apart.
const (
	castOperator     = "cast"
	constOperator    = "const"
	shapeOperator    = "const_shape"
	identityOperator = "identity"
	rescaleOperator  = "rescale"
	declareOperator  = "variable"
	readOperator     = "variable_read"
	writeOperator    = "variable_write"
)

// lastOperatorOf10 is followed by the operators that 1.1 added.
const lastOperatorOf10 = shapeOperator

// layout gives some operators of 0.80, named with spaces between them, their fields.
type layout struct {
	operators string
	tag       uint8
	fields    []field
}

// The fields that several operators or versions have.
var (
	axisField       = field{"axis", int32Kind}
	padField        = field{"pad", sizesKind}
	outPadField     = field{"out_pad", sizesKind}
	kernelField     = field{"kernel", sizesKind}
	strideField     = field{"stride", sizesKind}
	dilationField   = field{"dilation", sizesKind}
	accTypeField    = field{"acc_type", typeKind}
	localBoundField = field{"local_bound", flagKind}
	nanModeField    = field{"nan_mode", nanModeKind}
	modeField       = field{"mode", resizeModeKind}
	inverseField    = field{"inverse", boolKind}
	roundField      = field{"round", boolKind}
	permsField      = field{"perms", int32sKind}
	scale32Field    = field{"scale32", boolKind}
	perChannelField = field{"per_channel", boolKind}
)

func customFields() []field {
	return []field{{"operator_name", stringKind}, {"domain_name", stringKind}, {"implementation_attrs", bytesKind}}
}

func regionFieldsOf(first, second string) []field {
	return []field{{first, regionKind}, {second, regionKind}}
}

// fieldNamed returns how 1.0 and 1.1 hold an attribute or a body of an operator.
func fieldNamed(def *ir.OpDef, name string) field {
	slot := def.AttrSlot(name)
	if slot < 0 && def.Regions == 0 {
		panic("the Wire of " + def.Name + " names " + name + ", which is none of its attributes")
	}
	if slot < 0 {
		return field{name, regionKind}
	}
	if attr := def.Attrs[slot]; attr.Kind == ir.BoolValue && attr.Optional {
		return field{name, flagKind}
	} else if attr.Kind == ir.BoolValue {
		return field{name, boolKind}
	}
	known := slices.Concat(customFields(), []field{
		axisField, padField, outPadField, kernelField, strideField, dilationField,
		accTypeField, nanModeField, modeField,
		permsField, {"min_val", elementKind}, {"max_val", elementKind},
		{"rounding_mode", roundingModeKind}, {"block_size", blockSizeKind},
	})
	i := slices.IndexFunc(known, func(f field) bool { return f.name == name })
	if i < 0 {
		panic("package flatbuffer has no kind of field for " + name + " of " + def.Name)
	}
	return known[i]
}

// operators lists the operators of 1.0 and 1.1 by their numbers. One that the dialect lacks has no name.
var operators = sync.OnceValue(func() (all []operator) {
	for def := range tosa.Operators(0) {
		wire := tosa.OperatorOf(def).Wire
		if wire.Number < 0 {
			continue
		}
		o := operator{name: strings.TrimPrefix(def.Name, dialectPrefix), tag: uint8(wire.Number)}
		for name := range strings.FieldsSeq(wire.Fields) {
			o.fields = append(o.fields, fieldNamed(def, name))
		}
		all = append(all, make([]operator, max(wire.Number+1-len(all), 0))...)
		all[wire.Number] = o
	}
	return all
})

// operatorNumbers gives the number of each operator of 1.0 and 1.1 by its name.
var operatorNumbers = sync.OnceValue(func() map[string]uint32 { return numbersOf(operators()) })

func numbered(names string, layouts []layout) []operator {
	all := []operator{{}}
	for name := range strings.FieldsSeq(names) {
		all = append(all, operator{name: name})
	}
	numbers := numbersOf(all)
	for _, l := range layouts {
		for name := range strings.FieldsSeq(l.operators) {
			all[numbers[name]] = operator{name, l.tag, l.fields}
		}
	}
	return all
}

func numbersOf(all []operator) map[string]uint32 {
	numbers := make(map[string]uint32, len(all))
	for n, o := range all {
		numbers[o.name] = uint32(n)
	}
	return numbers
}
