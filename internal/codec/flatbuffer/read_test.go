package flatbuffer

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
	"tosa-opt/internal/parser"
)

func TestEachVersionIsReadAsItsText(t *testing.T) {
	for _, version := range []string{"1.0", "1.1"} {
		text := testdata(t, version+".mlir")
		requireSame(t, mustLoad(t, text), mustLoad(t, testdata(t, version+".tosa")))
		requireSame(t, mustLoad(t, text), mustLoad(t, mustEncode(t, text)))
	}
	draft := testdata(t, "draft.mlir")
	requireSame(t, mustLoad(t, draft), mustLoad(t, mustEncode(t, draft)))
	old, err := load(testdata(t, "0.80.mlir"), releaseOf080)
	if err != nil {
		t.Fatal(err)
	}
	requireSame(t, old, mustLoad(t, testdata(t, "0.80.tosa")))
}

func TestTheSamplesHaveEveryOperator(t *testing.T) {
	seen := map[*ir.OpDef]bool{tosa.ApplyScale: true} // which is no operator of TOSA
	for _, sample := range []string{"1.0.tosa", "1.1.tosa", "draft.mlir"} {
		for op := range mustLoad(t, testdata(t, sample)).Module.Nested() {
			seen[op.Def] = true
		}
	}
	for def := range tosa.Operators(0) {
		if !seen[def] {
			t.Errorf("no sample has %s", def.Name)
		}
	}
}

// sample is the tables of a file whose output y is the absolute value of a constant x.
type sample struct{ graph, version, block, constant, abs, x, y record }

func newSample() *sample {
	tensor := func(name text) record {
		return record{
			tensorName: linked(name), tensorSizes: linked(int32List{3}),
			tensorType: word(float32Type), tensorFields: {},
		}
	}
	operator := func(name string, inputs, outputs list) record {
		return record{
			operatorNumber: word(operatorNumbers()[name]), operatorInputs: linked(inputs),
			operatorOutputs: linked(outputs), operatorFields: {},
		}
	}
	s := &sample{
		version: version10.record(), x: tensor("x"), y: tensor("y"),
		constant: operator(constOperator, nil, names("x")), abs: operator("abs", names("x"), names("y")),
	}
	s.x[tensorData] = data(12)
	s.block = record{
		blockName: linked(text(mainName)), blockOperators: linked(list{s.constant, s.abs}),
		blockTensors: linked(list{s.x, s.y}), blockOutputs: linked(names("y")), blockFields: {},
	}
	region := record{regionName: linked(text(mainName)), regionBlocks: linked(list{s.block})}
	s.graph = record{graphVersion: linked(s.version), graphRegions: linked(list{region}), graphFields: {}}
	return s
}

func names(all ...text) (l list) {
	for _, name := range all {
		l = append(l, name)
	}
	return l
}

func data(size int) member { return linked(blob{data: bytes.Repeat([]byte{1, 2, 3}, size)[:size]}) }

func (s *sample) file() string { return string(finish(s.graph)) }

func (s *sample) become(name string, fields ...member) {
	s.abs[operatorNumber], s.abs[operatorAttributeTag] = word(operatorNumbers()[name]), number(1,
		uint64(operatorNumbers()[name]))
	s.abs[operatorAttribute] = linked(record(fields))
}

func (s *sample) claim(v version) { copy(s.version, v.record()) }

func TestWhatOtherWritersDoIsRead(t *testing.T) {
	want := mustLoad(t, newSample().file())
	for name, change := range map[string]func(*sample){
		"operators behind their users": func(s *sample) { slices.Reverse(s.block[blockOperators].node.(list)) },
		"data without an operator":     func(s *sample) { s.block[blockOperators] = linked(list{s.abs}) },
		"padded data":                  func(s *sample) { s.x[tensorData] = data(16) },
		"empty attributes":             func(s *sample) { s.become("abs") },
		"a later patch":                func(s *sample) { s.claim(version{major: 1, patch: 9}) },
		"a draft with final numbers":   func(s *sample) { s.claim(version11) },
		"a reserved offset":            func(s *sample) { s.x[tensorDataOffset] = number(8, 1) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newSample()
			change(s)
			requireSame(t, want, mustLoad(t, s.file()))
		})
	}
}

func TestDataBehindTheFlatbuffer(t *testing.T) {
	const offset = 1024
	s := newSample()
	want, values := mustLoad(t, s.file()), s.x[tensorData].node.(blob).data
	s.x[tensorData], s.x[tensorDataOffset], s.x[tensorDataSize] = member{}, number(8,
		offset), number(8, uint64(len(values)))
	file := s.file() + strings.Repeat("\x00", offset-len(s.file())) + string(values)
	requireSame(t, want, mustLoad(t, file))
	requireRefused(t, file[:len(file)-1], "the data of 12 bytes at offset 1024 lies outside")
}

