//go:build !unix

package files

import "os"

func openDescriptor(string) (*os.File, error) { return nil, nil }
