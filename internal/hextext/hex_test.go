package hextext

import (
	"strings"
	"testing"
)

func TestUpperLenAgreesWithBytes(t *testing.T) {
	for c := range 256 {
		for at := range 150 {
			text := strings.Repeat("09AF", 40)[:at] + string([]byte{byte(c)}) + strings.Repeat("5", 70)
			if want := len(text) - len(strings.TrimLeft(text, digitChars)); UpperLen(text) != want {
				t.Fatalf("%q: got %d, want %d", text, UpperLen(text), want)
			}
		}
	}
}