func requireRefused(t *testing.T, file, want string) {
	t.Helper()
	if _, err := load(file, 0); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("want an error with %q, got %v", want, err)
	}
}

func TestFaultsAreRefusedByName(t *testing.T) {
	for want, spoil := range map[string]func(*sample){
		"TOSA version 0.70.0":        func(s *sample) { s.claim(version{minor: 70}) },
		"TOSA version 0.90.0":        func(s *sample) { s.claim(version{minor: 90}) },
		"TOSA version 1.2.0":         func(s *sample) { s.claim(version{major: 1, minor: 2}) },
		"TOSA version 2.0.0 (draft)": func(s *sample) { s.claim(version{major: 2, draft: true}) },
		"does not state its version": func(s *sample) { s.version[versionMajor] = member{} },
		"a draft from before April": func(s *sample) {
			s.claim(version11)
			s.x[tensorType] = word(float32Type + 1)
		},
		"the unknown feature 3": func(s *sample) {
			s.graph[graphCompatibility] = linked(record{{}, number(8, 1<<3)})
		},
		"the graph has a field number":  func(s *sample) { s.graph[graphFields] = word(1) },
		"a tensor has a field number":   func(s *sample) { s.x[tensorFields] = word(1) },
		"ABS has a field number 0":      func(s *sample) { s.become("abs", word(1)) },
		"holds no graph":                func(s *sample) { s.graph[graphRegions] = member{} },
		"no operator with the number 0": func(s *sample) { s.abs[operatorNumber] = member{} },
		"with the number 102":           func(s *sample) { s.abs[operatorNumber] = word(102) },
		"no type with the number 19":    func(s *sample) { s.y[tensorType] = word(19) },
		"block-scaled type":             func(s *sample) { s.y[tensorScaleType] = word(1) },
		"of another operator":           func(s *sample) { s.abs[operatorAttributeTag] = number(1, 1) },
		"REVERSE lacks its attributes":  func(s *sample) { s.abs[operatorNumber] = word(operatorNumbers()["reverse"]) },
		"nan_mode has the unknown":      func(s *sample) { s.become("reduce_max", word(0), word(3)) },
		"min_val has 3 bytes":           func(s *sample) { s.become("clamp", data(3), data(4)) },
		"its data has 11":               func(s *sample) { s.x[tensorData] = data(11) },
		"its data has 17":               func(s *sample) { s.x[tensorData] = data(17) },
		"its data has 12": func(s *sample) {
			s.x[tensorSizes] = linked(int32List{1 << 30, 1 << 30, 1 << 30})
		},
		"has the size -2": func(s *sample) { s.y[tensorSizes] = linked(int32List{-2}) },
		"has rank 129": func(s *sample) {
			s.y[tensorSizes] = linked(make(int32List, parser.MaxRank+1))
		},
		"declares the name twice": func(s *sample) { s.y[tensorName] = s.x[tensorName] },
		`no tensor or shape "z"`:  func(s *sample) { s.abs[operatorInputs] = linked(names("z")) },
		"is given a value twice":  func(s *sample) { s.block[blockInputs] = linked(names("x")) },
		"needs its own output":    func(s *sample) { s.abs[operatorInputs] = linked(names("y")) },
		"is neither an input nor": func(s *sample) { s.block[blockOperators] = member{} },
		"one of its own operators": func(s *sample) {
			s.become("cond_if", linked(text(mainName)), linked(text(mainName)))
		},
		"which is no region or block": func(s *sample) { s.become("cond_if", linked(text("z"))) },
		"names no variable":           func(s *sample) { s.become(readOperator) },
		"shared so often": func(s *sample) {
			s.block[blockOutputs] = linked(slices.Repeat(names(text(strings.Repeat("z", 1<<16))), 1<<10))
		},
	} {
		s := newSample()
		spoil(s)
		requireRefused(t, s.file(), want)
	}
}

func TestWeightsStayInTheFile(t *testing.T) {
	s := newSample()
	s.x[tensorSizes], s.y[tensorSizes], s.x[tensorData] = linked(int32List{1 << 10}), linked(int32List{1 << 10}), data(4<<10)
	file := s.file()
	weights := mustLoad(t, file).Module.Body().First().Region(0).Entry().First().Attr(0).Elements().Bytes()
	if uintptr(unsafe.Pointer(&weights[0]))-uintptr(unsafe.Pointer(unsafe.StringData(file))) >= uintptr(len(file)) {
		t.Error("the weights were copied")
	}
}
