package scalar

import (
	"math/rand/v2"
	"testing"
)

func TestNarrowDecimalsAgreeWithWide(t *testing.T) {
	random, compared := rand.New(rand.NewPCG(1, 2)), 0
	for range 50_000 {
		odd, power := random.Uint64()>>(11+random.IntN(53))|1, random.IntN(140)-70
		for _, precision := range []int{2, 6, 9, 17} {
			if narrow, fits := truncateNarrow(odd, power, precision); fits {
				compared++
				if narrow != truncateWide(odd, power, precision) {
					t.Fatalf("%d × 2^%d to %d digits: got %v, want %v", odd, power, precision,
						narrow, truncateWide(odd, power, precision))
				}
			}
		}
	}
	if compared < 50_000 {
		t.Errorf("only %d numbers were narrow", compared)
	}
}
