package printer

import (
	"runtime"

	"tosa-opt/internal/ir"
	"tosa-opt/internal/support/parallel"
)

const (
	// largeWeight is how many operations repay waking another core.
	largeWeight = 4096
	// bytesPerOperation is about how long the text of one is.
	bytesPerOperation = 128
)

// weightUpTo adds the weights of the operations in op, until it has enough.
func weightUpTo(op *ir.Op, enough int) (weight int) {
	for inner := range op.Nested() {
		weight += inner.Weight()
		if weight >= enough {
			break
		}
	}
	return weight
}

// turn is the output of one batch. It lets nothing through until the batch before it has ended.
type turn struct {
	parent *printer
	begun  <-chan struct{}
}

func (t turn) Write(text []byte) (int, error) {
	<-t.begun
	t.parent.write(text)
	return len(text), nil
}

// operationsInParallel writes a long block in batches, so that one is being spelled while another is being written.
func (p *printer) operationsInParallel(block *ir.Block) {
	starts := block.Batches()
	if starts == nil {
		p.operations(block.First(), nil)
		return
	}
	p.flush()
	turns := make([]chan struct{}, len(starts))
	for i := range turns {
		turns[i] = make(chan struct{})
	}
	close(turns[0])
	idle := make(chan *printer, min(runtime.GOMAXPROCS(0), len(starts)-1))
	for range cap(idle) {
		batch := &printer{document: p.document, indent: p.indent, defaultDialect: p.defaultDialect}
		batch.reserve(batchFlushSize)
		idle <- batch
	}
	parallel.Each(len(starts)-1, func(i int) {
		batch := <-idle
		batch.out = turn{p, turns[i]}
		defer func() {
			idle <- batch
			close(turns[i+1])
		}()
		batch.operations(starts[i], starts[i+1])
		<-turns[i]
		batch.flush()
	})
}
