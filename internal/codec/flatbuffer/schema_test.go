//go:build schemas

package flatbuffer

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/dialect/tosa"
	"tosa-opt/internal/ir"
)

// These tests hold the tables to Arm's schemas, which TOSA_SCHEMAS must have as 0.80.fbs and 1.1.fbs.
// They need flatc on the PATH. No package has the schemas, so they are built only with -tags schemas.
// The .tosa files in testdata are flatc's, so that the other tests do that without the schemas.

var update = flag.Bool("update", false, "have flatc write the flatbuffers in testdata again")

func schemaOf(t *testing.T, version string) string {
	t.Helper()
	if os.Getenv("TOSA_SCHEMAS") == "" {
		t.Fatal("TOSA_SCHEMAS is not set")
	}
	return filepath.Join(os.Getenv("TOSA_SCHEMAS"), version+".fbs")
}

// flatc turns JSON into a flatbuffer, or the reverse.
func flatc(t *testing.T, schema, input string) string {
	t.Helper()
	folder := t.TempDir()
	from, to, args := "graph.json", "graph.tosa", []string{"--binary", schema}
	if isFlatbuffer(input) {
		from, to, args = to, from, []string{"--json", "--strict-json", "--defaults-json", schema, "--"}
	}
	if err := os.WriteFile(filepath.Join(folder, from), []byte(input), 0o644); err != nil {
		t.Fatal(err)
	}
	args = slices.Concat([]string{"-o", folder}, args, []string{filepath.Join(folder, from)})
	if output, err := exec.CommandContext(t.Context(), "flatc", args...).CombinedOutput(); err != nil {
		t.Fatalf("flatc: %v\n%s", err, output)
	}
	return contents(t, filepath.Join(folder, to))
}

