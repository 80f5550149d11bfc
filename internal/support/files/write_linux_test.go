package files

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

func existing(t *testing.T, mode fs.FileMode) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "result")
	if err := os.WriteFile(path, []byte("a longer old text"), mode); err != nil {
		t.Fatal(err)
	}
	return path
}

func writeText(t *testing.T, path, text string, meanwhile func()) {
	t.Helper()
	err := Write(path, func(w io.Writer) error {
		defer meanwhile()
		_, err := io.WriteString(w, text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestHardLinksStayOneFile(t *testing.T) {
	path := existing(t, 0o644)
	if err := os.Link(path, path+".link"); err != nil {
		t.Fatal(err)
	}
	for _, text := range []string{"short", "a text that is longer than the first"} {
		writeText(t, path, text, func() {})
		entries, _ := os.ReadDir(filepath.Dir(path))
		if got, _ := os.ReadFile(path + ".link"); string(got) != text || len(entries) != 2 {
			t.Errorf("the link holds %q, and the folder %d files", got, len(entries))
		}
	}
}

func TestDraftIsPrivateAndResultKeepsMetadata(t *testing.T) {
	path := existing(t, 0o640)
	// Each of these needs a right or a file system that a machine may lack. What has been set must stay.
	_, _ = os.Chown(path, 1234, 1234), unix.Setxattr(path, "user.origin", []byte("kept"), 0)
	metadata := func() string {
		var stat unix.Stat_t
		attributes, err := attributesOf(path)
		return fmt.Sprint(unix.Stat(path, &stat), stat.Uid, stat.Gid, stat.Mode, attributes, err)
	}
	before := metadata()
	writeText(t, path, "new", func() {
		drafts, _ := filepath.Glob(filepath.Join(filepath.Dir(path), ".tosa-opt-*"))
		if info, err := os.Stat(drafts[0]); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("the draft is %v (%v)", info.Mode(), err)
		}
	})
	if after := metadata(); after != before {
		t.Errorf("%s has become %s", before, after)
	}
}
