package tosa

// The axes of an image, as two-dimensional convolutions, pools and resizes take it.
const (
	BatchAxis = iota
	HeightAxis
	WidthAxis
	ChannelAxis
	ImageRank
)
