package hextext

import (
	"bytes"
	"encoding/hex"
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

func TestAgreesWithTheLibrary(t *testing.T) {
	var data []byte
	for i := range 1031 {
		data = append(data, byte(i*77))
		digits := hex.EncodeToString(data)
		upper := strings.ToUpper(digits)
		if string(Append([]byte("x"), data)) != "x"+upper || !bytes.Equal(Decode(digits), data) ||
			!bytes.Equal(Decode(upper), data) {
			t.Fatalf("%s is not written or read as it is", upper)
		}
	}
}
