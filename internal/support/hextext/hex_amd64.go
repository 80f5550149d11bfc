package hextext

// upperHexBlocks returns the length of the whole blocks of upper-case hex that text begins with.
// It tests 64 digits at a time with SSE2, which every amd64 processor has.
func upperHexBlocks(text string) int
