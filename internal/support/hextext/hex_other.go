//go:build !amd64

package hextext

func upperHexBlocks(string) int { return 0 }
