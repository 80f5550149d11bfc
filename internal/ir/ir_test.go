package ir

import (
	"flag"
	"slices"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"pgregory.net/rapid"

	"tosa-opt/internal/support/hextext"
	"tosa-opt/internal/support/layout"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

// A lowered model has hundreds of thousands of each, so growth should be a decision.
func TestNodeSizes(t *testing.T) {
	if op, value, use := unsafe.Sizeof(Op{}), unsafe.Sizeof(Value{}), unsafe.Sizeof(Use{}); op > 104 ||
		value > 40 || use > 32 {
		t.Errorf("an Op takes %d bytes, a Value %d and a Use %d", op, value, use)
	}
}

func TestInterningFromManyGoroutines(t *testing.T) {
	var made [4][]*Type
	var group sync.WaitGroup
	for i := range made {
		group.Go(func() {
			for size := range int64(3000) {
				made[i] = append(made[i], Tensor([]int64{size, 77}, F16))
			}
		})
	}
	group.Wait()
	for i := range made {
		if !slices.Equal(made[i], made[0]) || made[i][5] != Shaped(TensorType, []int64{5, 77}, F16) {
			t.Fatal("goroutines got different types for one text")
		}
	}
}

func TestOrderFollowsInsertions(t *testing.T) {
	def := DescribeUnregistered("test.op")
	rapid.Check(t, func(t *rapid.T) {
		var b Builder
		block := b.NewBlock(nil)
		var ops []*Op
		for range rapid.IntRange(2, 60).Draw(t, "count") {
			at := rapid.IntRange(0, len(ops)).Draw(t, "at")
			b.MoveTo(Point{block, append(ops, nil)[at]})
			ops = slices.Insert(ops, at, b.Statement(def))
			if i, j := at, len(ops)/2; ops[i].IsBefore(ops[j]) != (i < j) {
				t.Fatalf("wrong order of %d and %d", i, j)
			}
		}
		if !slices.Equal(slices.Collect(block.Ops()), ops) {
			t.Fatal("the list does not hold the operations in order")
		}
	})
}

func TestSizeArithmetic(t *testing.T) {
	for _, c := range []struct {
		a, b                []int64
		compatible, refines bool
	}{
		{[]int64{2, 3}, []int64{2, Dynamic}, true, true},
		{[]int64{2, Dynamic}, []int64{2, 3}, true, false},
		{[]int64{2, 3}, []int64{2, 4}, false, false},
		{[]int64{2}, []int64{2, Dynamic}, false, false},
	} {
		if CompatibleSizes(c.a, c.b) != c.compatible || RefinesSizes(c.a, c.b) != c.refines {
			t.Errorf("%v and %v: want compatible %t, refines %t", c.a, c.b, c.compatible, c.refines)
		}
	}
	if AddDims(2, 3) != 5 || AddDims(2, Dynamic) != Dynamic || AddDims(Dynamic, Dynamic) != Dynamic {
		t.Error("a sum of sizes must be dynamic exactly if either is")
	}
}

func TestOpTable(t *testing.T) {
	var table OpTable[string]
	table.Set(&OpDef{ID: 5}, "five")
	table.Set(&OpDef{ID: 2}, "two")
	for id, want := range []string{2: "two", 5: "five", 9: ""} {
		if got := table.Get(&OpDef{ID: id}); got != want {
			t.Errorf("entry %d is %q, want %q", id, got, want)
		}
	}
}

func TestWeightsMovedAsDigitsAreThoseMovedAsBytes(t *testing.T) {
	for _, elem := range []*Type{I8, I16, F32, I48, I64} {
		typ, perms := Tensor([]int64{3, 11, 17}, elem), []int64{2, 0, 1}
		data := make([]byte, 3*11*17*elem.Scalar().Size())
		for i := range data {
			data[i] = byte(i * i / 7)
		}
		digits, err := DenseHex(typ, string(hextext.Append(nil, data)))
		if err != nil {
			t.Fatal(err)
		}
		lazy := digits.Elements().Transposed(perms)
		want := layout.TransposeBytes(data, elem.Scalar().Size(), typ.Shape(), perms)
		flat := lazy.Elements().Reshaped(typ.WithShape([]int64{3 * 11 * 17}))
		if hex := string(hextext.Append(nil, want)); !strings.Contains(lazy.String(), hex) ||
			!strings.Contains(flat.String(), hex) {
			t.Errorf("%s: the digits are misplaced", elem)
		}
		if Dense(lazy.Type(), want) != lazy || !slices.Equal(flat.Elements().Bytes(), want) {
			t.Errorf("%s: the same bytes are another constant", elem)
		}
	}
}
