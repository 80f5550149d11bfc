package scalar

import "testing"

func TestScaleNeedsAValueWithinItsShift(t *testing.T) {
	scale := Scale{Multiplier: 1 << 30, Shift: 8}
	for n, want := range map[int64]Undefined{-129: TooLargeToScale, -128: Defined, 127: Defined, 128: TooLargeToScale} {
		if _, why := scale.Apply(n); why != want {
			t.Errorf("%d: got %q, want %q", n, why, want)
		}
	}
}

func TestScaleIsDefinedForShiftsOf2To62(t *testing.T) {
	for scale, want := range map[Scale]Undefined{
		{Shift: 1}: ScaleShiftOutOfRange, {Shift: 2}: Defined, {Shift: 62}: Defined, {Shift: 63}: ScaleShiftOutOfRange,
		{Multiplier: -1, Shift: 2}: NegativeMultiplier,
	} {
		if why := scale.Check(); why != want {
			t.Errorf("%+v: got %q, want %q", scale, why, want)
		}
	}
}

func TestDoubleRoundingBeginsAtAShiftOf32(t *testing.T) {
	for _, c := range []struct {
		n, multiplier int64
		shift         uint8
		once, twice   int64
	}{
		{1, 1 << 29, 31, 0, 0}, {-1, 1 << 29, 31, 0, 0},
		{1, 1 << 30, 32, 0, 1}, {1, 1<<30 - 1, 32, 0, 0},
		{-1, 1<<30 + 1, 32, 0, -1}, {-1, 1 << 30, 32, 0, 0},
	} {
		once, _ := Scale{Multiplier: c.multiplier, Shift: c.shift}.Apply(c.n)
		twice, _ := Scale{Multiplier: c.multiplier, Shift: c.shift, DoubleRound: true}.Apply(c.n)
		if once != c.once || twice != c.twice {
			t.Errorf("%+v: got %d and %d", c, once, twice)
		}
	}
}

func TestReciprocalsHave31Bits(t *testing.T) {
	for count, want := range map[int64]Scale{
		1: {Multiplier: 1<<30 + 1, Shift: 30}, 2: {Multiplier: 1<<30 + 1, Shift: 31},
		3: {Multiplier: 1431655766, Shift: 32}, 4: {Multiplier: 1<<30 + 1, Shift: 32},
		5: {Multiplier: 1717986920, Shift: 33},
	} {
		if got := Reciprocal32(count); got != want {
			t.Errorf("1/%d is %+v, want %+v", count, got, want)
		}
	}
}
