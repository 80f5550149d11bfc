//go:build !linux

package files

import (
	"io/fs"
	"os"
)

// standInFor is false where access lists cannot be copied as plain attributes. The file is then written in place.
func standInFor(*os.File, string, fs.FileInfo) bool { return false }
