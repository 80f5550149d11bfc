package tosa

import (
	"tosa-opt/internal/ir"
)

// Gather reads rows: values NKC at indices NW gives NWC.
var Gather = pure("gather", ir.OpDef{
	Operands: []ir.Slot{{Name: "values", Type: tensor3D}, {Name: "indices", Type: indexTensor2D}},
	Results:  output(tensor3D),
}, Operator{
	Since:    always,
	Types:    typed("ABA", indexed...),
	shape:    gatherShape,
	Rules:    gatherRules,
	Numerics: moves(0),
	Level:    OnlySizes,
	Wire:     Wire{62, ""},
})

// RowGather is a Gather that reads row_count rows from each index on: values NKC at indices NW gives N(W×row_count)C.
var RowGather = pure("row_gather", ir.OpDef{
	Operands: []ir.Slot{{Name: "values", Type: tensor3D}, {Name: "indices", Type: indexTensor2D},
		{Name: "row_count", Type: scalarI32Tensor}},
	Results: output(tensor3D),
}, Operator{
	Since:      23,
	Parameters: 1,
	Types: typed("ABA", Row{AllProfiles | deduced, "i1|i8|i16|i32|i64,i32|i64"},
		Row{ProFP | deduced, "f16|f32,i32|i64"},
		Row{deduced, "fp8e4m3|fp8e5m2|bf16|bs32,i32|i64"}).needing(Draft).of(0, 1),
	shape:    rowGatherShape,
	Rules:    rules(keepsInputType, rule(OperandShapesRule, verifyConditions)),
	Numerics: moves(0),
	Level:    RankOfAll,
	Wire:     Wire{99, ""},
})

// Scatter replaces the rows of values NKC at indices NW by those of input NWC.
var Scatter = pure("scatter", ir.OpDef{
	Operands: []ir.Slot{{Name: "values_in", Type: tensor3D}, {Name: "indices", Type: indexTensor2D},
		{Name: "input", Type: tensor3D}},
	Results: ir.Slots(tensor3D, "values_out"),
}, Operator{
	Since:    always,
	Types:    typed("ABAA", indexed...),
	shape:    scatterShape,
	Rules:    scatterRules,
	Numerics: moves(0, 2),
	Level:    OnlySizes,
	Wire:     Wire{63, ""},
})

var indexed = []Row{
	{ProInt, "i8,i32 i16,i32 i32,i32"}, {ProFP, "f16,i32 f32,i32"},
	{ExtFP8E4M3, "fp8e4m3,i32"}, {ExtFP8E5M2, "fp8e5m2,i32"}, {ExtBF16, "bf16,i32"},
	{ExtInt64, "i8,i64 i16,i64 i32,i64 i64,i64 f16,i64 f32,i64"},
	{ExtFP8E4M3 | ExtInt64, "fp8e4m3,i64"}, {ExtFP8E5M2 | ExtInt64, "fp8e5m2,i64"}, {ExtBF16 | ExtInt64, "bf16,i64"},
	{AllProfiles | deduced, "i8|i16|i32,i32 i1,i32|i64"},
}

// Indexing is a view of a Scatter or any of the gathers. Only the first has an Input.
type Indexing struct{ *ir.Op }

// Values returns the tensor whose rows are read or replaced.
func (x Indexing) Values() *ir.Value { return x.Operand(0) }

// Indices returns the numbers of those rows.
func (x Indexing) Indices() *ir.Value { return x.Operand(x.indicesOperand()) }

// indicesOperand allows for the scales that follow the values of a RowGatherBlockScaled.
func (x Indexing) indicesOperand() int { return len(x.OperandSegment(0)) }

// Input returns the rows that a Scatter writes.
func (x Indexing) Input() *ir.Value { return x.Operand(2) }

// RowCount returns the number of rows that a RowGather reads from each index on.
func (x Indexing) RowCount() *ir.Value { return x.Operand(x.indicesOperand() + 1) }

func gatherShape(q *query) Shape {
	named := q.laidOut("NKC", "NW")
	return named.Shape("NWC")
}

func rowGatherShape(q *query) Shape {
	indices, named := Indexing{q.Op}.indicesOperand(), NewNamedSizes()
	for operand, letters := range []string{"NKC", "NKS"}[:min(indices, 2)] {
		q.reportAlways(named.Match(q.nameOf(operand), q.ranked(operand, len(letters)), letters))
	}
	q.reportAlways(named.Match("indices", q.ranked(indices, 2), "NW"))
	sizes, rows := named.Shape("NWC"), named.Size('K')
	if indices > 1 {
		blocks := q.blocks(named.Size('C'), named.Size('S'))
		sizes[2] = [...]int64{productOf(blocks, BlockLength), blocks}[min(q.result, 1)]
	}
	count, known := q.integer(indices + 1)
	switch {
	case !known:
		count = ir.Dynamic
	case count < 1:
		q.errorAlways("requires row_count to be > 0, got %d", count)
	case below(count, rows):
		q.errorAlways("cannot read %d rows of %d", count, rows)
	}
	sizes[1] = productOf(sizes[1], count)
	return sizes
}

func scatterShape(q *query) Shape {
	named := q.laidOut("NKC", "NW", "NWC")
	return named.Shape("NKC")
}
