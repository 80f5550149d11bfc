package paths

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The programs in testdata have tensors large enough for their memory to be used again, and for both cores.
func TestPrograms(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.mlir")
	if err != nil || len(paths) == 0 {
		t.Fatal("there are no programs", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			for part := range strings.SplitSeq(string(text), "// -----") {
				lowered, err := lower(t, part)
				if err != nil {
					t.Fatal(err)
				}
				if agree(t, part, everyStyle...) == 0 || agree(t, lowered, everyStyle...) == 0 {
					t.Errorf("no run has a result:\n%s", part)
				}
			}
		})
	}
}
