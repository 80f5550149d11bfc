package flatbuffer

import (
	"runtime"
	"testing"

	"tosa-opt/internal/release"
	"tosa-opt/internal/support/diag"
)

var samples = []string{"0.80.tosa", "1.0.tosa", "1.1.tosa"}

// checkSound asks that a file gets an error with a place, or else that it can be read again as text and
// as it is written.
func checkSound(t *testing.T, file string) {
	t.Helper()
	if !isFlatbuffer(file) {
		return
	}
	out, err := load(file, 0)
	if err != nil {
		if diag.List(err)[0].Pos == diag.NoPos {
			t.Fatalf("%v has no place", err)
		}
		return
	}
	if _, err := load(spelled(out), release.Default); err != nil {
		t.Fatalf("%v, in\n%s", err, spelled(out))
	}
	// The first trip may add inputs and identities, and a second must change nothing.
	if written, err := encode(out); err == nil {
		requireSame(t, mustLoad(t, written), mustLoad(t, mustEncode(t, written)))
	}
}

func FuzzFlatbuffer(f *testing.F) {
	for _, name := range samples {
		f.Add([]byte(testdata(f, name)))
	}
	s := newSample()
	f.Add(finish(s.graph))
	s.claim(version{minor: 80})
	f.Add(finish(s.graph))
	f.Fuzz(func(t *testing.T, data []byte) { checkSound(t, string(data)) })
}

func TestEveryCutIsRefused(t *testing.T) {
	const mostPadding = dataAlignment
	file := newSample().file()
	for size := offsetSize + len(identifier); size < len(file)-mostPadding; size++ {
		requireRefused(t, file[:size], "the file is cut short or spoiled")
	}
}

func TestSpoiledBytesAreSurvived(t *testing.T) {
	const step = 29 // which meets each byte of a word
	for _, name := range samples {
		file := []byte(testdata(t, name))
		for i := 0; i < len(file); i += step {
			file[i] ^= 1
			checkSound(t, string(file))
			file[i] ^= 1
		}
	}
}

func TestCountsAllocateNoMoreThanTheFileHolds(t *testing.T) {
	const billion = "\x00\x00\x00\x40"
	file := newSample().file()
	mustLoad(t, file)
	for i := offsetSize + len(identifier); i < len(file); i += len(billion) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _ = load(file[:i]+billion+file[i+len(billion):], 0)
		runtime.ReadMemStats(&after)
		if after.TotalAlloc-before.TotalAlloc > 1<<20 {
			t.Fatalf("a count at offset %d allocated %d bytes", i, after.TotalAlloc-before.TotalAlloc)
		}
	}
}