func requireCurrent(t *testing.T, name, file string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(filepath.Join("testdata", name), []byte(file), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	requireSame(t, mustLoad(t, file), mustLoad(t, testdata(t, name)))
}

func TestOperatorsHaveTheNumbersOfTheSchemas(t *testing.T) {
	for version, table := range map[string][]operator{"0.80": operators080(), "1.1": operators()} {
		enum := regexp.MustCompile(`(?s)enum Op:uint32 \{(.*?)\}`).FindStringSubmatch(contents(t,
			schemaOf(t, version)))[1]
		names := regexp.MustCompile(`[A-Z]\w+`).FindAllString(regexp.MustCompile(`//.*`).ReplaceAllString(enum, ""), -1)
		if !slices.EqualFunc(names[1:], table[1:], func(name string, o operator) bool {
			return strings.EqualFold(name, o.name)
		}) {
			t.Errorf("%s has the operators %v", version, names)
		}
	}
}

func TestSampleOf080IsCurrent(t *testing.T) {
	requireCurrent(t, "0.80.tosa", flatc(t, schemaOf(t, "0.80"), testdata(t, "0.80.json")))
}

type graphJSON struct {
	Version struct {
		Minor int `json:"_minor"`
	}
	Regions []struct {
		Blocks []struct {
			Operators []operatorJSON
			Tensors   []tensorJSON
		}
	}
}

type operatorJSON struct {
	Op              string
	Kind            string `json:"attribute_type"`
	Attribute       map[string]json.RawMessage
	Inputs, Outputs []string
}

type tensorJSON struct {
	Name, Type string
	Shape      []int64
	Data       []int
}

func TestFlatcFindsEachOperatorWithItsFields(t *testing.T) {
	for minor, version := range []string{"1.0", "1.1"} {
		schema, text := schemaOf(t, "1.1"), testdata(t, version+".mlir")
		decoded := flatc(t, schema, mustEncode(t, text))
		var graph graphJSON
		if err := json.Unmarshal([]byte(decoded), &graph); err != nil {
			t.Fatal(err)
		}
		main := graph.Regions[0].Blocks[0]
		op := mustLoad(t, text).Module.Body().Last().Region(0).Entry().First()
		for _, o := range main.Operators {
			checkOperator(t, o, op)
			for i, v := range op.Results() {
				if at := slices.IndexFunc(main.Tensors, func(t tensorJSON) bool {
					return t.Name == o.Outputs[i]
				}); v.Type().IsTensor() {
					checkTensor(t, main.Tensors[at], v.Type())
				}
			}
			op = op.Next()
		}
		if op.Next() != nil || graph.Version.Minor != minor {
			t.Errorf("%s is written as 1.%d, and ends before %s", version, graph.Version.Minor, op.Name())
		}
		requireCurrent(t, version+".tosa", flatc(t, schema, decoded))
	}
}

func checkOperator(t *testing.T, o operatorJSON, op *ir.Op) {
	t.Helper()
	name := strings.TrimPrefix(op.Name(), dialectPrefix)
	if !strings.EqualFold(o.Kind, strings.ReplaceAll(name, "_", "")+"Attribute") ||
		!strings.EqualFold(o.Op, name) && (op.Def != tosa.VariableWrite || o.Op != "IDENTITY") ||
		len(o.Inputs) != op.NumOperands() {
		t.Errorf("%s is written as %+v", op.Name(), o)
	}
	for _, slot := range op.Def.Attrs {
		if _, found := o.Attribute[slot.Name]; !found && !isConstant(op) && op.Def != tosa.VariableWrite {
			t.Errorf("%s is written without its %s", op.Name(), slot.Name)
		}
	}
	for field, value := range o.Attribute {
		want := `"` + field + `"` // the name of a body
		if len(op.Regions()) == 0 {
			want = asJSON(field, op.NamedAttrs())
		}
		if got := strings.Join(strings.Fields(string(value)), ""); got != want {
			t.Errorf("%s has %s = %s, and is written with %s", op.Name(), field, want, got)
		}
	}
}

// inSchema has what the samples spell in another way than flatc does.
var inSchema = map[string]string{
	"6.000000e+00 : f32": "[0,0,192,64,0,0,0,0]", "-1.500000e+00 : f32": "[0,0,192,191,0,0,0,0]",
	"100 : i8": "[100,0,0,0,0,0,0,0]", "-3 : i8": "[253,0,0,0,0,0,0,0]", `"\00\FF"`: "[0,255]",
	"#tosa.resize_mode<NEAREST_NEIGHBOR>": `"NEAREST"`, "f32": `"FP32"`,
}

func asJSON(field string, attrs []ir.NamedAttr) string {
	a := ir.Dict(attrs...).Get(field)
	if a == nil {
		return "false"
	}
	text := a.String()
	switch _, enumCase, _ := strings.Cut(text, "<"); {
	case inSchema[text] != "":
		return inSchema[text]
	case a.Is(ir.DenseArrayAttr):
		return strings.ReplaceAll(fmt.Sprint(a.Ints()), " ", ",")
	case strings.HasPrefix(text, "#tosa."):
		return `"` + strings.TrimSuffix(enumCase, ">") + `"`
	default:
		return strings.TrimSuffix(text, " : i32")
	}
}

// typeNames gives each type its name in the schema and, for the constants of three elements in the samples, their data.
var typeNames = map[string]string{
	"i1": "BOOL [1 0 1 0 0 0 0 0]", "i4": "INT4 [25 7 0 0 0 0 0 0]", "i8": "INT8 [4 5 6 0 0 0 0 0]",
	"i16": "INT16 [1 0 2 0 3 0 0 0]", "i32": "INT32",
	"i48": "INT48 [0 0 0 0 0 128 2 0 0 0 0 0 255 255 255 255 255 127 0 0 0 0 0 0]",
	"i64": "INT64 [255 255 255 255 255 255 255 255 2 0 0 0 0 0 0 0 255 255 255 255 255 255 255 127]",
	"f32": "FP32", "f16": "FP16 [0 60 0 192 0 56 0 0]", "bf16": "BF16 [128 63 0 192 0 63 0 0]",
	"f8E4M3FN": "FP8E4M3 [56 192 48 0 0 0 0 0]", "f8E5M2": "FP8E5M2 [60 192 56 0 0 0 0 0]",
	"f4E2M1FN": "FP4E2M1 [194 1 0 0 0 0 0 0]", "f8E8M0FNU": "FP8UE8M0 [127 128 126 0 0 0 0 0]",
}

func checkTensor(t *testing.T, got tensorJSON, want *ir.Type) {
	t.Helper()
	name, data, _ := strings.Cut(typeNames[want.Elem().String()], " ")
	if got.Type != name || !slices.Equal(got.Shape, want.Shape()) ||
		slices.Equal(got.Shape, []int64{3}) && fmt.Sprint(got.Data) != data {
		t.Errorf("%s is written as %+v", want, got)
	}
}
