//go:build !linux

package files

import (
	"io/fs"
	"os"
)

// prepareRename is false where access lists cannot be copied as plain attributes. The file is then written in place.
func prepareRename(*os.File, string, fs.FileInfo) bool { return false }
