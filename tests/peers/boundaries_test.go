package peers

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"tosa-opt/internal/release"
)

// boundary is a line of testdata/boundaries.txt: one operation, and the releases that can express it.
type boundary struct {
	line               int
	releases, function string
}

func readBoundaries(t *testing.T) (all []boundary) {
	text, err := os.ReadFile("testdata/boundaries.txt")
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range strings.Split(string(text), "\n") {
		if releases, op, found := strings.Cut(line, "|"); found && !strings.HasPrefix(line, "#") {
			all = append(all, boundary{i + 1, strings.TrimSpace(releases), functionAround(op)})
		}
	}
	return all
}

// functionAround spells `name operand... -> result {attributes}` as a function.
func functionAround(op string) string {
	op, attrs, _ := strings.Cut(op, "{")
	words := strings.Fields(op)
	var params, names, types []string
	body := ""
	for i, operand := range words[1 : len(words)-2] {
		name := fmt.Sprint("%", i)
		value, shape, isConstant := strings.Cut(operand, "=")
		typ := tensorType(value)
		switch rank := strings.Count(operand, ",") + 1; {
		case isConstant:
			typ = tensorType(shape)
			body += fmt.Sprintf("%s = \"tosa.const\"() {values = dense<%s> : %s} : () -> %[3]s\n", name, value, typ)
		case strings.HasPrefix(operand, "["):
			typ = fmt.Sprintf("!tosa.shape<%d>", rank)
			body += fmt.Sprintf("%s = tosa.const_shape {values = dense<%s> : tensor<%dxindex>} : () -> %s\n",
				name, operand, rank, typ)
		default:
			params = append(params, name+": "+typ)
		}
		names, types = append(names, name), append(types, typ)
	}
	return fmt.Sprintf("func.func @main(%s) -> %s {\n%s%%result = \"tosa.%s\"(%s) {%s} : (%s) -> %[2]s\nreturn %%result : %[2]s\n}\n",
		strings.Join(params, ", "), tensorType(words[len(words)-1]), body, words[0], strings.Join(names, ", "),
		strings.TrimSuffix(attrs, "}"), strings.Join(types, ", "))
}

var quantized = strings.NewReplacer("q8", "!quant.uniform<i8:f32, 0.5>", "qu8",
	"!quant.uniform<u8:f32, 0.5>", "q32", "!quant.uniform<i32:f32, 0.5>")

func tensorType(shape string) string { return "tensor<" + quantized.Replace(shape) + ">" }

// spans spells releases as "13-16 20".
func spans(releases []release.Release) string {
	text := ""
	for _, r := range releases {
		if !slices.Contains(releases, r-1) {
			text += fmt.Sprint(" ", int(r))
		} else if !slices.Contains(releases, r+1) {
			text += fmt.Sprint("-", int(r))
		}
	}
	return strings.TrimSpace(text)
}

// Each operation is read as the most lenient release would, so that later checks show too.
func TestEachBoundaryIsWrittenForItsReleases(t *testing.T) {
	for _, b := range readBoundaries(t) {
		var written []release.Release
		refusals := ""
		for to := release.Oldest; to <= release.Default; to++ {
			if _, err := convert(b.function, release.Oldest, "", to); err != nil {
				refusals += err.Error()
			} else {
				written = append(written, to)
			}
		}
		if got := spans(written); got != b.releases || strings.Contains(refusals, "internal error") {
			t.Errorf("line %d is written for %q, not %q\n%s", b.line, got, b.releases, refusals)
		}
	}
}

func convertBoundaries(t *testing.T, old release.Release) (converted []conversion) {
	for _, b := range readBoundaries(t) {
		if text, err := convert(b.function, release.Oldest, "", old); err == nil {
			converted = append(converted, conversion{uint64(b.line), b.function, text})
		}
	}
	return converted
}
