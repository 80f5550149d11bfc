// Package diag holds source text, positions in it, and the diagnostics that
// point at those positions: how they are built, shown, and matched against
// expected-* comments.
package diag

import (
	"slices"
	"sort"
	"strings"
	"sync"
)

// Pos is a place in a Source: its byte offset plus one, so that the zero value
// means no place. It becomes a line and a column, or words, only for a message.
type Pos int

// NoPos is the position of something that has no place in the file.
const NoPos Pos = 0

// At returns the position of a byte offset.
func At(offset int) Pos { return Pos(offset + 1) }

// Offset returns the byte offset of p.
func (p Pos) Offset() int { return int(p) - 1 }

// Source is the contents of one input file.
type Source struct {
	Name string
	Text string
	// Describe is set for a binary file, which has no lines. It says in words what stands at a position.
	Describe func(Pos) string
	// origins holds the parts that have locations, in their order. The parts are read in parallel.
	origins     []partOrigins
	originsLock sync.Mutex

	indexOnce  sync.Once
	lineStarts []int
}

// Origin is where an operation came from before it stood in the source. The zero value says nothing.
type Origin struct {
	// Text names a layer, or a place in another file.
	Text string
	// Fileless is set for a `loc` that names no file, which is a place that MLIR calls unknown.
	Fileless bool
}

type partOrigins struct {
	start    Pos
	originAt func(Pos) Origin
}

// AddOrigins gives the source a function that tells what the `loc` of the operation at a position in p says.
func (p Part) AddOrigins(originAt func(Pos) Origin) {
	s := p.Source
	s.originsLock.Lock()
	defer s.originsLock.Unlock()
	s.origins = slices.Insert(s.origins, s.partsUpTo(At(p.Start)), partOrigins{At(p.Start), originAt})
}

// partsUpTo counts the origins of the parts that start at pos or before it.
func (s *Source) partsUpTo(pos Pos) int {
	return sort.Search(len(s.origins), func(i int) bool { return s.origins[i].start > pos })
}

func (s *Source) originAt(pos Pos) Origin {
	s.originsLock.Lock()
	defer s.originsLock.Unlock()
	count := s.partsUpTo(pos)
	if count == 0 {
		return Origin{}
	}
	return s.origins[count-1].originAt(pos)
}

// LineColumn returns the line and the byte column of pos, both counted from 1.
func (s *Source) LineColumn(pos Pos) (line, column int) {
	s.indexOnce.Do(s.indexLines)
	line, _ = slices.BinarySearch(s.lineStarts, pos.Offset()+1)
	return line, pos.Offset() - s.lineStarts[line-1] + 1
}

// Line returns the text of a line, counted from 1, without its ending.
func (s *Source) Line(line int) string {
	s.indexOnce.Do(s.indexLines)
	end := len(s.Text)
	if line < len(s.lineStarts) {
		end = s.lineStarts[line] - 1
	}
	return strings.TrimSuffix(s.Text[s.lineStarts[line-1]:end], "\r")
}

func (s *Source) indexLines() {
	start := 0
	for {
		s.lineStarts = append(s.lineStarts, start)
		length := strings.IndexByte(s.Text[start:], '\n')
		if length < 0 {
			return
		}
		start += length + 1
	}
}

// Part is a stretch of a Source that is read as one module.
type Part struct {
	Source     *Source
	Start, End int
}

// Whole returns all of s as one part.
func (s *Source) Whole() Part { return Part{Source: s, End: len(s.Text)} }

// Text returns the text of the part.
func (p Part) Text() string { return p.Source.Text[p.Start:p.End] }

// Split cuts s at each marker. A longer rule of the marker's last character,
// such as a row of dashes in a comment, is not a marker.
func (s *Source) Split(marker string) []Part {
	var parts []Part
	start, from := 0, 0
	for {
		found := strings.Index(s.Text[from:], marker)
		if found < 0 {
			return append(parts, Part{s, start, len(s.Text)})
		}
		from += found + len(marker)
		if !strings.HasPrefix(s.Text[from:], marker[len(marker)-1:]) {
			parts = append(parts, Part{s, start, from - len(marker)})
			start = from
		}
	}
}
