package textdiff

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func whole(key []byte, line string) []byte { return append(key, line...) }

// keptBy aligns two texts, checks that both can be read back, and counts the lines kept.
func keptBy(t *testing.T, before, after []string) int {
	t.Helper()
	lines := Align(before, after, whole)
	var older, newer []string
	for _, line := range lines {
		if line.Change != Added {
			older = append(older, line.Old)
		}
		if line.Change != Removed {
			newer = append(newer, line.New)
		}
		if line.Change == Kept && line.Old != line.New {
			t.Fatalf("%q is paired with %q", line.Old, line.New)
		}
	}
	if !slices.Equal(older, before) || !slices.Equal(newer, after) {
		t.Fatal("the alignment loses lines")
	}
	return count(lines, Kept)
}

func randomLines(r *rand.Rand, n, kinds int) []string {
	lines := make([]string, n)
	for i := range lines {
		lines[i] = strconv.Itoa(r.IntN(kinds))
	}
	return lines
}

func longestCommon(a, b []string) int {
	row := make([]int, len(b)+1)
	for _, line := range a {
		above := slices.Clone(row)
		for j := range b {
			row[j+1] = max(above[j+1], row[j])
			if line == b[j] {
				row[j+1] = above[j] + 1
			}
		}
	}
	return row[len(b)]
}

func TestShortDiffsAreShortest(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		before, after := randomLines(r, r.IntN(30), 5), randomLines(r, r.IntN(30), 6)
		if got, want := keptBy(t, before, after), longestCommon(before, after); got != want {
			t.Fatalf("%v and %v: %d lines kept, want %d", before, after, got, want)
		}
	}
}

func TestLongDiffsLoseNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	keptBy(t, randomLines(r, 3*longestLookahead, 2000), randomLines(r, 2*longestLookahead, 2000))
	text := randomLines(r, 20_000, 1000)
	if got := keptBy(t, text, slices.Concat(randomLines(r, 4*usualLookahead, 1000), text)); got != len(text) {
		t.Errorf("after a long insertion, %d lines of %d are kept", got, len(text))
	}
}

func TestOverAMillionDistinctLines(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds under the race detector")
	}
	before := make([]string, 1_200_000)
	for i := range before {
		before[i] = strconv.Itoa(i)
	}
	after := slices.Clone(before)
	after[len(after)-2] = "other"
	if got := keptBy(t, before, after); got != len(before)-1 {
		t.Errorf("%d lines of %d are kept", got, len(before))
	}
}

func TestHunksJoinWhileTheirContextsTouch(t *testing.T) {
	for _, c := range []struct{ before, after, want string }{
		{"a b", "a b", ""},
		{"", "a", "@@ -0,0 +1,1 @@|+a|"},
		{"x 1 2 3 4 5 6 y", "1 2 3 4 5 6 z", "@@ -1,8 +1,7 @@|-x| 1| 2| 3| 4| 5| 6|-y|+z|"},
		{"x 1 2 3 4 5 6 7 y", "1 2 3 4 5 6 7", "@@ -1,4 +1,3 @@|-x| 1| 2| 3|@@ -6,4 +5,3 @@| 5| 6| 7|-y|"},
	} {
		var diff bytes.Buffer
		WriteUnified(&diff, Align(strings.Fields(c.before), strings.Fields(c.after), whole))
		if got := strings.ReplaceAll(diff.String(), "\n", "|"); got != c.want {
			t.Errorf("%q to %q: got %q, want %q", c.before, c.after, got, c.want)
		}
	}
}
