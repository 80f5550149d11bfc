package parser

import (
	"hash/maphash"
	"math/bits"
	"strings"
)

var recentSeed = maphash.MakeSeed()

// recent remembers what some texts have meant. It never grows: a text takes the place of any other
// with its hash. So a file in which nothing repeats pays no memory for it.
type recent[Meaning any] struct{ slots []remembered[Meaning] }

type remembered[Meaning any] struct {
	text    string
	meaning Meaning
}

func newRecent[Meaning any](size int) recent[Meaning] {
	return recent[Meaning]{make([]remembered[Meaning], slotsFor(size))}
}

// slotsFor returns the power of two that suits a table for a file of some bytes.
func slotsFor(size int) int {
	const bytesPerSlot, most = 2048, 1023
	return 1 << bits.Len(uint(min(size/bytesPerSlot, most)))
}

// slotFor returns where a text is remembered, if it is.
func (r recent[Meaning]) slotFor(text string) *remembered[Meaning] {
	return &r.slots[maphash.String(recentSeed, text)&uint64(len(r.slots)-1)]
}

// upTo returns the text from here through the next c, or "" if that is too long to remember.
func (s *scanner) upTo(c byte) string {
	ahead := s.text[s.pos:min(s.pos+longestCached, len(s.text))]
	return ahead[:strings.IndexByte(ahead, c)+1]
}
