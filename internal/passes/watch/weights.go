package watch

import (
	"fmt"
	"hash/crc32"
	"strings"
	"sync"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/hextext"
)

// shownDigits is how much of a constant's hex a diff shows, in front of a checksum of it all.
const shownDigits = 32

// abridge shortens long hex to its first digits and a checksum.
func abridge(digits []byte) string {
	if len(digits) <= 2*shownDigits {
		return string(digits)
	}
	return fmt.Sprintf("%s... crc32 %08X", digits[:shownDigits], crc32.ChecksumIEEE(digits))
}

// abridgeText shortens a constant that has reached a line unabridged, in the text of an unknown operation.
func abridgeText(line string) string {
	const opening = `dense<"0x`
	head, rest, _ := strings.Cut(line, opening)
	digits := rest[:hextext.UpperLen(rest)]
	if len(digits) <= 2*shownDigits {
		return line
	}
	return head + opening + abridge(hextext.BytesOf(digits)) + rest[len(digits):]
}

// abridger reads each constant once, however many snapshots show it.
type abridger struct {
	sync.Mutex
	known map[*ir.Attr]string
	// scratch holds the text of the one constant that is being read.
	scratch []byte
}

func (a *abridger) digitsOf(constant *ir.Attr) string {
	a.Lock()
	defer a.Unlock()
	if a.known[constant] == "" {
		a.known[constant] = abridge(a.hexOf(constant))
	}
	return a.known[constant]
}

func (a *abridger) hexOf(constant *ir.Attr) []byte {
	if digits, ok := constant.Elements().SourceHex(); ok {
		return hextext.BytesOf(digits)
	}
	a.scratch = constant.AppendElements(a.scratch[:0], 0)
	return a.scratch[len(`dense<"0x`) : len(a.scratch)-len(`">`)]
}
