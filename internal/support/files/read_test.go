package files

import (
	"bytes"
	"math/rand/v2"
	"os"
	"testing"
)

// The sizes lie on both sides of those at which a stream moves into a mapping, and at which that grows.
func TestAPipeIsReadWhole(t *testing.T) {
	sent := make([]byte, 32<<20+1)
	_, _ = rand.NewChaCha8([32]byte{}).Read(sent)
	for _, size := range []int{0, 256<<10 - 1, 256 << 10, 256<<10 + 1, 32<<20 - 1, 32 << 20, 32<<20 + 1} {
		reader, writer, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		go func() {
			_, _ = writer.Write(sent[:size]) // a failure shows in what is read
			writer.Close()
		}()
		got, err := contents(reader, 0)
		if err != nil || !bytes.Equal(got, sent[:size]) {
			t.Errorf("of %d bytes, %d were read: %v", size, len(got), err)
		}
	}
}
