package affine

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}

func TestSimplifyingKeepsAffineValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		dims := rapid.SliceOfN(rapid.Int64Range(-20, 20), 2, 2).Draw(t, "dims")
		expr, want := Dim(0), dims[0]
		for range rapid.IntRange(1, 6).Draw(t, "steps") {
			kind := Kind(rapid.IntRange(0, int(CeilDiv)).Draw(t, "kind"))
			n := rapid.Int64Range(1, 6).Draw(t, "n")
			operand := Const(n)
			if kind == Add && n%2 == 0 {
				operand, n = Dim(int(n/2%2)).Times(-n), -n*dims[n/2%2]
			}
			expr = Binary(kind, expr, operand)
			want, _ = evaluate(kind, want, n)
		}
		if got, _ := expr.Eval(dims, nil); got != want {
			t.Fatalf("%s is %d, want %d", expr, got, want)
		}
	})
}
