package ir

// NumIncoming returns the number of edges into b.
func (b *Block) NumIncoming() int { return len(b.incoming) }

// OnlyIncoming returns the edge into b, if there is exactly one.
func (b *Block) OnlyIncoming() (Edge, bool) {
	for edge := range b.incoming {
		return edge, len(b.incoming) == 1
	}
	return Edge{}, false
}

// linkEdges tells the successors of an operation that it has come into a block.
func (op *Op) linkEdges() {
	for i := range op.Successors() {
		Edge{op, i}.link()
	}
}

func (op *Op) unlinkEdges() {
	for i := range op.Successors() {
		Edge{op, i}.unlink()
	}
}

func (e Edge) link() {
	if e.Target().incoming == nil {
		e.Target().incoming = map[Edge]bool{}
	}
	e.Target().incoming[e] = true
}

func (e Edge) unlink() { delete(e.Target().incoming, e) }
