package interp

import (
	"slices"
	"sync"
)

// Column holds one value for each element of a batch.
type Column struct {
	Values []uint64
	poison []*Fault // nil while every element has a value
}

var spareColumns = sync.Pool{New: func() any { return new([]Column) }}

// WithColumns lends some columns to a job. They hold anything.
func WithColumns(count int, job func([]Column)) {
	columns := spareColumns.Get().(*[]Column)
	for len(*columns) < count {
		*columns = append(*columns, Column{})
	}
	job((*columns)[:count])
	spareColumns.Put(columns)
}

// Reset makes room for count values, none of them poison, and returns them.
func (c *Column) Reset(count int) []uint64 {
	if cap(c.Values) < count {
		c.Values = slices.Grow(c.Values[:0], max(count, longestBatch))
	}
	c.Values, c.poison = c.Values[:count], nil
	return c.Values
}

// RequireValues ends the run if any element is poison.
func (c *Column) RequireValues() {
	for _, failure := range c.poison {
		if failure != nil {
			panic(failure)
		}
	}
}

func (c *Column) taint(i int, failure *Fault) {
	if failure == nil {
		return
	}
	if c.poison == nil {
		c.poison = make([]*Fault, len(c.Values))
	}
	c.poison[i] = failure
}
