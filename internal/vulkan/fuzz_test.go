package vulkan

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"
)

// FuzzArchive mutates the members of a zip, whose checksums would stop most changes to its bytes, and those bytes.
func FuzzArchive(f *testing.F) {
	f.Add(somePlan, someKernels, someWeights)
	for _, method := range []uint16{zip.Store, zip.Deflate} {
		f.Add(zipOf(f, method, membersOf(somePlan, someKernels, someWeights)...), "", "")
	}
	f.Fuzz(func(t *testing.T, first, kernels, weights string) {
		file := first
		if !IsArchive(first) {
			file = zipOf(t, zip.Store, membersOf(first, kernels, weights)...)
		}
		p, err := ReadArchive(file, someRoom)
		if err != nil {
			return
		}
		if len(p.Kernels)+len(p.Weights) > someRoom {
			t.Fatal("it takes more memory than it may")
		}
		checkRunnable(t, p)
		checkWritesBack(t, p)
		if IsArchive(first) {
			return
		}
		written, err := json.Marshal(p.Plan)
		isWhole := err == nil && slices.Equal(valuesIn(string(written)), valuesIn(first))
		if !isWhole || string(p.Kernels) != kernels || string(p.Weights) != weights {
			t.Fatalf("%v: not all was read as it is written:\n%s\n%s", err, first, written)
		}
	})
}

// valuesIn lists the strings and numbers of a JSON text with their keys, in sorted order.
func valuesIn(text string) (values []string) {
	decoder := json.NewDecoder(strings.NewReader(strings.TrimPrefix(text, "\uFEFF")))
	decoder.UseNumber()
	var visit func(path string)
	visit = func(path string) {
		token, _ := decoder.Token()
		switch token := token.(type) {
		case json.Delim:
			for i := 0; decoder.More(); i++ {
				step := json.Token(i)
				if token == '{' {
					step, _ = decoder.Token()
				}
				visit(fmt.Sprint(path, "/", step))
			}
			_, _ = decoder.Token()
		case json.Number:
			number, _ := token.Int64()
			values = append(values, fmt.Sprint(path, "=", number))
		default:
			if token != "" { // which the writer may omit
				values = append(values, fmt.Sprint(path, "=", token))
			}
		}
	}
	visit("")
	slices.Sort(values)
	return values
}

// checkRunnable asks that all that a runner would touch exists.
func checkRunnable(t *testing.T, p *Program) {
	for _, buffer := range p.Buffers {
		if buffer.Weights != nil {
			_ = slices.Clip(p.Weights)[*buffer.Weights:][:buffer.Size]
		}
	}
	tensors := slices.Concat(p.Inputs, p.Outputs)
	for steps := slices.Clone(p.Steps); len(steps) > 0; steps = steps[1:] {
		step := steps[0]
		steps = append(steps, slices.Concat(step.Then, step.Else, step.Before, step.Body)...)
		tensors = append(tensors, step.Results...)
		for _, i := range step.Buffers {
			_ = p.Buffers[i]
		}
		condition := cmp.Or(step.If, step.While)
		if condition != nil {
			tensors = append(tensors, *condition)
		} else if len(step.Groups) != 3 || len(step.Buffers) == 0 || !strings.Contains(string(p.Kernels), step.Entry) {
			t.Fatalf("this cannot be dispatched: %+v", step)
		}
	}
	for _, tensor := range tensors {
		size := big.NewInt(ElementSize(tensor.TensorType()))
		for _, length := range tensor.TensorType().Shape() {
			size.Mul(size, big.NewInt(length))
		}
		if tensor.Offset < 0 || size.Cmp(big.NewInt(p.Buffers[tensor.Buffer].Size-tensor.Offset)) > 0 {
			t.Fatalf("%+v lies outside its buffer", tensor)
		}
	}
}

func checkWritesBack(t *testing.T, p *Program) {
	file, err := p.Archive()
	if err != nil {
		t.Fatal(err)
	}
	reread, err := ReadArchive(file.String(), math.MaxInt64)
	if err != nil {
		t.Fatal(err)
	}
	again, err := reread.Archive()
	if err != nil || again.String() != file.String() {
		t.Fatalf("%v: %+v reads back as %+v", err, p.Plan, reread.Plan)
	}
}
