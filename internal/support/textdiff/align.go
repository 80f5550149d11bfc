package textdiff

import "slices"

// The search for the shortest diff looks this many edits ahead, which keeps its time linear. It looks
// further while it finds few equal lines. Past the limit the diff may be longer than need be, but is still right.
const usualLookahead, longestLookahead = 256, 4096

// Align pairs the lines of two texts that have equal keys. appendKey appends the key of a line to a buffer.
func Align(before, after []string, appendKey func([]byte, string) []byte) []Line {
	older, newer := encode(before, after, appendKey)
	aligned := make([]Line, 0, len(before)+len(after))
	nextOld, nextNew := 0, 0
	changeUpTo := func(i, j int) {
		for ; nextOld < i; nextOld++ {
			aligned = append(aligned, Line{Change: Removed, Old: before[nextOld]})
		}
		for ; nextNew < j; nextNew++ {
			aligned = append(aligned, Line{Change: Added, New: after[nextNew]})
		}
	}
	for _, run := range commonRuns(older.codes, newer.codes) {
		for k := range run.length {
			changeUpTo(older.lines[run.x+k], newer.lines[run.y+k])
			aligned = append(aligned, Line{Kept, before[nextOld], after[nextNew]})
			nextOld, nextNew = nextOld+1, nextNew+1
		}
	}
	changeUpTo(len(before), len(after))
	return aligned
}

// coded is a text without the lines whose keys the other text lacks, since those cannot be kept.
// It has the index of each remaining line, and a code for its key.
type coded struct {
	lines []int
	codes []int32
}

func (c *coded) add(line int, code int32) {
	c.lines = append(c.lines, line)
	c.codes = append(c.codes, code)
}

func encode(before, after []string, appendKey func([]byte, string) []byte) (older, newer coded) {
	codes, key := map[string]int32{}, []byte(nil)
	oldCodes := make([]int32, len(before))
	for i, line := range before {
		key = appendKey(key[:0], line)
		code, known := codes[string(key)]
		if !known {
			code = int32(len(codes))
			codes[string(key)] = code
		}
		oldCodes[i] = code
	}
	inBoth := make([]bool, len(codes))
	for i, line := range after {
		key = appendKey(key[:0], line)
		if code, known := codes[string(key)]; known {
			inBoth[code] = true
			newer.add(i, code)
		}
	}
	for i, code := range oldCodes {
		if inBoth[code] {
			older.add(i, code)
		}
	}
	return older, newer
}

// run is a range that two sequences share, and where it starts in each.
type run struct{ x, y, length int }

// commonRuns returns a long common subsequence, in order.
func commonRuns(a, b []int32) (runs []run) {
	s := search{a: a, b: b}
	for s.x < len(a) && s.y < len(b) {
		runs = append(runs, s.advance()...)
	}
	return runs
}

// search is Myers's greedy algorithm, started anew from the furthest point whenever it has looked far enough.
type search struct {
	a, b []int32
	x, y int // where it starts
	// reach holds a row for each number of edits, with a place for each number of those that are removals:
	// how many items of a a path with those edits can pass, or unreached.
	reach []int32
}

const unreached = -1

func (s *search) row(edits int) []int32 { return s.reach[edits*(edits+1)/2:][:edits+1] }

// step returns where the last edit of the best path to a place leaves it in a, and whether that edit is a removal.
func (s *search) step(edits, removals int) (x int, isRemoval bool) {
	if edits == 0 {
		return s.x, false
	}
	x, above := unreached, s.row(edits-1)
	if removals < edits && above[removals] != unreached && s.passedInB(int(above[removals]), edits, removals) <= len(s.b) {
		x = int(above[removals])
	}
	if removals > 0 {
		if from := int(above[removals-1]); from != unreached && from >= x && from < len(s.a) {
			return from + 1, true
		}
	}
	return x, false
}

// passedInB returns how many items of b a path has passed.
func (s *search) passedInB(x, edits, removals int) int { return s.y + x - s.x + edits - 2*removals }

// advance moves the start to the end of the best path that it finds, and returns the runs on that path.
func (s *search) advance() []run {
	s.reach = s.reach[:0]
	for edits := 0; ; edits++ {
		best, passed := 0, 0
		for removals := range edits + 1 {
			x, _ := s.step(edits, removals)
			if x != unreached {
				y := s.passedInB(x, edits, removals)
				for x < len(s.a) && y < len(s.b) && s.a[x] == s.b[y] {
					x, y = x+1, y+1
				}
				if x+y >= passed {
					best, passed = removals, x+y
				}
			}
			s.reach = append(s.reach, int32(x))
		}
		kept := (passed - s.x - s.y - edits) / 2
		hasSeenEnough := edits == longestLookahead || edits >= usualLookahead && kept >= edits/2
		if passed == len(s.a)+len(s.b) || hasSeenEnough {
			return s.retrace(edits, best)
		}
	}
}

func (s *search) retrace(edits, removals int) (runs []run) {
	endX := int(s.row(edits)[removals])
	endY := s.passedInB(endX, edits, removals)
	for ; edits >= 0; edits-- {
		x, isRemoval := s.step(edits, removals)
		runs = append(runs, run{x, s.passedInB(x, edits, removals), int(s.row(edits)[removals]) - x})
		if isRemoval {
			removals--
		}
	}
	s.x, s.y = endX, endY
	slices.Reverse(runs)
	return runs
}
