package bytecode

import (
	"cmp"
	"slices"

	"tosa-opt/internal/ir"
)

// Reading operations in the order of the file leaves the uses of each value newest first.
// A file records where the list of a value differs from that, since rewrites follow it.

// useOrder moves the uses of one value, once all are read.
type useOrder struct {
	at    cursor
	value *ir.Value
	index int
	// places gives the place of each use. With pairs, it names only those that move, each followed by its place.
	places []uint64
	pairs  bool
}

// readUseOrders reads the orders of some among count results or arguments.
func readUseOrders(c *cursor, count int) (orders []useOrder) {
	listed := 1
	if count > 1 {
		listed = c.count()
	}
	for range listed {
		order := useOrder{at: *c}
		index := uint64(0)
		if count > 1 {
			index = c.number()
		}
		if index >= uint64(count) {
			c.failf("there is no value %d to order the uses of", index)
		}
		length, pairs := c.flagged()
		order.index, order.pairs = int(index), pairs
		for range c.bounded(length) {
			order.places = append(order.places, c.number())
		}
		orders = append(orders, order)
	}
	slices.SortFunc(orders, func(a, b useOrder) int { return a.index - b.index })
	for i := 1; i < len(orders); i++ {
		if orders[i].index == orders[i-1].index {
			c.failf("the uses of a value are ordered twice")
		}
	}
	return orders
}

// keepOrders gives orders their values, and keeps them until all uses are read.
func (r *reader) keepOrders(orders []useOrder, values func(int) *ir.Value) {
	for _, order := range orders {
		order.value = values(order.index)
		r.orders = append(r.orders, order)
	}
}

func (o useOrder) apply() {
	v := o.value
	uses, places := slices.Collect(v.Uses()), o.places
	if o.pairs {
		places = make([]uint64, len(uses))
		for i := range places {
			places[i] = uint64(i)
		}
		for pair := range slices.Chunk(o.places, 2) {
			*at(&o.at, places, pair[0], "use") = pair[len(pair)-1]
		}
	}
	ordered := make([]*ir.Use, len(uses))
	for i, place := range places {
		*at(&o.at, ordered, place, "use") = *at(&o.at, uses, uint64(i), "use")
	}
	if slices.Contains(ordered, nil) {
		o.at.failf("an order of uses does not name each of %d once", len(uses))
	}
	for _, use := range slices.Backward(ordered) {
		use.Set(v)
	}
}

// placesOfUses returns the order to record for v, or nil if reading gives that anyway.
// The marks of the operations must be their places in the file.
func placesOfUses(v *ir.Value) []int {
	newestFirst := func(a, b *ir.Use) int {
		if a.Owner() != b.Owner() {
			return cmp.Compare(b.Owner().Mark, a.Owner().Mark)
		}
		return b.Index() - a.Index()
	}
	var previous *ir.Use
	for use := range v.Uses() {
		if previous == nil || newestFirst(previous, use) < 0 {
			previous = use
			continue
		}
		uses := slices.Collect(v.Uses())
		places := make([]int, len(uses))
		for i := range places {
			places[i] = i
		}
		slices.SortFunc(places, func(a, b int) int { return newestFirst(uses[a], uses[b]) })
		return places
	}
	return nil
}

// appendUseOrders appends the orders of count results or arguments, or nothing if none needs one.
func appendUseOrders(buf []byte, count int, values func(int) *ir.Value) []byte {
	var orders []byte
	listed := 0
	for i := range count {
		places := placesOfUses(values(i))
		if places == nil {
			continue
		}
		listed++
		if count > 1 {
			orders = appendNumbers(orders, i)
		}
		orders = appendNumbers(appendFlagged(orders, len(places), false), places...)
	}
	if listed > 0 && count > 1 {
		buf = appendNumbers(buf, listed)
	}
	return append(buf, orders...)
}
