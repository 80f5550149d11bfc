package bytecode_test

import (
	"fmt"
	"strings"
	"testing"
	"unsafe"

	"tosa-opt/internal/driver"
	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
)

func TestEachReleaseIsReadAsItsText(t *testing.T) {
	for _, r := range releases {
		t.Run(r.String(), func(t *testing.T) {
			text := convert(t, testdata(t, "model.mlir"), to(r), func(j *driver.Job) { j.Print.DebugInfo = true })
			file := written(t, fmt.Sprintf("model.%s.mlirbc", r), r, text)
			requireSame(t, convert(t, text, from(r), to(release.Default)), convert(t, file, to(release.Default)))
			requireSame(t, convert(t, text, from(r)), convert(t, file))
		})
	}
}

func TestEachVersionIsReadAsItsText(t *testing.T) {
	for _, name := range []string{"builtin", "model"} {
		for version := range 7 {
			t.Run(fmt.Sprint(name, version), func(t *testing.T) {
				text := testdata(t, name+".mlir")
				if version < 5 { // which cannot hold the properties of an operation that the writer does not know
					text = strings.NewReplacer("<{own = 1}>", "", "<[1, 2]>", "").Replace(text)
				}
				file := written(t, fmt.Sprintf("%s.v%d.mlirbc", name, version), release.Default,
					text, fmt.Sprint("--emit-bytecode-version=", version))
				requireSame(t, convert(t, text, inGenericForm), convert(t, file, inGenericForm))
				if name == "builtin" {
					requireSame(t, convert(t, text, withLocations), convert(t, file, withLocations))
				}
			})
		}
	}
}

// A snapshot may have the properties of the release before it or after it, and a project those of any.
func TestSnapshotsAreReadByWhatFits(t *testing.T) {
	for _, r := range releases {
		file := testdata(t, fmt.Sprintf("model.%s.mlirbc", r))
		producers := []string{fmt.Sprintf("MLIR%d.0.0git", r)}
		if r > 16 {
			producers = append(producers, fmt.Sprintf("MLIR%d.0.0git", r+1), "Project")
		}
		for _, producer := range producers {
			t.Run(r.String()+producer, func(t *testing.T) {
				requireSame(t, convert(t, file, to(release.Default)),
					convert(t, signed(file, producer), to(release.Default)))
			})
		}
	}
}

func TestPropertiesAreNeverGuessed(t *testing.T) {
	old := signed(testdata(t, "model.llvm19.mlirbc"), "MLIR22.1.0")
	requireFailure(t, `cannot name the properties of 'func.func' as "MLIR22.1.0`, old)
	convert(t, old, from(19))

	requireFailure(t, "cannot name the properties of 'gpu.thread_xx'",
		strings.Replace(testdata(t, "builtin.v6.mlirbc"), "thread_id", "thread_xx", 1))

	// LLVM 18 renamed two of these three strings, and so changed their order.
	const text = `%0 = "tosa.custom"() {config = "domain", identifier = "name", implementation_attrs = "rest"} : () -> tensor<f32>`
	custom := written(t, "custom.llvm17.mlirbc", 17, text)
	requireFailure(t, "fit the orders of two releases", signed(custom, "MLIR18.0.0git"))
	requireSame(t, convert(t, text, from(17)), convert(t, signed(custom, "MLIR18.0.0git"), from(17)))
}

// Text cannot show that it is from before the rule that a stride must divide the input.
func TestProducerWaivesLaterChecks(t *testing.T) {
	const pool = `func.func @pool(%x: tensor<1x8x8x1xf32>) -> tensor<1x3x3x1xf32> {
  %0 = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}
    : (tensor<1x8x8x1xf32>) -> tensor<1x3x3x1xf32> loc("encoder/pool")
  return %0 : tensor<1x3x3x1xf32>
}`
	file := convert(t, pool, from(19), to(19), asBytecode)
	convert(t, signed(file, "MLIR21.0.0git"), to(release.Default))
	requireFailure(t, `input: @pool, operation 1, loc("encoder/pool"): error: 'tosa.max_pool2d' op`,
		signed(file, "MLIR22.0.0git"))
}

func TestUnknownOperationsNeedTheFlagThatTextNeeds(t *testing.T) {
	strictly := func(j *driver.Job) { j.AllowUnregistered = false }
	convert(t, convert(t, `"gpu.barrier"() : () -> ()`, asBytecode), strictly)
	vendor := convert(t, `"tosb.erg"() : () -> ()`, asBytecode)
	requireFailure(t, "use --allow-unregistered-dialect", vendor, strictly)
	requireFailure(t, `wrote the operation "tosa.erg", which its dialect lacks`,
		strings.Replace(vendor, "tosb", "tosa", 1))
}

func TestResourcesOfOthersSurviveATrip(t *testing.T) {
	const text = `"demo.a"() {a = dense_resource<own> : tensor<i8>} : () -> ()
{-# dialect_resources: {demo: {first: "0x0400000001"}, builtin: {own: "0x0100000002"}}, external_resources: {tool: {text: "0xyz"}} #-}`
	requireSame(t, convert(t, text), convert(t, convert(t, text, asBytecode)))
}

func TestMessagesKeepSkippedPlaces(t *testing.T) {
	const text = "func.func @f(%x: tensor<f32>) {\n  \"demo.a\"() : () -> ()\n  %0 = tosa.erf %x : (tensor<f32>) -> tensor<f32>\n  return\n}"
	requireFailure(t, `input: @f, operation 2, loc("input":3:8): error: 'tosa.erf' op cannot be written`,
		convert(t, text, asBytecode), to(16))
}

func TestWeightsStayInTheFile(t *testing.T) {
	text := `%0 = arith.constant dense<"0x01` + strings.Repeat("00", 8191) + `"> : tensor<8192xi8>`
	// Constants are interned, so the file must hold one that this process has not seen.
	source := &diag.Source{
		Text: strings.Replace(convert(t, text, asBytecode), "\x01\x00\x00\x00\x00\x00", "\x02\x00\x00\x00\x00\x00", 1),
	}
	unit, err := driver.Input{}.Read(source.Whole())
	if err != nil {
		t.Fatal(err)
	}
	weights := unit.Module.Body().First().Attr(0).Elements().Bytes()
	if offset := uintptr(unsafe.Pointer(&weights[0])) - uintptr(unsafe.Pointer(unsafe.StringData(source.Text))); offset >= uintptr(len(source.Text)) {
		t.Error("the weights were copied")
	}
}
