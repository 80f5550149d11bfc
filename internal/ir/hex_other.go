//go:build !amd64

package ir

func upperHexBlocks(string) int { return 0 }
