//go:build !linux

package files

import (
	"io"
	"os"
)

func readStream(file *os.File) ([]byte, error) { return io.ReadAll(file) }
