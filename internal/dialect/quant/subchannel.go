package quant

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tosa-opt/internal/ir"
)

// Block says how many neighbours along an axis share a scale.
type Block struct{ Axis, Size int64 }

// SubChannel describes a `!quant.uniform` with a scale and a zero point for each block of a tensor.
// A block takes all of each axis that Blocks leaves out.
type SubChannel struct {
	Storage   Storage
	Expressed *ir.Type
	Blocks    []Block
	// Shape is the number of blocks along each axis. Scales and ZeroPoints are in row-major order.
	Shape      []int64
	Scales     []float64
	ZeroPoints []int64
}

// subChannels holds the *SubChannel of each type that has been made.
var subChannels sync.Map

// Type returns the type that c describes. It keeps the slices of c.
func (c SubChannel) Type() *ir.Type {
	text := fmt.Appendf(nil, "<%s:%s:{", c.Storage, c.Expressed)
	for i, block := range c.Blocks {
		if i > 0 {
			text = append(text, ", "...)
		}
		text = strconv.AppendInt(append(strconv.AppendInt(text, block.Axis, 10), ':'), block.Size, 10)
	}
	scales := ir.AppendNested(nil, c.Shape, func(buf []byte, i int) []byte {
		return appendScale(buf, c.Scales[i], c.ZeroPoints[i])
	})
	t := ir.NewDialectType(uniformName,
		string(text)+"}, "+strings.NewReplacer("[", "{", "]", "}").Replace(string(scales))+">",
		c.Storage.Type, ir.Array(ir.I64, c.Shape))
	subChannels.LoadOrStore(t, &c)
	return t
}

// SubChannelOf is UniformOf for the types with a scale for each block.
func SubChannelOf(t *ir.Type) *SubChannel {
	if c, ok := subChannels.Load(t.Elem()); ok {
		return c.(*SubChannel)
	}
	return nil
}

// BlocksOf describes any `!quant.uniform` in a tensor of the given rank by its blocks. It is nil for other elements.
func BlocksOf(t *ir.Type, rank int) *SubChannel {
	u := UniformOf(t)
	if u == nil {
		return SubChannelOf(t)
	}
	c := &SubChannel{Storage: u.Storage, Expressed: u.Expressed, Scales: u.Scales, ZeroPoints: u.ZeroPoints}
	for axis := range int64(rank) {
		c.Shape = append(c.Shape, 1)
		if axis == u.Axis {
			c.Shape[axis] = int64(len(u.Scales))
		}
	}
	if u.Axis != PerTensor {
		c.Blocks = []Block{{u.Axis, 1}}
	}
	return c
}

// Fit returns why the blocks do not tile a shape, whose sizes may be ir.Dynamic, or nil if they do.
func (c *SubChannel) Fit(shape []int64) error {
	if len(c.Shape) != len(shape) {
		//nolint:staticcheck // mlir-opt's words
		return fmt.Errorf("Rank of scales %d must match the rank of the tensor %d", len(c.Shape), len(shape))
	}
	counts := slices.Repeat([]int64{1}, len(shape))
	for _, block := range c.Blocks {
		if block.Axis >= int64(len(shape)) {
			return fmt.Errorf("quantized dimension %d must be less than tensor rank %d", block.Axis, len(shape))
		}
		size := shape[block.Axis]
		if size != ir.Dynamic && size%block.Size != 0 {
			return fmt.Errorf("tensor dimension size %d at axis %d must be divisible by the corresponding block size %d", size, block.Axis, block.Size)
		}
		counts[block.Axis] = size
		if size != ir.Dynamic {
			counts[block.Axis] /= block.Size
		}
	}
	for axis, count := range counts {
		if !ir.CompatibleDims(count, c.Shape[axis]) {
			return fmt.Errorf("dimension size %d of scales tensor at axis %d should match (tensor dimension at axis / block sizes at axis) = %d", c.Shape[axis], axis, count)
		}
	}
	return nil
}
